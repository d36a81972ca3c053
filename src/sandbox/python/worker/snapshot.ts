// Pyodide's own snapshot is a header and the whole memory. This one leaves out the stack and the unused heap, and holds
// the static data as its difference from `blankData`, which is what the wasm file brings anyway.
import type { PyodideAPI } from 'pyodide';
import { internalsOf, type Internals } from './internals.ts';

type Module = Internals['_module'];

export function packSnapshot(pyodide: PyodideAPI, blankData: Int32Array): Uint8Array {
  const module = internalsOf(pyodide)._module;
  const whole = pyodide.makeMemorySnapshot();
  const header = headerLength(whole);
  const memory = whole.subarray(header);
  wordsOf(memory)[trampolineIndex(module)] = 0;
  toggle(memory, blankData);

  const heapStart = header + module._emscripten_stack_get_end();
  const heap = memory.subarray(module._emscripten_stack_get_base(), module._sbrk(0));
  whole.set(heap, heapStart);
  return whole.subarray(0, heapStart + heap.length);
}

/** Teaches a module that has not started yet to restore what `packSnapshot` gives. */
export function acceptSnapshots(module: Module, blankData: Int32Array): void {
  const { restoreSnapshot } = module.API;
  module.API.restoreSnapshot = (snapshot) => {
    const header = headerLength(snapshot);
    const data = snapshot.subarray(header, header + module._emscripten_stack_get_end());
    toggle(data, blankData);
    const trampoline = trampolineIndex(module);
    wordsOf(data)[trampoline] = wordsOf(module.HEAPU8)[trampoline] ?? 0;
    module.HEAPU8.set(snapshot.subarray(header + data.length), module._emscripten_stack_get_base());
    return restoreSnapshot(snapshot.subarray(0, header + data.length));
  };
}

/** Python calls C functions through this pointer, which depends on the engine. JSPI cannot suspend the fallback. */
function trampolineIndex(module: Module): number {
  const offset = wordsOf(module.HEAPU8)[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4] ?? 0;
  return (module.__PyRuntime + offset) / 4;
}

/** Turns data into its difference from `blankData`, and back. */
function toggle(data: Uint8Array, blankData: Int32Array): void {
  const words = wordsOf(data);
  for (let index = 0; index < blankData.length; index++)
    words[index] = (words[index] ?? 0) ^ (blankData[index] ?? 0);
}

function wordsOf({ buffer, byteOffset, length }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length >> 2);
}

function headerLength({ buffer, byteOffset }: Uint8Array): number {
  return new DataView(buffer, byteOffset).getUint32(4, true);
}
