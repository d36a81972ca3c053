import type { ZlibOptions } from 'node:zlib';
import * as constants from 'unenv/node/internal/zlib/constants';
import { coded, defineLazily } from '../../guest/define.ts';
import { bytesOf, concat, missing } from '../common.ts';
import { native } from '../core.ts';
import { Coder, FORMATS, type Format } from './coder.ts';
import { streamClass, type StreamClass } from './node-streams.ts';

export { CompressionStream, DecompressionStream } from './web-streams.ts';

type Callback = (error: unknown, result?: unknown) => void;

const toBytes = (data: unknown): Uint8Array =>
  typeof data === 'string' ? native('fromUtf8', data) : bytesOf(data, 'buffer');

function convert(format: Format, input: Uint8Array, options?: ZlibOptions | null): unknown {
  const { finishFlush = constants.Z_FINISH, maxOutputLength = Infinity, info } = options ?? {};
  const coder = new Coder(format, options ?? {});
  const pieces = [];
  let length = 0;
  try {
    for (const piece of coder.push(input, finishFlush)) {
      length += piece.length;
      if (length > maxOutputLength)
        throw coded(
          new RangeError(`Cannot create a Buffer larger than ${maxOutputLength} bytes`),
          'ERR_BUFFER_TOO_LARGE',
        );
      pieces.push(piece);
    }
  } finally {
    coder.close();
  }
  const buffer = Buffer.from(concat(pieces).buffer);
  return info ? { buffer, engine: { bytesWritten: coder.bytesRead } } : buffer;
}

const zlib: Record<string, unknown> = {
  ...Object.fromEntries(Object.entries(constants).filter(([name]) => name.startsWith('Z_'))),
  constants: { ...constants },
  crc32: (data: unknown, start = 0) => native('crc32', toBytes(data), start),
  ...missing(
    'zlib',
    'brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync createBrotliCompress createBrotliDecompress BrotliCompress BrotliDecompress',
    'There are gzip and deflate.',
  ),
};

for (const format of Object.keys(FORMATS) as Format[]) {
  const name = format.replace(/^./, (first) => first.toLowerCase());
  zlib[`${name}Sync`] = (data: unknown, options?: ZlibOptions) => convert(format, toBytes(data), options);
  zlib[name] = (data: unknown, ...rest: unknown[]) => {
    const callback = rest.pop() as Callback;
    const input = toBytes(data);
    try {
      setImmediate(callback, null, convert(format, input, rest[0] as ZlibOptions | undefined));
    } catch (error) {
      setImmediate(callback, error);
    }
  };
  defineLazily(zlib, format, () => streamClass(format));
  zlib[`create${format}`] = (options?: ZlibOptions) => new (zlib[format] as StreamClass)(options);
}

export const modules = { zlib };
