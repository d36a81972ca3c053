import type { Internals } from './internals.ts';

/** Each callback that C code is given takes a place in the function table, and none is given back. */
const MAX_NEW_FUNCTIONS = 1000;

/** A copy of all that the interpreter holds, which can be put back in place. */
export class SavedHeap {
  readonly #module: Internals['_module'];
  readonly #parts: { start: number; bytes: Uint8Array }[];
  readonly #end: number;
  readonly #references: unknown[] = [];
  readonly #referencesByValue: Map<unknown, number>;
  readonly #libraries: number;
  readonly #functions: number;

  /** No Python may be running, here or in `restore`. */
  constructor({ _module: module }: Internals) {
    this.#module = module;
    this.#end = module._sbrk(0) >>> 0;
    // The stack is a third of the heap, and holds nothing between calls.
    const ranges = [
      [0, module._emscripten_stack_get_end()],
      [module._emscripten_stack_get_base(), this.#end],
    ] as const;
    this.#parts = ranges.map(([start, end]) => ({ start, bytes: module.HEAPU8.slice(start, end) }));
    this.#referencesByValue = new Map(this.#liveReferencesByValue);
    this.#libraries = this.#libraryCount;
    this.#functions = module.wasmTable.length;
    try {
      for (;;) this.#references.push(module.__hiwire_get(this.#references.length));
    } catch {
      // That was the end of the table.
    }
  }

  /** A library that was loaded since has its data in the heap, and would lose it. */
  get canRestore(): boolean {
    return (
      this.#libraryCount === this.#libraries &&
      this.#module.wasmTable.length <= this.#functions + MAX_NEW_FUNCTIONS
    );
  }

  restore(): void {
    const { HEAPU8: heap, __hiwire_set: setReference } = this.#module;
    heap.fill(0, this.#end);
    for (const { start, bytes } of this.#parts) heap.set(bytes, start);
    this.#references.forEach((value, index) => setReference(index, value));
    const byValue = this.#liveReferencesByValue;
    byValue.clear();
    for (const [value, reference] of this.#referencesByValue) byValue.set(value, reference);
  }

  get #liveReferencesByValue(): Map<unknown, number> {
    const { HEAPU8: heap, __deduplicate_map: address, _hiwire_get: get } = this.#module;
    return get(new DataView(heap.buffer).getInt32(address, true)) as Map<unknown, number>;
  }

  get #libraryCount(): number {
    return Object.keys(this.#module.LDSO.loadedLibsByName).length;
  }
}
