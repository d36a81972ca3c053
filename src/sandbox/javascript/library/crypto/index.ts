import { nodeCrypto } from './node.ts';

export { CryptoKey } from './crypto-key.ts';
export { webCrypto as crypto } from './web.ts';
export const modules = { crypto: nodeCrypto };
