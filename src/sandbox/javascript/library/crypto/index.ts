import { nodeCrypto } from './node.ts';

export { CryptoKey, webCrypto as crypto } from './web.ts';
export const modules = { crypto: nodeCrypto };
