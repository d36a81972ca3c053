import type { FileNode, FileSystem, Stream } from './internals.ts';

/** Every change to the file system, other than through an open file, passes through one of these. */
const CHANGES = ['createNode', 'rename', 'destroyNode', 'doSetAttr', 'chdir'] as const;

/** The file system as it stood, which can be put back unless a file of that time has been written to. */
export class SavedFiles {
  readonly #files: FileSystem;
  readonly #nodes = new Map<FileNode, FileNode>();
  readonly #state: Pick<FileSystem, 'nameTable' | 'streams' | 'currentPath' | 'nextInode'>;
  #hasChanged = false;
  #isOverwritten = false;

  constructor(files: FileSystem) {
    this.#files = files;
    const { nameTable, streams, currentPath, nextInode } = files;
    this.#state = { nameTable: [...nameTable], streams: [...streams], currentPath, nextInode };
    for (const first of nameTable) {
      for (let node = first; node; node = node.name_next) this.#nodes.set(node, this.#copy(node));
    }
    this.#watch();
  }

  get canRestore(): boolean {
    const isStillOpen = (stream: Stream | null, index: number): boolean =>
      !stream || this.#files.streams[index] === stream;
    return !this.#isOverwritten && this.#state.streams.every(isStillOpen);
  }

  restore(): void {
    this.#files.streams = [...this.#state.streams];
    if (!this.#hasChanged) return;
    this.#hasChanged = false;
    const { nameTable, currentPath, nextInode } = this.#state;
    Object.assign(this.#files, { nameTable: [...nameTable], currentPath, nextInode });
    for (const [node, saved] of this.#nodes) Object.assign(node, this.#copy(saved));
  }

  /** A file's bytes are shared with the copy, so that packages do not take their room twice. */
  #copy(node: FileNode): FileNode {
    const isFolder = this.#files.isDir(node.mode) && node.contents;
    return isFolder ? { ...node, contents: { ...(node.contents as Record<string, FileNode>) } } : { ...node };
  }

  #watch(): void {
    const methods = this.#files as unknown as Record<
      (typeof CHANGES)[number],
      (...values: unknown[]) => unknown
    >;
    for (const name of CHANGES) {
      const change = methods[name];
      methods[name] = (...values) => {
        this.#hasChanged = true;
        return change(...values);
      };
    }

    const { createStream, isFile } = this.#files;
    this.#files.createStream = (...values) => {
      const stream = createStream(...values);
      this.#isOverwritten ||= stream.isWrite && this.#nodes.has(stream.node) && isFile(stream.node.mode);
      return stream;
    };
  }
}
