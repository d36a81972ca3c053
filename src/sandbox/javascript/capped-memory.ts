import { LIMIT_RANGES, MB } from '../../tool/limits.ts';

const PAGE_BYTES = 65_536;
/** The least that the QuickJS build accepts. */
const INITIAL_BYTES = 16 * MB;
const BLOCK_WORDS = 1024;

/** QuickJS's own memory limit misses most allocations, so the limit is put on its wasm memory. */
export class CappedMemory {
  readonly memory = new WebAssembly.Memory({
    initial: INITIAL_BYTES / PAGE_BYTES,
    maximum: (LIMIT_RANGES.memoryMb.max * MB) / PAGE_BYTES,
  });
  limitBytes = Infinity;
  /** The last request for more was refused. QuickJS may then have no room for an error, and throw `null`. */
  isExhausted = false;
  #snapshot: { start: number; words: Uint32Array }[] = [];

  constructor() {
    const grow = this.memory.grow.bind(this.memory);
    this.memory.grow = (pages) => {
      this.isExhausted = true;
      if (this.memory.buffer.byteLength + pages * PAGE_BYTES > this.limitBytes)
        throw new RangeError('Memory limit');
      const before = grow(pages);
      this.isExhausted = false;
      return before;
    };
  }

  /** Keeps only the blocks that hold anything, which are few. */
  takeSnapshot(): void {
    const all = new Uint32Array(this.memory.buffer);
    this.#snapshot = [];
    for (let start = 0; start < all.length; start += BLOCK_WORDS) {
      const words = all.subarray(start, start + BLOCK_WORDS);
      if (!isZero(words)) this.#snapshot.push({ start, words: words.slice() });
    }
  }

  /** False if the memory has grown, since it cannot shrink again. */
  restoreSnapshot(): boolean {
    if (this.memory.buffer.byteLength > INITIAL_BYTES) return false;
    const all = new Uint32Array(this.memory.buffer);
    new Uint8Array(this.memory.buffer).fill(0);
    for (const { start, words } of this.#snapshot) all.set(words, start);
    this.isExhausted = false;
    return true;
  }
}

function isZero(words: Uint32Array): boolean {
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return false;
  return true;
}
