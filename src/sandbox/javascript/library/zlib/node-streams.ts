import type Stream from 'node:stream';
import type { ZlibOptions } from 'node:zlib';
import { Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH } from 'unenv/node/internal/zlib/constants';
import { missing } from '../common.ts';
import { moduleOf } from '../module-of.ts';
import { Coder, type Format } from './coder.ts';

export type StreamClass = new (options?: ZlibOptions) => Stream.Transform;

/** The empty writes that stand for a call of `flush`, so that it keeps its place among the data. */
const flushes = new WeakMap<Uint8Array, number>();

/** Made on demand, since the other forms do without the module `stream`. */
export function streamClass(format: Format): StreamClass {
  const { Transform } = moduleOf('stream') as typeof Stream;

  class Zlib extends Transform {
    readonly #coder: Coder;
    readonly #options: ZlibOptions;

    constructor(options?: ZlibOptions) {
      super({ ...options, flush: undefined });
      this.#options = options ?? {};
      this.#coder = new Coder(format, this.#options);
    }

    get bytesWritten(): number {
      return this.#coder.bytesRead;
    }

    override _transform(piece: Buffer, _: string, done: Stream.TransformCallback): void {
      this.#convert(piece, flushes.get(piece) ?? this.#options.flush ?? Z_NO_FLUSH, done);
    }

    override _flush(done: Stream.TransformCallback): void {
      this.#convert(new Uint8Array(), this.#options.finishFlush ?? Z_FINISH, (error) => {
        this.#coder.close();
        done(error);
      });
    }

    override _destroy(error: Error | null, done: (error: Error | null) => void): void {
      this.#coder.close();
      done(error);
    }

    flush(kind?: number | (() => void), done?: () => void): void {
      if (typeof kind === 'function') return this.flush(undefined, kind);
      if (this.writableEnded) return done && process.nextTick(done);
      const mark = Buffer.alloc(0);
      flushes.set(mark, kind ?? Z_FULL_FLUSH);
      this.write(mark, done);
    }

    close(done?: () => void): void {
      if (done && this.closed) process.nextTick(done);
      else if (done) this.once('close', done);
      this.destroy();
    }

    #convert(input: Uint8Array, flush: number, done: Stream.TransformCallback): void {
      let output;
      try {
        output = [...this.#coder.push(input, flush)];
      } catch (error) {
        return done(error as Error);
      }
      for (const bytes of output) this.push(Buffer.from(bytes.buffer));
      done();
    }
  }
  Object.assign(
    Zlib.prototype,
    missing(`zlib.${format}`, 'params reset _processChunk', 'Make a new stream.'),
  );
  return Object.defineProperty(Zlib, 'name', { value: format });
}
