// A reload drops the writes that are under way, so a document's edit also waits in sessionStorage. That is the tab's
// own, so no other tab replays an edit that is still being made.
import type { Connection } from './connection.ts';
import { DOCUMENT_TABLES, saveAs, type Documents, type DocumentTable } from './document-store.ts';
import { fits, jsonText, object, oneOf, text } from './shape.ts';
import { SITE_NAME } from './site-name.ts';
import type { Journal, Table } from './table.ts';
import type { StoredDocument } from './types.ts';

const PREFIX = `${SITE_NAME}:unsaved-document:`;

interface Entry {
  table: DocumentTable;
  writer: string;
  document: StoredDocument;
}

const entryShape = object({ table: oneOf(...DOCUMENT_TABLES), writer: text, document: object({ id: text }) });

export function journaled<Item>(documents: Documents<Item>): Table<Item> {
  const { name: table, writer } = documents;
  const nameOf = (key: string): string => `${PREFIX}${table}:${key}`;
  const journal: Journal<Item> = {
    remember({ key, patch }) {
      try {
        // First, so that an older edit does not come back if there is no room for this one.
        sessionStorage.removeItem(nameOf(key));
        if (patch) sessionStorage.setItem(nameOf(key), JSON.stringify({ table, writer, document: patch }));
      } catch {
        // The edit is then as safe as its write.
      }
      // The tab may be closed and not reloaded, so the browser must still ask.
      return false;
    },

    forget({ key }) {
      try {
        sessionStorage.removeItem(nameOf(key));
      } catch {
        // Where sessionStorage is blocked there is nothing to remove.
      }
    },
  };
  return { ...documents, journal };
}

/** Saves what this tab left before it was reloaded, as the writer that it then was. */
export async function replayDocuments(connection: Connection): Promise<void> {
  for (const [name, json] of entries()) {
    if (fits(jsonText(entryShape))(json)) {
      const { table, writer, document } = JSON.parse(json) as Entry;
      await connection.write([table], (transaction) => saveAs(writer, transaction, table, document));
    }
    sessionStorage.removeItem(name);
  }
}

function entries(): [string, string][] {
  try {
    return Object.entries<string>(sessionStorage).filter(([name]) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}
