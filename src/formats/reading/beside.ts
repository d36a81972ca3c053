import { pathBeside } from '../../schema/paths.ts';
import { readFileText } from '../../text/decode.ts';
import { MAX_FILE_BYTES } from '../../tool/limits.ts';
import type { ReadServices } from '../types.ts';

/** For files that came together: gives each the services with which it finds the others. */
export function servicesAmong(files: File[], services: ReadServices): (file: File) => ReadServices {
  const byPath = new Map(files.map((file) => [file.name, file]));
  return (file) => ({
    ...services,
    async fileBeside(name) {
      const found = byPath.get(pathBeside(file.name, name));
      return found && textOfFile(found);
    },
  });
}

/** A file that cannot be read counts as missing, which the tool that needs it then says. */
export async function textOfFile(file: File): Promise<string | undefined> {
  const text = await readFileText(file, MAX_FILE_BYTES);
  return text.ok ? text.value : undefined;
}
