import * as polyfill from 'web-streams-polyfill';
import { lendGlobals } from './common.ts';

export {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ReadableStream,
  TransformStream,
  WritableStream,
} from 'web-streams-polyfill';

export class TextDecoderStream extends polyfill.TransformStream<BufferSource, string> {
  constructor(label?: string, options?: TextDecoderOptions) {
    const decoder = new TextDecoder(label, options);
    super({
      transform(bytes, output) {
        const text = decoder.decode(bytes, { stream: true });
        if (text) output.enqueue(text);
      },
      flush(output) {
        const text = decoder.decode();
        if (text) output.enqueue(text);
      },
    });
  }
}

export class TextEncoderStream extends polyfill.TransformStream<unknown, Uint8Array> {
  constructor() {
    const encoder = new TextEncoder();
    /** The first half of a surrogate pair waits for the next piece. */
    let held = '';
    super({
      transform(piece, output) {
        const text = held + String(piece);
        held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
        if (text !== held) output.enqueue(encoder.encode(text.slice(0, text.length - held.length)));
      },
      flush(output) {
        if (held) output.enqueue(encoder.encode(held));
      },
    });
  }
}

export const modules = {
  'stream/web': lendGlobals(
    { ...polyfill, TextDecoderStream, TextEncoderStream },
    'CompressionStream DecompressionStream',
  ),
};
