import type { PyodideAPI } from 'pyodide';

interface FileNode {
  usedBytes: number;
}

interface Stream {
  node: FileNode;
  position: number;
}

/** The parts of Emscripten's file system that change how much a file holds. */
interface FileSystem {
  ErrnoError: new (code: number) => Error;
  write: (
    stream: Stream,
    data: unknown,
    offset: number,
    length: number,
    position?: number,
    canOwn?: boolean,
  ) => number;
  doTruncate: (stream: Stream | null, node: FileNode, length: number) => void;
  destroyNode: (node: FileNode) => void;
}

const PAGE_BYTES = 65_536;
const NO_SPACE_LEFT = 51;

/** Holds the heap and the tool's files, which live outside the heap, to one limit. Gives whether it was just hit. */
export function limitMemory(pyodide: PyodideAPI, limitBytes: number): () => boolean {
  const files = pyodide.FS as unknown as FileSystem;
  const heap = (pyodide as unknown as { _module: { HEAPU8: Uint8Array } })._module;
  const charged = new WeakMap<FileNode, number>();
  let fileBytes = 0;
  let isExhausted = false;

  function fits(moreBytes: number): boolean {
    isExhausted = heap.HEAPU8.length + fileBytes + moreBytes > limitBytes;
    return !isExhausted;
  }

  function charge(node: FileNode, size: number): void {
    const growth = size - (charged.get(node) ?? 0);
    if (growth > 0 && !fits(growth)) throw new files.ErrnoError(NO_SPACE_LEFT);
    charged.set(node, size);
    fileBytes += growth;
  }

  // Pyodide makes its own memory, so there is no maximum to set.
  const { grow } = WebAssembly.Memory.prototype as {
    grow: (this: WebAssembly.Memory, pages: number) => number;
  };
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (!fits(pages * PAGE_BYTES)) throw new RangeError('Memory limit');
    return grow.call(this, pages);
  };

  const { write, doTruncate, destroyNode } = files;
  files.write = (stream, data, offset, length, position, canOwn) => {
    const { node } = stream;
    // Devices such as stdout hold nothing.
    if ('usedBytes' in node) charge(node, Math.max(node.usedBytes, (position ?? stream.position) + length));
    return write(stream, data, offset, length, position, canOwn);
  };
  files.doTruncate = (stream, node, length) => {
    charge(node, Math.max(0, length));
    doTruncate(stream, node, length);
  };
  files.destroyNode = (node) => {
    charge(node, 0);
    destroyNode(node);
  };
  return () => isExhausted;
}
