// The pieces from which the guest makes Node's ciphers, which give their output as the input comes.
import { cbc, ecb, gcm } from '@noble/ciphers/aes.js';

const BLOCK = 16;
const WHOLE_BLOCKS = { disablePadding: true };

export const aesCbc = (
  direction: 'encrypt' | 'decrypt',
  key: Uint8Array,
  iv: Uint8Array,
  blocks: Uint8Array,
): Uint8Array => cbc(key, iv, WHOLE_BLOCKS)[direction](blocks);

export const aesGcmTag = (key: Uint8Array, iv: Uint8Array, aad: Uint8Array, plain: Uint8Array): Uint8Array =>
  gcm(key, iv, aad).encrypt(plain).slice(-BLOCK);

/** Encrypts or decrypts data that starts `offset` bytes into a message. */
export function aesCounter(
  mode: 'ctr' | 'gcm',
  key: Uint8Array,
  iv: Uint8Array,
  offset: number,
  data: Uint8Array,
): Uint8Array {
  // GCM's first counter is what its first block of key stream decrypts to, and only its last four bytes count.
  const counter =
    mode === 'gcm'
      ? ecb(key, WHOLE_BLOCKS).decrypt(gcm(key, iv).encrypt(new Uint8Array(BLOCK)).slice(0, BLOCK))
      : iv;
  const firstCounting = mode === 'gcm' ? BLOCK - 4 : 0;
  function advance(carry: number): void {
    for (let at = BLOCK - 1; at >= firstCounting && carry > 0; at--) {
      const sum = (counter[at] ?? 0) + carry;
      counter[at] = sum % 256;
      carry = Math.floor(sum / 256);
    }
  }

  const skipped = offset % BLOCK;
  const counters = new Uint8Array(Math.ceil((skipped + data.length) / BLOCK) * BLOCK);
  advance(Math.floor(offset / BLOCK));
  for (let at = 0; at < counters.length; at += BLOCK) {
    counters.set(counter, at);
    advance(1);
  }
  const keyStream = ecb(key, WHOLE_BLOCKS).encrypt(counters);
  return data.map((byte, at) => byte ^ (keyStream[skipped + at] ?? 0));
}
