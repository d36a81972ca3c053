// A directory handle over a map of texts, which notes what is opened and written.
const failure = (name) => new DOMException(name, name);

export class MemoryFolder {
  /** The paths of the files whose content was asked for, and of those that were written or removed. */
  opened = [];
  written = [];
  /** Runs when a write has its bytes and has not yet replaced the file. */
  duringWrite;
  /** Runs when a file's content is asked for. */
  duringRead;
  #files = new Map();
  #clock = 0;
  handle = this.#directory('');

  constructor(files = {}) {
    this.set(files);
  }

  /** By path. `undefined` deletes a file. */
  set(files) {
    for (const [path, content] of Object.entries(files)) {
      if (content === undefined) this.#files.delete(path);
      else this.#files.set(path, { bytes: Buffer.from(content), time: ++this.#clock });
    }
  }

  /** As a checkout does. */
  replace(files) {
    this.#files.clear();
    this.set(files);
  }

  get texts() {
    return Object.fromEntries(Array.from(this.#files, ([path, { bytes }]) => [path, bytes.toString()]));
  }

  #namesIn(prefix) {
    const inside = [...this.#files.keys()].filter((path) => path.startsWith(prefix));
    return new Set(inside.map((path) => path.slice(prefix.length).split('/')[0]));
  }

  #directory(prefix, name = 'memory') {
    const entry = (child) =>
      this.#files.has(prefix + child)
        ? this.#file(prefix + child, child)
        : this.#directory(`${prefix}${child}/`, child);
    return {
      kind: 'directory',
      name,
      values: () => Array.from(this.#namesIn(prefix), entry),
      getDirectoryHandle: async (child) => entry(child),
      getFileHandle: async (child, { create } = {}) => {
        if (!this.#files.has(prefix + child) && !create) throw failure('NotFoundError');
        if (!this.#files.has(prefix + child)) this.set({ [prefix + child]: '' });
        return entry(child);
      },
      removeEntry: async (child) => {
        if (this.#files.delete(prefix + child)) this.written.push(prefix + child);
        else if (this.#namesIn(`${prefix}${child}/`).size > 0) throw failure('InvalidModificationError');
      },
    };
  }

  #file(path, name) {
    return {
      kind: 'file',
      name,
      getFile: async () => {
        if (!this.#files.has(path)) throw failure('NotFoundError');
        const { bytes, time } = this.#files.get(path);
        const arrayBuffer = async () => {
          this.opened.push(path);
          this.duringRead?.(path);
          if (this.#files.get(path)?.time !== time) throw failure('NotReadableError');
          return Uint8Array.from(bytes).buffer;
        };
        return { size: bytes.length, lastModified: time, arrayBuffer };
      },
      createWritable: async () => {
        let pending;
        return {
          write: async (bytes) => {
            pending = bytes;
            await this.duringWrite?.(path);
          },
          abort: async () => undefined,
          close: async () => {
            this.set({ [path]: pending });
            this.written.push(path);
          },
        };
      },
    };
  }
}
