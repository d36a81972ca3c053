import { loadPyodide, type PyodideAPI } from 'pyodide';
import { info } from 'pyodide/pyodide-lock.json';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import type { FrameSetup } from '../../frame/protocol.ts';
import type { PythonSetup } from '../protocol.ts';
import type { Internals } from './internals.ts';
import { acceptSnapshots } from './snapshot.ts';

/** With one hash seed, a set has the same order on every machine. Matplotlib would look for a page to draw in. */
export const ENVIRONMENT = { LANG: 'en_US.UTF-8', PYTHONHASHSEED: '0', MPLBACKEND: 'agg' };

type Files = FrameSetup & Pick<PythonSetup, 'library'> & Partial<PythonSetup>;

interface Booted {
  pyodide: PyodideAPI;
  /** The static data as it was before any code ran. */
  blankData: Int32Array;
}

/** Starts Pyodide from bytes, since the sandbox has no network. Without a snapshot it gets ready to make one. */
export async function boot({ wasm, library, snapshot }: Files): Promise<Booted> {
  let blankData: Int32Array = new Int32Array();
  const { fetch } = globalThis;
  // Pyodide has no options for these two, and asks for nothing else.
  globalThis.fetch = () => Promise.resolve(new Response(library));
  WebAssembly.instantiateStreaming = async (_response, imports = {}) => {
    const instance = await instantiate(wasm, imports);
    blankData = staticDataOf(instance);
    return { module: wasm, instance };
  };

  // A finalizer would free an object of one run in the heap of the next.
  globalThis.FinalizationRegistry = class extends FinalizationRegistry<unknown> {
    override register(): void {}
  } as FinalizationRegistryConstructor;

  const pyodide = await loadPyodide({
    indexURL: 'sandbox://python/',
    packageBaseUrl: 'sandbox://python/',
    lockFileContents: JSON.stringify({ info, packages: {} }),
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      acceptSnapshots(module as unknown as Internals['_module'], blankData);
      return module;
    },
    jsglobals: {},
    env: ENVIRONMENT,
    stdin: () => null,
    ...(snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true }),
  });
  globalThis.fetch = fetch;
  return { pyodide, blankData };
}

function staticDataOf({ exports }: WebAssembly.Instance): Int32Array {
  const end = (exports.__stack_low as WebAssembly.Global).value as number;
  return new Int32Array((exports.memory as WebAssembly.Memory).buffer.slice(0, end));
}

/** Emscripten calls the local zone "UTC-0000", which `%Z` would print. */
async function instantiate(
  wasm: WebAssembly.Module,
  imports: WebAssembly.Imports,
): Promise<WebAssembly.Instance> {
  const env = imports.env as { _tzset_js: (offset: number, daylight: number, ...names: number[]) => void };
  const describeZone = env._tzset_js;
  const describeAsUtc: typeof describeZone = (offset, daylight, ...names) => {
    describeZone(offset, daylight, ...names);
    const heap = new Uint8Array((instance.exports.memory as WebAssembly.Memory).buffer);
    for (const address of names) heap[address + 'UTC'.length] = 0;
  };
  env._tzset_js = Object.assign(describeAsUtc, describeZone);
  const instance = await WebAssembly.instantiate(wasm, imports);
  return instance;
}
