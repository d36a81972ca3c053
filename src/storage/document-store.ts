import { sameJson, withoutUndefined } from '../schema/json.ts';
import type { Connection, Writing } from './connection.ts';
import { newId } from './records.ts';
import type { Saved, Table } from './table.ts';
import type { Revision, StoredDocument } from './types.ts';

export const DOCUMENT_TABLES = ['chats', 'procedures', 'suites', 'evaluations'] as const;
export type DocumentTable = (typeof DOCUMENT_TABLES)[number];

export interface Documents<Item> extends Table<Item> {
  /** Names this tab in the revisions that it writes. */
  writer: string;
}

/**
 * A table whose records are read and written whole. Another tab's edits that a write would overwrite are kept as a
 * copy. A backup can bring in anything, so a record is read only if `isValid`. The others stay stored.
 */
export function documentTable<Item extends StoredDocument>(
  connection: Connection,
  name: DocumentTable,
  isValid: (stored: StoredDocument) => stored is Item,
): Documents<Item> {
  const writer = newId();
  return {
    name,
    writer,
    writesTo: [name],
    keyOf: ({ id }) => id,
    read: async () => connection.valid(name, await connection.read(name).getAll(), isValid) as Item[],
    async save(transaction, { key, patch }) {
      if (!patch) {
        await transaction.objectStore(name).delete(key);
        return { outcome: 'saved', stored: undefined };
      }
      return saveAs(writer, transaction, name, withoutUndefined(patch) as Item);
    },
  };
}

export async function saveAs<Item extends StoredDocument>(
  writer: string,
  transaction: Writing,
  table: DocumentTable,
  edited: Item,
): Promise<Saved<Item>> {
  const { revision: from } = edited;
  const revision = { id: newId(), writer, base: from?.writer === writer ? from.base : from?.id };
  const stored = { ...edited, revision };
  return { outcome: (await putKeepingOthers(transaction, table, stored)) ? 'kept-both' : 'saved', stored };
}

async function putKeepingOthers(
  transaction: Writing,
  table: DocumentTable,
  item: StoredDocument,
): Promise<boolean> {
  const store = transaction.objectStore(table);
  const old = await store.get(item.id);
  await store.put(item);
  if (!old?.revision || buildsOn(item, old.revision) || sameContent(item, old)) return false;

  // A tab that goes on writing, as while a model answers, renews its copy and makes no more.
  const id = [old.id, old.revision.writer, old.revision.base].join('_');
  const copy = { ...old, id, ...(old.name !== undefined && { name: `${old.name} (other tab)`.trim() }) };
  await putKeepingOthers(transaction, table, copy);
  return true;
}

function buildsOn({ revision }: StoredDocument, old: Revision): boolean {
  return revision?.base === old.id || (revision?.writer === old.writer && revision.base === old.base);
}

function sameContent(first: StoredDocument, second: StoredDocument): boolean {
  return sameJson({ ...first, revision: undefined }, { ...second, revision: undefined });
}
