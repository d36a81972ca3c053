// The package has these methods, but not the code behind them.
import type Stream from 'node:stream';
import { missing } from '../common.ts';

function readableToWeb(readable: Stream.Readable): ReadableStream {
  const pieces = readable[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(output) {
      const next = await pieces.next();
      if (next.done) return output.close();
      const piece: unknown = next.value;
      output.enqueue(Buffer.isBuffer(piece) && !readable.readableObjectMode ? new Uint8Array(piece) : piece);
    },
    cancel: () => void readable.destroy(),
  });
}

export function addWebAdapters({ Readable, Writable, Duplex, promises }: typeof Stream): void {
  function writableFromWeb(web: WritableStream, options?: Stream.WritableOptions): Stream.Writable {
    const writer = web.getWriter();
    return new Writable({
      ...options,
      write: (piece, _, done) => void writer.write(piece).then(() => done(), done),
      final: (done) => void writer.close().then(() => done(), done),
      destroy: (error, done) =>
        void writer.abort(error).then(
          () => done(error),
          () => done(error),
        ),
    });
  }

  function writableToWeb(writable: Stream.Writable): WritableStream {
    const finished = promises.finished(writable, { readable: false });
    return new WritableStream({
      start: (control) => void finished.catch((error: unknown) => control.error(error)),
      write: (piece) =>
        new Promise((resolve, reject) =>
          writable.write(piece, (error) => (error ? reject(error) : resolve())),
        ),
      close() {
        writable.end();
        return finished;
      },
      abort: (reason: Error) => void writable.destroy(reason),
    });
  }

  Object.assign(Readable, {
    fromWeb: (web: AsyncIterable<unknown>, options?: Stream.ReadableOptions) =>
      Readable.from(web, { objectMode: false, ...options }),
    toWeb: readableToWeb,
  });
  Object.assign(Writable, { fromWeb: writableFromWeb, toWeb: writableToWeb });
  Object.assign(
    Duplex,
    missing('stream.Duplex', 'fromWeb toWeb', 'Convert each side with Readable and Writable.'),
  );
}
