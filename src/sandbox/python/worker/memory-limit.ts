import type { FileNode, Internals } from './internals.ts';

const PAGE_BYTES = 65_536;
const NO_SPACE_LEFT = 51;
/** A heap never shrinks. Past this share of the limit, what runs have added to it is worth a new worker. */
const MAX_KEPT_GROWTH = 1 / 4;

/** Holds the heap and the tool's files, which live outside the heap, to one limit. */
export class MemoryLimit {
  /** The last request for memory was refused. */
  isExhausted = false;
  readonly #pyodide: Internals;
  readonly #limitBytes: number;
  #charged = new WeakMap<FileNode, number>();
  #fileBytes = 0;
  #firstHeapBytes: number | undefined;
  /** What earlier runs added to the heap. It must not take room from this run's files. */
  #inheritedBytes = 0;

  constructor(pyodide: Internals, limitBytes: number) {
    this.#pyodide = pyodide;
    this.#limitBytes = limitBytes;
    this.#limitHeap();
    this.#limitFiles();
  }

  get hasGrownMuch(): boolean {
    return this.#heapBytes - (this.#firstHeapBytes ?? 0) > this.#limitBytes * MAX_KEPT_GROWTH;
  }

  /** The files of the run before are gone by now. */
  startRun(): void {
    this.#firstHeapBytes ??= this.#heapBytes;
    this.#inheritedBytes = this.#heapBytes - this.#firstHeapBytes;
    this.#charged = new WeakMap();
    this.#fileBytes = 0;
    this.isExhausted = false;
  }

  get #heapBytes(): number {
    return this.#pyodide._module.HEAPU8.length;
  }

  #fits(moreBytes: number): boolean {
    this.isExhausted = this.#heapBytes + this.#fileBytes + moreBytes > this.#limitBytes;
    return !this.isExhausted;
  }

  /** Pyodide makes its own memory, so there is no maximum to set. */
  #limitHeap(): void {
    const fits = this.#fits.bind(this);
    const { grow } = WebAssembly.Memory.prototype as {
      grow: (this: WebAssembly.Memory, pages: number) => number;
    };
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (!fits(pages * PAGE_BYTES)) throw new RangeError('Memory limit');
      return grow.call(this, pages);
    };
  }

  #limitFiles(): void {
    const files = this.#pyodide.FS;
    const { write, doTruncate, destroyNode } = files;
    files.write = (stream, data, offset, length, position, canOwn) => {
      const { node } = stream;
      // Devices such as stdout hold nothing.
      if (node.usedBytes !== undefined)
        this.#charge(node, Math.max(node.usedBytes, (position ?? stream.position) + length));
      return write(stream, data, offset, length, position, canOwn);
    };
    files.doTruncate = (stream, node, length) => {
      this.#charge(node, Math.max(0, length));
      doTruncate(stream, node, length);
    };
    files.destroyNode = (node) => {
      this.#charge(node, 0);
      destroyNode(node);
    };
  }

  #charge(node: FileNode, size: number): void {
    const growth = size - (this.#charged.get(node) ?? 0);
    if (growth > 0 && !this.#fits(growth - this.#inheritedBytes))
      throw new this.#pyodide.FS.ErrnoError(NO_SPACE_LEFT);
    this.#charged.set(node, size);
    this.#fileBytes += growth;
  }
}
