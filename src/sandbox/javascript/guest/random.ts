import type { Randomness } from '../../../runtime/job.ts';
import type { Native } from './core.ts';

const MAX_SECURE_BYTES = 65_536;

/** 32-bit words by the sfc32 generator. Each `stream` of one seed is unrelated to the others. */
function wordsFrom(seed: number, stream: number): () => number {
  let [a = 0, b = 0] = new Uint32Array(Float64Array.of(seed).buffer);
  let c = stream;
  let counter = 1;
  function nextWord(): number {
    const word = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word >>> 0;
  }
  // Otherwise seeds that are close would start alike.
  for (let round = 0; round < 20; round++) nextWord();
  return nextWord;
}

export function seededRandom(seed: number): () => number {
  const nextWord = wordsFrom(seed, 0);
  return () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/** Secure bytes, unless the seed is a fixture. */
export function byteSource({ seed, isFixed }: Randomness, native: Native): (count: number) => Uint8Array {
  const nextWord = isFixed ? wordsFrom(seed, 1) : undefined;
  return (count) => {
    const bytes = new Uint8Array(count);
    if (nextWord) return bytes.map(nextWord);
    for (let at = 0; at < count; at += MAX_SECURE_BYTES)
      bytes.set(native('secureBytes', Math.min(count - at, MAX_SECURE_BYTES)), at);
    return bytes;
  };
}
