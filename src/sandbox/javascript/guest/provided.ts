// The globals and modules that are loaded on first use, and the library that holds each.
import { provideModule } from '../../../runtime/javascript/modules.ts';
import type { LibraryName } from '../libraries.ts';
import type { Load } from './core.ts';
import { defineLazily } from './define.ts';

const GLOBALS: Partial<Record<LibraryName, string>> = {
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
};

/** Each of these libraries exports `modules`, by specifier. */
const MODULES: typeof GLOBALS = {
  axios: 'axios',
  fetch: 'node-fetch',
  buffer: 'buffer',
  crypto: 'crypto',
  node: 'assert assert/strict events path perf_hooks process querystring timers timers/promises url util',
  zod3: 'zod/v3 zod-to-json-schema',
};

function eachName(table: typeof GLOBALS, visit: (name: string, library: LibraryName) => void): void {
  for (const [library, names] of Object.entries(table))
    for (const name of names.split(' ')) visit(name, library as LibraryName);
}

export function provideLibraries(load: Load): void {
  eachName(GLOBALS, (name, library) => defineLazily(globalThis, name, () => load(library)[name]));
  eachName(MODULES, (name, library) =>
    provideModule(name, () => Reflect.get(load(library).modules as object, name) as object),
  );
}
