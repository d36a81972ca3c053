// As with a tool's own code, an edit of a file waits in localStorage until the database has it.
import type { Connection } from './connection.ts';
import { saveFile } from './files.ts';
import { storedFileShape } from './record-shapes.ts';
import { fits, jsonText, object, optional, text } from './shape.ts';
import type { Journal } from './table.ts';
import type { StoredFile } from './types.ts';
import { WebStorage } from './web-storage.ts';

/** A larger file would take the room that every other edit needs. */
const MAX_LENGTH = 500_000;

const storage = new WebStorage('localStorage', 'unsaved-file');
const entryShape = object({ file: storedFileShape, baseHash: optional(text) });

/** `writer` keeps two tabs' edits of one file apart. */
export function fileJournal(writer: string): Journal<StoredFile> {
  return {
    remember({ key, base, patch }) {
      const isSmall = typeof patch?.content === 'string' && patch.content.length <= MAX_LENGTH;
      const entry = isSmall ? JSON.stringify({ file: patch, baseHash: base?.hash }) : '';
      return storage.replace(`${writer}:${key}`, entry) && isSmall;
    },
    forget: ({ key }) => storage.remove(`${writer}:${key}`),
  };
}

/** Saves what closed tabs left. True if that made a copy of a file. */
export async function replayFiles(connection: Connection): Promise<boolean> {
  let madeCopy = false;
  for (const [key, json] of storage.entries()) {
    if (fits(jsonText(entryShape))(json)) {
      const { file, baseHash = '' } = JSON.parse(json) as { file: StoredFile; baseHash?: string };
      const { outcome } = await connection.write(['files'], async (transaction, change) => {
        change.paths = undefined;
        // Its writer may be open, and have saved it or a later edit meanwhile.
        if (storage.get(key) !== json) return { outcome: 'saved' };
        return saveFile(transaction, { key: file.path, base: { hash: baseHash }, patch: file });
      });
      madeCopy ||= outcome === 'kept-both';
    }
    if (storage.get(key) === json) storage.remove(key);
  }
  return madeCopy;
}
