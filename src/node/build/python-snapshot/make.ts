import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { bundle } from '../bundle-as-text.ts';

const ENTRY = resolve(import.meta.dirname, '../../../sandbox/python/snapshot/main.ts');
const inPyodide = (name: string): string => createRequire(import.meta.filename).resolve(`pyodide/${name}`);
/** Where gzip's header names the operating system. */
const SYSTEM_BYTE = 9;
const UNKNOWN_SYSTEM = 255;

export interface Snapshot {
  gzipped: Buffer;
  /** The files that it was made from. */
  sources: string[];
}

interface Maker {
  makeSnapshot: (wasm: Uint8Array, library: Blob) => Promise<Uint8Array>;
}

export async function makeSnapshot(): Promise<Snapshot> {
  const [wasm, library] = [inPyodide('pyodide.asm.wasm'), inPyodide('python_stdlib.zip')];
  const { text, files } = await bundle(ENTRY);
  const maker = runInNewContext(`${AS_WORKER}\n${text}\nbundled`, workerGlobals()) as Maker;
  const snapshot = await maker.makeSnapshot(await readFile(wasm), new Blob([await readFile(library)]));
  const gzipped = gzipSync(snapshot, { level: 9 });
  gzipped[SYSTEM_BYTE] = UNKNOWN_SYSTEM;
  return { gzipped, sources: [import.meta.filename, wasm, library, ...files] };
}

/** Only later versions of Node have JSPI, and all must take the same path. */
const AS_WORKER = `
  globalThis.WorkerGlobalScope = Object;
  globalThis.self = globalThis;
  delete WebAssembly.promising;
  delete WebAssembly.Suspending;`;

/** With no `process` in sight, Pyodide starts as in a browser, and learns nothing of the machine. */
function workerGlobals(): object {
  return {
    ...{ AbortController, AbortSignal, Response, TextDecoder, TextEncoder, URL },
    ...{ clearTimeout, console, setTimeout },
    crypto: {},
    performance: {},
    location: 'sandbox://python/',
  };
}
