// The package reads only a Buffer, and would write any other view as a list of numbers.
import { StringDecoder as Decoder } from 'string_decoder/lib/string_decoder.js';
import { bytesOf } from './common.ts';

function acceptViews(owner: Decoder): void {
  const write = Reflect.get(owner, 'write');
  owner.write = function (data: unknown) {
    if (typeof data === 'string') return data;
    return write.call(this, Buffer.isBuffer(data) ? data : Buffer.from(bytesOf(data, 'buf')));
  };
}
acceptViews(Decoder.prototype);

/** Not a class, because packages inherit from it with `call`. */
function StringDecoder(this: Decoder, encoding?: BufferEncoding): void {
  Reflect.apply(Decoder, this, [encoding]);
  // Encodings of one byte get a method of their own.
  if (Object.hasOwn(this, 'write')) acceptViews(this);
}
StringDecoder.prototype = Decoder.prototype;

export const modules = { string_decoder: { StringDecoder } };
