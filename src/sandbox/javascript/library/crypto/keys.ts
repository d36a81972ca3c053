import { coded } from '../../guest/define.ts';
import { isBinary, tagClasses } from '../common.ts';
import { native, unavailable } from '../core.ts';
import { areEqual, toBytes } from './bytes.ts';

export const NO_PUBLIC_KEYS =
  'The module has hashes, HMAC, key derivation, AES and random values, but no public keys.';

class KeyObject {
  readonly type = 'secret';
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get symmetricKeySize(): number {
    return this.#bytes.length;
  }

  export(options?: { format?: string }): Buffer | JsonWebKey {
    const buffer = Buffer.from(this.#bytes);
    return options?.format === 'jwk' ? { kty: 'oct', k: buffer.toString('base64url') } : buffer;
  }

  equals(other: KeyObject): boolean {
    return areEqual(this.#bytes, other.#bytes);
  }
}
tagClasses({ KeyObject });

export const keyBytes = (key: unknown, encoding?: BufferEncoding): Uint8Array =>
  toBytes(key instanceof KeyObject ? key.export() : key, encoding);

const isPem = (bytes: Uint8Array): boolean => native('toLatin1', bytes).includes('-----BEGIN ');

/** Packages try these first to learn whether a key is a secret. That fails in Node too, so it is no cause for a warning. */
const asymmetric =
  (name: string) =>
  (key: unknown): never => {
    if ((typeof key === 'string' || isBinary(key)) && !isPem(toBytes(key)))
      throw coded(new Error('error:1E08010C:DECODER routines::unsupported'), 'ERR_OSSL_UNSUPPORTED');
    throw unavailable(`crypto.${name}`, NO_PUBLIC_KEYS);
  };

export const keys = {
  KeyObject,
  createPrivateKey: asymmetric('createPrivateKey'),
  createPublicKey: asymmetric('createPublicKey'),
  createSecretKey(key: unknown, encoding?: BufferEncoding): KeyObject {
    const bytes = toBytes(key, encoding);
    // Those packages would go on to take a public key for an HMAC secret, with which anyone could forge a token.
    if (isPem(bytes)) throw unavailable('A key in PEM form', NO_PUBLIC_KEYS);
    return new KeyObject(bytes);
  },
};
