import type { ZlibOptions } from 'node:zlib';
import { Z_BUF_ERROR, Z_FINISH, Z_NO_FLUSH, Z_OK, Z_STREAM_END } from 'unenv/node/internal/zlib/constants';
import { coded } from '../../guest/define.ts';
import type { ZlibSettings } from '../../native/zlib.ts';
import { bytesOf } from '../common.ts';
import { native } from '../core.ts';

/** By Node's class names: whether each compresses, and how it tells zlib of its header. */
export const FORMATS = {
  Deflate: [true, (bits) => bits],
  DeflateRaw: [true, (bits) => -Math.max(bits, 9)],
  Gzip: [true, (bits) => bits + 16],
  Inflate: [false, (bits) => bits],
  InflateRaw: [false, (bits) => -bits],
  Gunzip: [false, (bits) => bits + 16],
  Unzip: [false, (bits) => bits + 32],
} satisfies Record<string, [boolean, (bits: number) => number]>;

export type Format = keyof typeof FORMATS;

const INPUT_BYTES = 2 ** 16;
const GZIP_FIRST_BYTE = 0x1f;
const CODES: Record<number, string> = {
  2: 'Z_NEED_DICT',
  [-2]: 'Z_STREAM_ERROR',
  [-3]: 'Z_DATA_ERROR',
  [-5]: 'Z_BUF_ERROR',
};

const zlibError = (message: string, errno: number): Error =>
  Object.assign(new Error(message), { errno, code: CODES[errno] });

function inRange(name: string, value: number, min: number, max: number): number {
  if (value >= min && value <= max) return value;
  throw coded(
    new RangeError(
      `The value of "options.${name}" is out of range. It must be >= ${min} and <= ${max}. Received ${value}`,
    ),
    'ERR_OUT_OF_RANGE',
  );
}

/** One stream of zlib in the worker, which is opened when it is first given data. */
export class Coder {
  bytesRead = 0;
  readonly #settings: ZlibSettings;
  readonly #dictionary: Uint8Array;
  #id?: number;
  #hasEnded = false;
  /** Gzip files can be joined end to end. `undefined` until the first byte has come. */
  #hasMembers?: boolean;

  constructor(
    format: Format,
    { level = -1, memLevel = 8, strategy = 0, windowBits, dictionary }: ZlibOptions = {},
  ) {
    const [compresses, withHeader] = FORMATS[format];
    this.#settings = {
      compresses,
      windowBits: withHeader(inRange('windowBits', windowBits || 15, 8, 15)),
      level: inRange('level', level, -1, 9),
      memLevel: inRange('memLevel', memLevel, 1, 9),
      strategy: inRange('strategy', strategy, 0, 4),
    };
    this.#dictionary = dictionary ? bytesOf(dictionary, 'options.dictionary') : new Uint8Array();
    if (format !== 'Gunzip' && format !== 'Unzip') this.#hasMembers = false;
  }

  *push(input: Uint8Array, flush: number): Generator<Uint8Array<ArrayBuffer>> {
    const id = (this.#id ??= native('zlibOpen', this.#settings, this.#dictionary));
    if (input.length > 0) this.#hasMembers ??= input[0] === GZIP_FIRST_BYTE;
    for (let at = 0; ;) {
      if (this.#hasEnded) {
        // Zeros after a member are padding.
        if (!this.#hasMembers || !input[at]) return;
        native('zlibReset', id);
      }
      const isLast = at + INPUT_BYTES >= input.length;
      const step = native('zlibStep', id, input.subarray(at, at + INPUT_BYTES), isLast ? flush : Z_NO_FLUSH);
      at += step.read;
      this.bytesRead += step.read;
      this.#hasEnded = step.status === Z_STREAM_END;
      if (!this.#hasEnded && step.status !== Z_OK && step.status !== Z_BUF_ERROR)
        throw zlibError(step.message, step.status);
      if (step.written > 0) yield native('zlibOutput', step.written) as Uint8Array<ArrayBuffer>;
      if (this.#hasEnded || step.isFull || at < input.length) continue;
      if (flush === Z_FINISH) throw zlibError('unexpected end of file', Z_BUF_ERROR);
      return;
    }
  }

  close(): void {
    if (this.#id !== undefined) native('zlibClose', this.#id);
  }
}
