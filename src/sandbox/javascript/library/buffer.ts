// The `buffer` package, with base64url added, and the common encodings left to the worker, which is faster and exact.
import { Buffer } from 'buffer/index.js';
import { lendGlobals, missing } from './common.ts';
import { native } from './core.ts';

type Method = (this: unknown, ...values: unknown[]) => unknown;

interface Codec {
  toText: (bytes: Uint8Array) => string;
  toBytes?: (text: string) => Uint8Array;
}

const MAX_LENGTH = 2 ** 31 - 1;

const fromBase64 = (text: string): Uint8Array => native('fromBase64', text);
const utf8: Codec = {
  toText: (bytes) => native('toUtf8', bytes),
  toBytes: (text) => native('fromUtf8', text),
};
const latin1: Codec = { toText: (bytes) => native('toLatin1', bytes) };

const CODECS = new Map<string, Codec>(
  Object.entries({
    utf8,
    'utf-8': utf8,
    latin1,
    binary: latin1,
    hex: { toText: (bytes) => native('toHex', bytes), toBytes: (text) => native('fromHex', text) },
    base64: { toText: (bytes) => native('toBase64', bytes), toBytes: fromBase64 },
    base64url: {
      toText: (bytes) =>
        native('toBase64', bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
      toBytes: fromBase64,
    },
  } satisfies Record<string, Codec>),
);

/** `lines.map(Buffer.from)` gives a number for the encoding. */
const codecOf = (encoding: unknown): Codec | undefined =>
  typeof encoding === 'string' && encoding ? CODECS.get(encoding.toLowerCase()) : utf8;

/** Replaces a method with one that is also given the original. */
function extend(
  owner: object,
  name: string,
  method: (original: Method, self: Uint8Array, values: unknown[]) => unknown,
): void {
  const original = Reflect.get(owner, name) as Method;
  Reflect.set(owner, name, function (this: Uint8Array, ...values: unknown[]) {
    return method(original, this, values);
  });
}

extend(Buffer, 'from', (from, self, values) => {
  const [text, encoding] = values;
  const bytes = typeof text === 'string' && codecOf(encoding)?.toBytes?.(text);
  return from.apply(self, bytes ? [bytes.buffer] : values);
});

extend(Buffer.prototype, 'toString', (toString, self, values) => {
  const [encoding, start = 0, end = self.length] = values as [unknown, number?, number?];
  return (
    codecOf(encoding)?.toText(self.subarray(Math.max(start, 0), Math.max(end, 0))) ??
    toString.apply(self, values)
  );
});

// The package's base64 reads both alphabets.
const asBase64 = (value: unknown): unknown =>
  typeof value === 'string' && /^base64url$/i.test(value) ? 'base64' : value;
extend(Buffer, 'isEncoding', (isEncoding, self, [encoding]) => isEncoding.call(self, asBase64(encoding)));
extend(Buffer.prototype, 'write', (write, self, [text, ...rest]) =>
  write.call(self, text, ...rest.map(asBase64)),
);
extend(Buffer, 'byteLength', (byteLength, self, [data, encoding]) =>
  typeof data === 'string' && codecOf(encoding) === utf8
    ? native('fromUtf8', data).length
    : byteLength.call(self, data, asBase64(encoding)),
);

const module = {
  Buffer,
  kMaxLength: MAX_LENGTH,
  constants: { MAX_LENGTH },
  ...missing('buffer', 'transcode isUtf8 isAscii', 'Use TextDecoder.'),
};

export const modules = { buffer: lendGlobals(module, 'atob btoa Blob File') };
export { Buffer };
