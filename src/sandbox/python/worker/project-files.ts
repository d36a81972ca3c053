import { folderOf } from '../../../schema/paths.ts';
import { bytesOfFile } from '../../../tool/files.ts';
import type { Files } from '../../../tool/types.ts';
import type { FileSystem } from './internals.ts';

/**
 * A tool's files in Python's working folder. Its modules are written once, before the file system is saved. Its data is
 * written for each run, since a saved file that a run opens for writing, as SQLite does, would cost the worker.
 */
export class ProjectFiles {
  readonly modulePaths: string[];
  readonly #system: FileSystem;
  readonly #root: string;
  readonly #data: [path: string, bytes: Uint8Array][] = [];

  constructor(system: FileSystem, files: Files) {
    this.#system = system;
    this.#root = system.currentPath;
    this.modulePaths = Object.keys(files).filter((path) => path.endsWith('.py'));
    for (const [path, content] of Object.entries(files)) {
      system.mkdirTree(`${this.#root}/${folderOf(path)}`);
      if (path.endsWith('.py')) system.writeFile(`${this.#root}/${path}`, bytesOfFile(content));
      else this.#data.push([path, bytesOfFile(content)]);
    }
  }

  /** Throws if they do not fit in the tool's memory. */
  writeData(): void {
    for (const [path, bytes] of this.#data) this.#system.writeFile(`${this.#root}/${path}`, bytes);
  }
}
