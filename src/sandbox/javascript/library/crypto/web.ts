import { randomUuid } from '../../guest/crypto.ts';
import { bytesOf, missing, promised, tagClasses } from '../common.ts';
import { native, randomBytes, unavailable } from '../core.ts';

type Named = string | { name: string };
type Algorithm =
  | string
  | { name: string; hash?: Named; length?: number; salt?: unknown; info?: unknown; iterations?: number };

export const ONLY_HASHES =
  'There are random values, digests, HMAC and key derivation, but no ciphers or public keys.';
const DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];

const secrets = new WeakMap<CryptoKey, Uint8Array>();

export class CryptoKey {
  readonly type = 'secret';
  readonly extractable: boolean;
  readonly algorithm: { name: string; hash?: { name: string }; length?: number };
  readonly usages: string[];

  constructor(algorithm: CryptoKey['algorithm'], extractable: boolean, usages: string[]) {
    this.algorithm = algorithm;
    this.extractable = extractable;
    this.usages = usages;
  }
}
tagClasses({ CryptoKey });

const detailsOf = (algorithm: Algorithm): Exclude<Algorithm, string> =>
  typeof algorithm === 'string' ? { name: algorithm } : algorithm;

function nameOf(algorithm: Named, ...known: string[]): string {
  const name = detailsOf(algorithm).name.toUpperCase();
  if (!known.includes(name)) throw unavailable(`This use of ${name}`, ONLY_HASHES);
  return name;
}

function digestName(algorithm: Named = ''): string {
  const name = detailsOf(algorithm).name.toUpperCase();
  if (!DIGESTS.includes(name)) throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
  return name;
}

function keyOf(secret: Uint8Array, algorithm: Algorithm, extractable: boolean, usages: string[]): CryptoKey {
  const name = nameOf(algorithm, 'HMAC', 'PBKDF2', 'HKDF');
  if (name === 'HMAC' && secret.length === 0)
    throw new DOMException('Zero-length key is not supported', 'DataError');
  const details = name === 'HMAC' && {
    hash: { name: digestName(detailsOf(algorithm).hash) },
    length: secret.length * 8,
  };
  const key = new CryptoKey({ name, ...details }, extractable, usages);
  secrets.set(key, secret);
  return key;
}

function secretFor(usage: string, name: string, key: CryptoKey): Uint8Array {
  const secret = secrets.get(key);
  if (!secret) throw new TypeError('The key is not of type CryptoKey.');
  if (key.algorithm.name !== name || !key.usages.includes(usage))
    throw new DOMException(`Unable to use this key to ${usage}`, 'InvalidAccessError');
  return secret;
}

function signature(usage: string, algorithm: Algorithm, key: CryptoKey, data: unknown): Uint8Array {
  const secret = secretFor(usage, nameOf(algorithm, 'HMAC'), key);
  return native('hmac', digestName(key.algorithm.hash), secret, bytesOf(data));
}

function derive(usage: string, algorithm: Algorithm, key: CryptoKey, bits: number): Uint8Array {
  const name = nameOf(algorithm, 'PBKDF2', 'HKDF');
  const { hash, salt, info, iterations = 0 } = detailsOf(algorithm);
  const given = [digestName(hash), secretFor(usage, name, key), bytesOf(salt, 'salt')] as const;
  return name === 'HKDF'
    ? native('hkdf', ...given, bytesOf(info, 'info'), bits / 8)
    : native('pbkdf2', ...given, iterations, bits / 8);
}

function hmacKeyBits(algorithm: Algorithm): number {
  nameOf(algorithm, 'HMAC');
  const { hash, length } = detailsOf(algorithm);
  return length ?? native('blockLength', digestName(hash)) * 8;
}

function checkRaw(format: string): void {
  if (format !== 'raw') throw unavailable(`The key format "${format}"`, `Use "raw". ${ONLY_HASHES}`);
}

export const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.reduce((difference, byte, at) => difference | (byte ^ (b[at] ?? 0)), 0) === 0;

const operations = {
  digest: (algorithm: Named, data: unknown) => native('digest', digestName(algorithm), bytesOf(data)).buffer,
  sign: (algorithm: Algorithm, key: CryptoKey, data: unknown) =>
    signature('sign', algorithm, key, data).buffer,
  verify: (algorithm: Algorithm, key: CryptoKey, given: unknown, data: unknown) =>
    areEqual(signature('verify', algorithm, key, data), bytesOf(given)),
  deriveBits: (algorithm: Algorithm, key: CryptoKey, bits: number) =>
    derive('deriveBits', algorithm, key, bits).buffer,
  deriveKey: (
    algorithm: Algorithm,
    key: CryptoKey,
    wanted: Algorithm,
    extractable: boolean,
    usages: string[],
  ) => keyOf(derive('deriveKey', algorithm, key, hmacKeyBits(wanted)), wanted, extractable, usages),
  generateKey: (algorithm: Algorithm, extractable: boolean, usages: string[]) =>
    keyOf(randomBytes(hmacKeyBits(algorithm) / 8), algorithm, extractable, usages),
  importKey(format: string, data: unknown, algorithm: Algorithm, extractable: boolean, usages: string[]) {
    checkRaw(format);
    return keyOf(bytesOf(data, 'keyData').slice(), algorithm, extractable, usages);
  },
  exportKey(format: string, key: CryptoKey) {
    checkRaw(format);
    if (!key.extractable) throw new DOMException('key is not extractable', 'InvalidAccessException');
    return secrets.get(key)?.slice().buffer;
  },
  ...missing('crypto.subtle', 'encrypt decrypt wrapKey unwrapKey', ONLY_HASHES),
};

const subtle = Object.fromEntries(
  Object.entries(operations).map(([name, operation]) => [
    name,
    (...values: unknown[]) => promised(() => Reflect.apply(operation, undefined, values) as unknown),
  ]),
);

export const webCrypto = {
  subtle,
  getRandomValues(array: ArrayBufferView): ArrayBufferView {
    if (!/^\[object (Big)?(Int|Uint)/.test(Object.prototype.toString.call(array)))
      throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    if (array.byteLength > 65_536)
      throw new DOMException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    bytesOf(array).set(randomBytes(array.byteLength));
    return array;
  },
  randomUUID: () => randomUuid(randomBytes),
};
