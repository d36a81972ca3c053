// Pyodide's own snapshot is a header and the whole memory. This one leaves out the stack and the unused heap.
import type { PyodideAPI } from 'pyodide';
import { internalsOf, type Internals } from './internals.ts';

export function takeSnapshot(pyodide: PyodideAPI): Blob {
  const whole = pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>;
  const module = internalsOf(pyodide)._module;
  const memory = whole.subarray(headerLength(whole));
  return new Blob([
    whole.subarray(0, headerLength(whole) + module._emscripten_stack_get_end()),
    memory.subarray(module._emscripten_stack_get_base(), module._sbrk(0)),
  ]);
}

/** Teaches a module that has not started yet to restore what `takeSnapshot` gives. */
export function acceptSnapshots(module: Internals['_module']): void {
  const { restoreSnapshot } = module.API;
  module.API.restoreSnapshot = (snapshot) => {
    const heapStart = headerLength(snapshot) + module._emscripten_stack_get_end();
    module.HEAPU8.set(snapshot.subarray(heapStart), module._emscripten_stack_get_base());
    return restoreSnapshot(snapshot.subarray(0, heapStart));
  };
}

function headerLength({ buffer, byteOffset }: Uint8Array): number {
  return new DataView(buffer, byteOffset).getUint32(4, true);
}
