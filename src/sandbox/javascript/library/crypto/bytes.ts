import { bytesOf } from '../common.ts';
import { native } from '../core.ts';

/** A copy. */
export function toBytes(data: unknown, encoding?: BufferEncoding): Uint8Array {
  if (typeof data !== 'string') return bytesOf(data).slice();
  return encoding ? Buffer.from(data, encoding) : native('fromUtf8', data);
}

/** Takes as long wherever they differ. */
export const areEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.reduce((difference, byte, at) => difference | (byte ^ (b[at] ?? 0)), 0) === 0;
