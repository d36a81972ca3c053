import { Z_FINISH, Z_NO_FLUSH } from 'unenv/node/internal/zlib/constants';
import { coded } from '../../guest/define.ts';
import { bytesOf, tagClasses } from '../common.ts';
import { Coder, type Format } from './coder.ts';

const FORMATS = new Map<string, Record<'compress' | 'decompress', Format>>([
  ['deflate', { compress: 'Deflate', decompress: 'Inflate' }],
  ['deflate-raw', { compress: 'DeflateRaw', decompress: 'InflateRaw' }],
  ['gzip', { compress: 'Gzip', decompress: 'Gunzip' }],
]);

class CodingStream {
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream;

  constructor(name: string, direction: 'compress' | 'decompress') {
    const format = FORMATS.get(name)?.[direction];
    if (!format)
      throw coded(
        new TypeError(`The format "${name}" is not gzip, deflate or deflate-raw.`),
        'ERR_INVALID_ARG_VALUE',
      );
    const coder = new Coder(format);
    function convert(input: Uint8Array, flush: number, output: TransformStreamDefaultController): void {
      let isOver = true;
      try {
        for (const bytes of coder.push(input, flush)) output.enqueue(bytes);
        isOver = flush === Z_FINISH;
      } finally {
        if (isOver) coder.close();
      }
    }
    const { readable, writable } = new TransformStream<unknown, Uint8Array>({
      transform: (piece, output) =>
        convert(typeof piece === 'string' ? Buffer.from(piece) : bytesOf(piece, 'chunk'), Z_NO_FLUSH, output),
      flush: (output) => convert(new Uint8Array(), Z_FINISH, output),
    });
    this.readable = readable;
    this.writable = writable;
  }
}

export class CompressionStream extends CodingStream {
  constructor(format: string) {
    super(format, 'compress');
  }
}

export class DecompressionStream extends CodingStream {
  constructor(format: string) {
    super(format, 'decompress');
  }
}
tagClasses({ CompressionStream, DecompressionStream });
