// A sandboxed worker in Chromium has no `crypto.subtle`, and Node's digests cannot wait for a promise.
import { blake2b, blake2s } from '@noble/hashes/blake2.js';
import { hkdf as nobleHkdf } from '@noble/hashes/hkdf.js';
import { hmac as nobleHmac } from '@noble/hashes/hmac.js';
import { md5, ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 as noblePbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt as nobleScrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';

/** By Node's names. */
const HASHES = new Map<string, CHash>(
  Object.entries({
    md5,
    ripemd160,
    sha1,
    sha224,
    sha256,
    sha384,
    sha512,
    'sha512-224': sha512_224,
    'sha512-256': sha512_256,
    'sha3-224': sha3_224,
    'sha3-256': sha3_256,
    'sha3-384': sha3_384,
    'sha3-512': sha3_512,
    blake2b512: blake2b,
    blake2s256: blake2s,
  }),
);

/** The worker's memory is outside the tool's limit, so what a tool can make it allocate is kept small. */
const MAX_KEY_BYTES = 2 ** 20;
const MAX_SCRYPT_BYTES = 2 ** 27 + 2 ** 20;

function hashNamed(name: string): CHash {
  const hash = HASHES.get(name.toLowerCase().replace(/^rsa-/, '').replace(/^sha-/, 'sha'));
  if (!hash) throw new Error(`Digest method not supported: ${name}. There are ${hashNames().join(', ')}.`);
  return hash;
}

function keyLength(length: number): number {
  if (length > MAX_KEY_BYTES) throw new RangeError('A derived key can be at most 1 MB long.');
  return length;
}

export const hashNames = (): string[] => [...HASHES.keys()];

export const blockLength = (name: string): number => hashNamed(name).blockLen;

export const digest = (name: string, data: Uint8Array): Uint8Array => hashNamed(name)(data);

export const hmac = (name: string, key: Uint8Array, data: Uint8Array): Uint8Array =>
  nobleHmac(hashNamed(name), key, data);

export function pbkdf2(
  name: string,
  password: Uint8Array,
  salt: Uint8Array,
  rounds: number,
  length: number,
): Uint8Array {
  return noblePbkdf2(hashNamed(name), password, salt, { c: rounds, dkLen: keyLength(length) });
}

export function hkdf(
  name: string,
  key: Uint8Array,
  salt: Uint8Array,
  info: Uint8Array,
  length: number,
): Uint8Array {
  return nobleHkdf(hashNamed(name), key, salt, info, keyLength(length));
}

export function scrypt(
  password: Uint8Array,
  salt: Uint8Array,
  length: number,
  { N, r, p }: Record<'N' | 'r' | 'p', number>,
): Uint8Array {
  return nobleScrypt(password, salt, { N, r, p, dkLen: keyLength(length), maxmem: MAX_SCRYPT_BYTES });
}

/** At most 65,536. */
export const secureBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));
