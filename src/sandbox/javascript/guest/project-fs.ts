import type { memfs } from 'memfs';
import { PROJECT_FOLDER, folderOf } from '../../../schema/paths.ts';
import type { FilesForFs } from '../files-for-fs.ts';

export interface Memfs {
  memfs: typeof memfs;
}

type Method = (...values: unknown[]) => unknown;

/** `node:fs`, in memory. It is filled when a run first uses it, so a snapshot that holds it has no tool's files. */
export function projectFs(library: Memfs, files: FilesForFs): { promises: object } {
  const { fs, vol } = library.memfs({ [PROJECT_FOLDER]: null, '/tmp': null }, PROJECT_FOLDER);
  let isFilled = false;
  function fill(): void {
    isFilled = true;
    for (const path of files.paths()) {
      const { buffer, byteOffset, length } = files.read(path);
      vol.mkdirSync(folderOf(path), { recursive: true });
      vol.writeFileSync(path, Buffer.from(buffer, byteOffset, length));
    }
  }

  function filling(owner: object): object {
    // Names in capitals are classes.
    const methods = Object.entries(owner).filter(
      (entry): entry is [string, Method] => typeof entry[1] === 'function' && /^[a-z]/.test(entry[0]),
    );
    const wrapped = methods.map(([name, method]) => {
      const wrapper: Method = (...values) => {
        if (!isFilled) fill();
        // memfs passes over an encoding that a stream is given as text.
        if (name.endsWith('Stream') && typeof values[1] === 'string') values[1] = { encoding: values[1] };
        return method.apply(owner, values);
      };
      return [name, Object.assign(wrapper, method)] as const;
    });
    return { ...owner, ...Object.fromEntries(wrapped) };
  }
  return { ...filling(fs), promises: filling(fs.promises) };
}
