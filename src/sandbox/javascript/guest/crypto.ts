// The parts of `crypto` that the Node server also uses, so that a test's seed gives the same values there.
import type { Core } from './core.ts';
import { coded } from './define.ts';

type Callback = (error: null, value: unknown) => void;

const MAX_RANGE = 2 ** 48;

export function randomUuid(randomBytes: Core['randomBytes']): string {
  const bytes = randomBytes(16);
  bytes[6] = 0x40 | ((bytes[6] ?? 0) & 0x0f);
  bytes[8] = 0x80 | ((bytes[8] ?? 0) & 0x3f);
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function randomInt(randomBytes: Core['randomBytes'], bounds: number[]): number {
  const [min = 0, max = 0] = bounds.length < 2 ? [0, ...bounds] : bounds;
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max))
    throw coded(
      new TypeError('The "min" and "max" arguments must be safe integers.'),
      'ERR_INVALID_ARG_TYPE',
    );
  const range = max - min;
  if (range <= 0 || range >= MAX_RANGE)
    throw coded(
      new RangeError('The value of "max" must be greater than "min", by less than 2 ** 48.'),
      'ERR_OUT_OF_RANGE',
    );
  for (;;) {
    const drawn = randomBytes(6).reduce((sum, byte) => sum * 256 + byte, 0);
    // Draws from the last, partial round would favour the low numbers.
    if (drawn < MAX_RANGE - (MAX_RANGE % range)) return min + (drawn % range);
  }
}

/** Gives its answer to a callback, if the last argument is one. */
export function withCallback(work: (...values: never[]) => unknown): unknown {
  return (...values: unknown[]) => {
    const callback = typeof values.at(-1) === 'function' ? (values.pop() as Callback) : undefined;
    const answer = work(...(values as never[]));
    return callback ? void setImmediate(callback, null, answer) : answer;
  };
}
