interface Decoding {
  encoding: string;
  fatal: boolean;
  ignoreBOM: boolean;
}

const CHUNK = 8192;
const HEX_DIGITS = '0123456789abcdef';

function toLatin1(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += CHUNK)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK)) as string;
  return text;
}

function fromLatin1(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** As forgiving as Node's `Buffer`: either alphabet, any stray character, and an end at the first `=`. */
function fromBase64(text: string): Uint8Array {
  const digits = text
    .replace(/=.*/s, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z\d+/]/g, '');
  return fromLatin1(atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
}

function toHex(bytes: Uint8Array): string {
  const digits = new Uint8Array(bytes.length * 2);
  bytes.forEach((byte, at) => {
    digits[2 * at] = HEX_DIGITS.charCodeAt(byte >> 4);
    digits[2 * at + 1] = HEX_DIGITS.charCodeAt(byte & 15);
  });
  return toLatin1(digits);
}

/** Up to the first pair that is not hexadecimal, as in Node. */
function fromHex(text: string): Uint8Array {
  const end = text.search(/[^\da-f]|$/i);
  return new Uint8Array(end >> 1).map((_, at) => parseInt(text.slice(2 * at, 2 * at + 2), 16));
}

const STATELESS = {
  toLatin1,
  fromBase64,
  fromHex,
  toBase64: (bytes: Uint8Array): string => btoa(toLatin1(bytes)),
  toHex,
  fromUtf8: (text: string): Uint8Array => new TextEncoder().encode(text),
  toUtf8: (bytes: Uint8Array): string => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
  fittingUtf8: (text: string, room: number): TextEncoderEncodeIntoResult =>
    new TextEncoder().encodeInto(text, new Uint8Array(Math.min(room, text.length * 3))),
  atob: (text: string): string => atob(text),
  btoa: (text: string): string => btoa(text),
  encodingOf: (label: string): string => new TextDecoder(label).encoding,
};

type Decode = (id: number, decoding: Decoding, bytes: Uint8Array, stream: boolean) => string;

export function textNatives(): typeof STATELESS & { decode: Decode } {
  /** Those in the middle of a stream, by the guest's numbers. */
  const decoders = new Map<number, TextDecoder>();
  return {
    ...STATELESS,
    decode(id, decoding, bytes, stream) {
      const decoder = decoders.get(id) ?? new TextDecoder(decoding.encoding, decoding);
      if (stream) decoders.set(id, decoder);
      else decoders.delete(id);
      return decoder.decode(bytes, { stream });
    },
  };
}
