import type { Internals } from '../worker/internals.ts';

/** In dlmalloc's layout, a chunk's second word holds its size and flags. */
const IN_USE = 2;
const FLAGS = 7;
/** A free chunk begins with the links of its list or tree. */
const LINK_BYTES = 32;

/** Zeroes what Python has freed, which would otherwise be downloaded. */
export function clearFreeMemory(module: Internals['_module']): void {
  const heap = new DataView(module.HEAPU8.buffer);
  const end = module._sbrk(0);
  let chunk = module._emscripten_stack_get_base();
  while (chunk < end) {
    const head = heap.getUint32(chunk + 4, true);
    const size = head & ~FLAGS;
    if (size === 0) break;
    if (!(head & IN_USE)) module.HEAPU8.fill(0, chunk + LINK_BYTES, chunk + size);
    chunk += size;
  }
  if (chunk !== end) throw new Error(`Pyodide's heap is not laid out as expected: ${chunk} is not ${end}.`);
}
