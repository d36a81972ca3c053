import { PROJECT_FOLDER } from '../../schema/paths.ts';
import { bytesOfFile } from '../../tool/files.ts';
import type { Files } from '../../tool/types.ts';

/** What `fs` holds at the start of a run, by absolute path. */
export interface FilesForFs {
  paths: () => string[];
  read: (path: string) => Uint8Array;
}

export function filesForFs(ofProject: Files, ofPackages: Files): FilesForFs {
  const start = `${PROJECT_FOLDER}/`;
  return {
    paths: () => [...Object.keys(ofProject).map((path) => start + path), ...Object.keys(ofPackages)],
    read: (path) =>
      bytesOfFile((path.startsWith(start) ? ofProject[path.slice(start.length)] : ofPackages[path]) ?? ''),
  };
}
