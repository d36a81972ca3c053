import { readFileText } from '../tool/file-text.ts';
import { MAX_FILE_BYTES } from '../tool/limits.ts';
import type { ReadServices } from './types.ts';

/** For files that came together: gives each the services with which it finds the others of its folder. */
export function servicesAmong(files: File[], services: ReadServices): (file: File) => ReadServices {
  const byPath = new Map(files.map((file) => [file.name, file]));
  return (file) => ({
    ...services,
    async fileBeside(name) {
      const found = byPath.get(file.name.replace(/[^/]*$/, name));
      const text = found && (await readFileText(found, MAX_FILE_BYTES));
      return text?.ok ? text.value : undefined;
    },
  });
}
