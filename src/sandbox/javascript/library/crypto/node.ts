import { randomInt, withCallback } from '../../guest/crypto.ts';
import { coded } from '../../guest/define.ts';
import { bytesOf, concat, missing } from '../common.ts';
import { native, randomBytes } from '../core.ts';
import { areEqual, toBytes } from './bytes.ts';
import { ciphers } from './ciphers.ts';
import { NO_PUBLIC_KEYS, keyBytes, keys } from './keys.ts';
import { webCrypto } from './web.ts';

type ScryptOptions = Partial<Record<'N' | 'r' | 'p' | 'cost' | 'blockSize' | 'parallelization', number>>;

function encoded(bytes: Uint8Array, encoding?: string): Buffer | string {
  // Hex is by far the most common, and spares loading Buffer.
  if (encoding === 'hex') return native('toHex', bytes);
  const buffer = Buffer.from(bytes.buffer);
  return encoding && Buffer.isEncoding(encoding) ? buffer.toString(encoding) : buffer;
}

class Hash {
  readonly #finish: (data: Uint8Array) => Uint8Array;
  #pieces: Uint8Array[] | undefined;

  constructor(finish: (data: Uint8Array) => Uint8Array, pieces: Uint8Array[] = []) {
    this.#finish = finish;
    this.#pieces = pieces;
  }

  update(data: unknown, encoding?: BufferEncoding): this {
    this.#unfinished().push(toBytes(data, encoding));
    return this;
  }

  copy(): Hash {
    return new Hash(this.#finish, [...this.#unfinished()]);
  }

  digest(encoding?: string): Buffer | string {
    const data = concat(this.#unfinished());
    this.#pieces = undefined;
    return encoded(this.#finish(data), encoding);
  }

  #unfinished(): Uint8Array[] {
    if (!this.#pieces) throw coded(new Error('Digest already called'), 'ERR_CRYPTO_HASH_FINALIZED');
    return this.#pieces;
  }
}

/** The name is checked at once, as Node does. */
function hashOf(name: string, finish: (data: Uint8Array) => Uint8Array): Hash {
  native('blockLength', name);
  return new Hash(finish);
}

function randomFillSync(data: ArrayBufferView, offset = 0, size?: number): ArrayBufferView {
  const unit = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  const bytes = bytesOf(data).subarray(
    offset * unit,
    size === undefined ? undefined : (offset + size) * unit,
  );
  bytes.set(randomBytes(bytes.length));
  return data;
}

const pbkdf2Sync = (
  password: unknown,
  salt: unknown,
  rounds: number,
  length: number,
  name: string,
): unknown => encoded(native('pbkdf2', name, toBytes(password), toBytes(salt), rounds, length));

const hkdfSync = (name: string, key: unknown, salt: unknown, info: unknown, length: number): unknown =>
  native('hkdf', name, keyBytes(key), toBytes(salt), toBytes(info), length).buffer;

function scryptSync(password: unknown, salt: unknown, length: number, options: ScryptOptions = {}): unknown {
  const {
    cost = 16_384,
    blockSize = 8,
    parallelization = 1,
    N = cost,
    r = blockSize,
    p = parallelization,
  } = options;
  return encoded(native('scrypt', toBytes(password), toBytes(salt), length, { N, r, p }));
}

export const nodeCrypto = {
  ...webCrypto,
  ...ciphers,
  ...keys,
  webcrypto: webCrypto,
  createHash: (name: string) => hashOf(name, (data) => native('digest', name, data)),
  createHmac(name: string, key: unknown, options?: { encoding?: BufferEncoding }) {
    const secret = keyBytes(key, options?.encoding);
    return hashOf(name, (data) => native('hmac', name, secret, data));
  },
  hash: (name: string, data: unknown, encoding = 'hex') =>
    encoded(native('digest', name, toBytes(data)), encoding),
  getHashes: () => native('hashNames'),
  randomBytes: withCallback((count: number) => encoded(randomBytes(count))),
  randomInt: withCallback((...bounds: number[]) => randomInt(randomBytes, bounds)),
  randomFill: withCallback(randomFillSync),
  pbkdf2: withCallback(pbkdf2Sync),
  hkdf: withCallback(hkdfSync),
  scrypt: withCallback(scryptSync),
  randomFillSync,
  pbkdf2Sync,
  hkdfSync,
  scryptSync,
  timingSafeEqual(a: unknown, b: unknown) {
    if (bytesOf(a).length !== bytesOf(b).length)
      throw coded(
        new RangeError('Input buffers must have the same byte length'),
        'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
      );
    return areEqual(bytesOf(a), bytesOf(b));
  },
  ...missing(
    'crypto',
    'createSign createVerify sign verify createECDH createDiffieHellman generateKey generateKeySync generateKeyPair generateKeyPairSync publicEncrypt publicDecrypt privateEncrypt privateDecrypt X509Certificate',
    NO_PUBLIC_KEYS,
  ),
};
