// Hashes, HMAC and key derivation run in the worker, where the time limit can stop them and a seed holds. The rest is
// the browser's.
import { randomUuid } from '../../guest/crypto.ts';
import { bytesOf, promised } from '../common.ts';
import { native, randomBytes } from '../core.ts';
import { areEqual } from './bytes.ts';
import { CryptoKey, materialOf } from './crypto-key.ts';
import { inBrowser } from './in-browser.ts';

type Named = string | { name: string };
type Algorithm =
  | string
  | { name: string; hash?: Named; length?: number; salt?: unknown; info?: unknown; iterations?: number };
type NewKey = [algorithm: Algorithm, extractable: boolean, usages: string[]];

const DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'];
const DERIVATIONS = ['PBKDF2', 'HKDF'];

const detailsOf = (algorithm: Algorithm): Exclude<Algorithm, string> =>
  typeof algorithm === 'string' ? { name: algorithm } : algorithm;
const nameOf = (algorithm: Named): string => detailsOf(algorithm).name.toUpperCase();

function digestName(algorithm: Named = ''): string {
  if (DIGESTS.includes(nameOf(algorithm))) return nameOf(algorithm);
  throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
}

function importRaw(secret: Uint8Array, ...[algorithm, extractable, usages]: NewKey): unknown {
  const name = nameOf(algorithm);
  if (name !== 'HMAC' && !DERIVATIONS.includes(name))
    return inBrowser('importKey', 'raw', secret, algorithm, extractable, usages);
  if (name === 'HMAC' && secret.length === 0)
    throw new DOMException('Zero-length key is not supported', 'DataError');
  const details = name === 'HMAC' && {
    hash: { name: digestName(detailsOf(algorithm).hash) },
    length: secret.length * 8,
  };
  return new CryptoKey({ type: 'secret', algorithm: { name, ...details }, extractable, usages }, secret);
}

function materialFor(usage: string, algorithm: Algorithm, key: CryptoKey): Uint8Array {
  const material = materialOf(key);
  if (nameOf(key.algorithm) !== nameOf(algorithm) || !key.usages.includes(usage))
    throw new DOMException(`Unable to use this key to ${usage}`, 'InvalidAccessError');
  return material;
}

function hmac(usage: string, algorithm: Algorithm, key: CryptoKey, data: unknown): Uint8Array {
  const secret = materialFor(usage, algorithm, key);
  return native('hmac', digestName(key.algorithm.hash), secret, bytesOf(data));
}

async function derive(usage: string, algorithm: Algorithm, key: CryptoKey, bits: number): Promise<unknown> {
  const secret = materialFor(usage, algorithm, key);
  if (!DERIVATIONS.includes(nameOf(algorithm)))
    return inBrowser(
      'deriveBits',
      algorithm,
      new CryptoKey(Object.assign({}, key, { usages: ['deriveBits'] }), secret),
      bits,
    );
  const { hash, salt, info, iterations = 0 } = detailsOf(algorithm);
  const given = [digestName(hash), secret, bytesOf(salt, 'salt')] as const;
  return nameOf(algorithm) === 'HKDF'
    ? native('hkdf', ...given, bytesOf(info, 'info'), bits / 8).buffer
    : native('pbkdf2', ...given, iterations, bits / 8).buffer;
}

/** Nothing for an algorithm that takes all the bits that there are. */
function keyBits(algorithm: Algorithm): number | undefined {
  const { hash, length } = detailsOf(algorithm);
  return length ?? (nameOf(algorithm) === 'HMAC' ? native('blockLength', digestName(hash)) * 8 : undefined);
}

function toExtract(key: CryptoKey): CryptoKey {
  if (!key.extractable) throw new DOMException('key is not extractable', 'InvalidAccessException');
  return key;
}

const operations = {
  digest: (algorithm: Named, data: unknown) => native('digest', digestName(algorithm), bytesOf(data)).buffer,
  sign: (algorithm: Algorithm, key: CryptoKey, data: unknown) =>
    nameOf(algorithm) === 'HMAC'
      ? hmac('sign', algorithm, key, data).buffer
      : inBrowser('sign', algorithm, key, data),
  verify: (algorithm: Algorithm, key: CryptoKey, given: unknown, data: unknown) =>
    nameOf(algorithm) === 'HMAC'
      ? areEqual(hmac('verify', algorithm, key, data), bytesOf(given))
      : inBrowser('verify', algorithm, key, given, data),
  encrypt: (...values: unknown[]) => inBrowser('encrypt', ...values),
  decrypt: (...values: unknown[]) => inBrowser('decrypt', ...values),
  deriveBits: (algorithm: Algorithm, key: CryptoKey, bits: number) =>
    derive('deriveBits', algorithm, key, bits),
  deriveKey: async (algorithm: Algorithm, key: CryptoKey, ...wanted: NewKey) =>
    importRaw(bytesOf(await derive('deriveKey', algorithm, key, keyBits(wanted[0]) as number)), ...wanted),
  async generateKey(...wanted: NewKey) {
    const bits = keyBits(wanted[0]);
    if (bits !== undefined) return importRaw(randomBytes(bits / 8), ...wanted);
    const pair = (await inBrowser('generateKey', ...wanted)) as { publicKey: CryptoKey };
    Object.assign(pair.publicKey, { extractable: true });
    return pair;
  },
  importKey: (format: string, data: unknown, ...wanted: NewKey) =>
    format === 'raw'
      ? importRaw(bytesOf(data, 'keyData').slice(), ...wanted)
      : inBrowser('importKey', format, data, ...wanted),
  exportKey: (format: string, key: CryptoKey) =>
    format === 'raw' && key.type === 'secret'
      ? materialOf(toExtract(key)).slice().buffer
      : inBrowser('exportKey', format, toExtract(key)),
  wrapKey: (format: string, key: CryptoKey, ...rest: unknown[]) =>
    inBrowser('wrapKey', format, toExtract(key), ...rest),
  unwrapKey: (...values: unknown[]) => inBrowser('unwrapKey', ...values),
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
