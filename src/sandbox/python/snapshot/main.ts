// Runs at build time, in a context that passes for a worker. See src/node/build/python-snapshot/.
import { useUtc } from '../../utc.ts';
import { boot } from '../worker/boot.ts';
import { internalsOf } from '../worker/internals.ts';
import { packSnapshot } from '../worker/snapshot.ts';
import { clearFreeMemory } from './free-memory.ts';
import { importGuest } from './import-guest.ts';

export async function makeSnapshot(wasmBytes: BufferSource, library: Blob): Promise<Uint8Array> {
  useUtc();
  // With no real clock or entropy, the same sources give the same bytes. Each run seeds its own generators.
  Date.now = performance.now = () => 0;
  Object.assign(crypto, { getRandomValues: (view: Uint8Array) => view.fill(0) });
  assumeJspi();

  const { pyodide, blankData } = await boot({ wasm: await WebAssembly.compile(wasmBytes), library });
  importGuest(pyodide);
  clearFreeMemory(internalsOf(pyodide)._module);
  return packSnapshot(pyodide, blankData);
}

/**
 * Pyodide asks once whether there is JSPI, and if not puts a stub in the heap for `run_sync`. The real one suits every
 * browser, since the guest asks `can_run_sync` first. That is the only inline script that answers with a boolean.
 */
function assumeJspi(): void {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = ((wasm: WebAssembly.Module, imports?: WebAssembly.Imports) => {
    const env = imports?.env as { emscripten_asm_const_int: (...values: number[]) => unknown } | undefined;
    if (env) {
      const runScript = env.emscripten_asm_const_int;
      env.emscripten_asm_const_int = Object.assign((...values: number[]) => {
        const answer = runScript(...values);
        return answer === false || answer;
      }, runScript);
    }
    return instantiate(wasm, imports);
  }) as typeof instantiate;
}
