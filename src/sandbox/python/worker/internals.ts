// The private parts of Pyodide that the worker relies on. They are why its version is pinned.
import type { PyodideAPI } from 'pyodide';

export interface FileNode {
  mode: number;
  usedBytes?: number;
  /** A file's bytes, or a folder's entries. */
  contents?: Uint8Array | Record<string, FileNode> | null;
  /** The next node in its bucket of `nameTable`. */
  name_next?: FileNode | null;
}

export interface Stream {
  node: FileNode;
  position: number;
  isWrite: boolean;
}

export interface FileSystem {
  ErrnoError: new (code: number) => Error;
  nameTable: (FileNode | null | undefined)[];
  streams: (Stream | null)[];
  root: FileNode;
  currentPath: string;
  nextInode: number;
  mkdirTree: (path: string) => void;
  writeFile: (path: string, data: Uint8Array) => void;
  isDir: (mode: number) => boolean;
  isFile: (mode: number) => boolean;
  createStream: (stream: Stream, descriptor?: number) => Stream;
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

export interface Internals {
  FS: FileSystem;
  _api: {
    on_fatal: (error: Error) => void;
    scheduleCallback: (callback: () => unknown, delayMs: number) => void;
    loadDynlib: (path: string) => Promise<void>;
  };
  _module: {
    /** Replaced whenever the memory grows. */
    HEAPU8: Uint8Array;
    API: { restoreSnapshot: (snapshot: Uint8Array) => unknown };
    LDSO: { loadedLibsByName: object };
    wasmTable: WebAssembly.Table;
    __PyRuntime: number;
    __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
    _sbrk: (increment: 0) => number;
    _emscripten_stack_get_base: () => number;
    _emscripten_stack_get_end: () => number;
    /** The table of JavaScript values that Python holds. Reading past its end throws. */
    __hiwire_get: (index: number) => unknown;
    __hiwire_set: (index: number, value: unknown) => void;
    /** Where the heap has its reference to a map from those values back to their references. */
    __deduplicate_map: number;
    _hiwire_get: (reference: number) => unknown;
  };
}

export function internalsOf(pyodide: PyodideAPI): Internals {
  return pyodide as unknown as Internals;
}
