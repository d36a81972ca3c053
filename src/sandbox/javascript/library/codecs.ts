import { coded } from '../guest/define.ts';
import { bytesOf, tagClasses } from './common.ts';
import { native } from './core.ts';

export class TextEncoder {
  readonly encoding = 'utf-8';

  encode(text: unknown = ''): Uint8Array {
    return native('fromUtf8', String(text));
  }

  encodeInto(text: string, target: Uint8Array): TextEncoderEncodeIntoResult {
    const { read, written } = native('fittingUtf8', text, target.length);
    target.set(this.encode(text.slice(0, read)));
    return { read, written };
  }
}

let lastDecoder = 0;

export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  readonly #id = ++lastDecoder;

  constructor(label: unknown = 'utf-8', options?: TextDecoderOptions | null) {
    try {
      this.encoding = native('encodingOf', String(label));
    } catch {
      throw coded(
        new RangeError(`The "${String(label)}" encoding is not supported`),
        'ERR_ENCODING_NOT_SUPPORTED',
      );
    }
    this.fatal = Boolean(options?.fatal);
    this.ignoreBOM = Boolean(options?.ignoreBOM);
  }

  decode(data: unknown = new Uint8Array(), options?: TextDecodeOptions | null): string {
    const bytes = bytesOf(data, 'input');
    try {
      return native('decode', this.#id, this, bytes, Boolean(options?.stream));
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      throw coded(
        new TypeError(`The encoded data was not valid for encoding ${this.encoding}`),
        'ERR_ENCODING_INVALID_ENCODED_DATA',
      );
    }
  }
}

tagClasses({ TextEncoder, TextDecoder });

function convert(name: 'atob' | 'btoa', text: unknown): string {
  try {
    return native(name, String(text));
  } catch (error) {
    throw error instanceof DOMException ? new DOMException('Invalid character', error.name) : error;
  }
}

export const atob = (text: unknown): string => convert('atob', text);
export const btoa = (text: unknown): string => convert('btoa', text);
