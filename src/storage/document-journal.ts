// A reload drops the writes that are under way, so a document's edit also waits in sessionStorage. That is the tab's
// own, so no other tab replays an edit that is still being made.
import type { Connection } from './connection.ts';
import { DOCUMENT_TABLES, saveAs, type Documents, type DocumentTable } from './document-store.ts';
import { newId } from './records.ts';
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

/** Saves what this tab left before it was reloaded, as the writer that it then was. True if a copy had to be made. */
export async function replayDocuments(connection: Connection): Promise<boolean> {
  const outcomes = await Promise.all(entries().map(([name, json]) => replay(connection, name, json)));
  return outcomes.includes('kept-both');
}

async function replay(connection: Connection, name: string, json: string): Promise<string> {
  sessionStorage.removeItem(name);
  if (!fits(jsonText(entryShape))(json)) return 'damaged';
  const { table, writer, document } = JSON.parse(json) as Entry;
  // If this write fails, a later try comes after other edits. As a stranger's, it neither replaces them nor is replaced.
  const stranger = newId();
  sessionStorage.setItem(PREFIX + stranger, JSON.stringify({ table, writer: stranger, document }));
  const { outcome } = await connection.write([table], (transaction) =>
    saveAs(writer, transaction, table, document),
  );
  sessionStorage.removeItem(PREFIX + stranger);
  return outcome;
}

export function forgetDocuments(): void {
  for (const [name] of entries()) sessionStorage.removeItem(name);
}

function entries(): [string, string][] {
  try {
    return Object.entries<string>(sessionStorage).filter(([name]) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}
