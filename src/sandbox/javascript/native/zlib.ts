// zlib works here in small steps. The output piles up in the guest, so a bomb meets the tool's own memory limit.
import * as pako from 'pako';

export interface ZlibSettings {
  compresses: boolean;
  /** As zlib takes it: negative for no header, 16 more for gzip's, and 32 more to detect it. */
  windowBits: number;
  level: number;
  memLevel: number;
  strategy: number;
}

interface Step {
  status: number;
  message: string;
  read: number;
  written: number;
  /** There may be more output for the same input. */
  isFull: boolean;
}

interface ZlibNatives {
  zlibOpen: (settings: ZlibSettings, dictionary: Uint8Array) => number;
  zlibStep: (id: number, input: Uint8Array, flush: number) => Step;
  /** What the last step wrote. */
  zlibOutput: (length: number) => Uint8Array;
  zlibReset: (id: number) => void;
  zlibClose: (id: number) => void;
  crc32: (data: Uint8Array, start: number) => number;
}

interface Open {
  stream: pako.ZStream;
  compresses: boolean;
  dictionary: Uint8Array;
}

const OUTPUT_BYTES = 2 ** 18;
/** Each holds a few hundred kB of the worker's memory, which is outside the tool's limit. */
const MAX_OPEN = 128;
const MAX_DICTIONARY_BYTES = 2 ** 18;
const DEFLATED = 8;

let crcTable: Int32Array | undefined;

function crc32(data: Uint8Array, start: number): number {
  const table = (crcTable ??= new Int32Array(256).map((_, byte) => {
    for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
    return byte;
  }));
  return ~data.reduce((crc, byte) => (table[(crc ^ byte) & 255] ?? 0) ^ (crc >>> 8), ~start) >>> 0;
}

function start(
  { compresses, windowBits, level, memLevel, strategy }: ZlibSettings,
  dictionary: Uint8Array,
): Open {
  if (dictionary.length > MAX_DICTIONARY_BYTES)
    throw new RangeError('A dictionary can be at most 256 kB long.');
  const stream = new pako.ZStream();
  const status = compresses
    ? pako.zlibDeflateInit2(stream, level, DEFLATED, windowBits, memLevel, strategy as pako.Z_Strategy)
    : pako.zlibInflateInit2(stream, windowBits);
  if (status !== pako.Z_OK) throw new RangeError('zlib does not take these options.');
  if (dictionary.length > 0 && compresses) pako.zlibDeflateSetDictionary(stream, dictionary);
  else if (dictionary.length > 0 && windowBits < 0) pako.zlibInflateSetDictionary(stream, dictionary);
  return { stream, compresses, dictionary };
}

function inflate({ stream, dictionary }: Open): number {
  const status = pako.zlibInflate(stream, pako.Z_NO_FLUSH);
  if (status !== pako.Z_NEED_DICT) return status;
  if (dictionary.length > 0 && pako.zlibInflateSetDictionary(stream, dictionary) === pako.Z_OK)
    return pako.zlibInflate(stream, pako.Z_NO_FLUSH);
  stream.msg = dictionary.length > 0 ? 'Bad dictionary' : 'Missing dictionary';
  return status;
}

export function zlibNatives(): ZlibNatives {
  const streams = new Map<number, Open>();
  let lastId = 0;
  let scratch: Uint8Array<ArrayBuffer> | undefined;
  const output = (): Uint8Array<ArrayBuffer> => (scratch ??= new Uint8Array(OUTPUT_BYTES));

  function opened(id: number): Open {
    const open = streams.get(id);
    if (!open) throw new Error('The zlib stream is closed.');
    return open;
  }

  return {
    crc32,
    zlibOpen(settings, dictionary) {
      if (streams.size >= MAX_OPEN)
        throw new RangeError(`At most ${MAX_OPEN} zlib streams can be in use at once.`);
      streams.set(++lastId, start(settings, dictionary));
      return lastId;
    },
    zlibStep(id, input, flush) {
      const open = opened(id);
      const { stream } = open;
      Object.assign(stream, { input, next_in: 0, avail_in: input.length });
      Object.assign(stream, { output: output(), next_out: 0, avail_out: OUTPUT_BYTES });
      const status = open.compresses ? pako.zlibDeflate(stream, flush as pako.Z_FlushMode) : inflate(open);
      stream.input = new Uint8Array();
      return {
        status,
        message: stream.msg,
        read: stream.next_in,
        written: stream.next_out,
        isFull: stream.avail_out === 0,
      };
    },
    zlibOutput: (length) => output().subarray(0, length),
    zlibReset: (id) => void pako.zlibInflateReset(opened(id).stream),
    zlibClose: (id) => void streams.delete(id),
  };
}
