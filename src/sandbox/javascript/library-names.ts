// The globals and modules that are loaded on first use, and the library that holds each.
import type { LibraryName } from './libraries.ts';

type Names = Partial<Record<LibraryName, string>>;

export const GLOBALS: Names = {
  buffer: 'Buffer',
  clone: 'structuredClone',
  codecs: 'TextEncoder TextDecoder atob btoa',
  crypto: 'crypto CryptoKey',
  events: 'AbortController AbortSignal CustomEvent DOMException Event EventTarget',
  fetch: 'fetch Headers Request Response FormData Blob File',
  intl: 'Intl',
  performance: 'performance',
  streams:
    'ReadableStream WritableStream TransformStream TextDecoderStream TextEncoderStream ByteLengthQueuingStrategy CountQueuingStrategy',
  url: 'URL URLSearchParams',
  zlib: 'CompressionStream DecompressionStream',
};

/** Each of these libraries exports `modules`, by specifier. */
export const MODULES: Names = {
  assert: 'assert assert/strict',
  axios: 'axios',
  fetch: 'node-fetch',
  fs: 'fs fs/promises',
  buffer: 'buffer',
  crypto: 'crypto',
  node: 'console events path path/posix perf_hooks process timers timers/promises tty util',
  nodeStream: 'stream stream/consumers stream/promises',
  nodeUrl: 'punycode url',
  querystring: 'querystring',
  streams: 'stream/web',
  stringDecoder: 'string_decoder',
  system: 'constants module os',
  utilTypes: 'util/types',
  zlib: 'zlib',
  zod3: 'zod/v3 zod-to-json-schema',
};
