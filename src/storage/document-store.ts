import { sameJson } from '../schema/json.ts';
import type { Connection, Writing } from './connection.ts';
import { newId } from './records.ts';

export const DOCUMENT_TABLES = ['chats', 'procedures', 'suites', 'evaluations'] as const;
export type DocumentTable = (typeof DOCUMENT_TABLES)[number];

/** Identifies one state of a document. States with the same `writer` and `base` each build on the one before. */
interface Revision {
  id: string;
  writer: string;
  /** The id of someone else's state from which the writer started. */
  base?: string;
}

/** Plain JSON, so that a backup can hold it. */
export interface StoredDocument {
  id: string;
  name?: string;
  /** An edit keeps that of the state which it was made from, until it is stored. */
  revision?: Revision;
}

/** A table whose records are read and written whole. */
export class DocumentStore<Item extends StoredDocument> {
  readonly table: DocumentTable;
  readonly #writer = newId();
  readonly #connection: Connection;
  readonly #isValid: (stored: StoredDocument) => stored is Item;

  /** A backup can bring in anything, so a record is read only if `isValid`. The others stay stored. */
  constructor(
    connection: Connection,
    table: DocumentTable,
    isValid: (stored: StoredDocument) => stored is Item,
  ) {
    this.#connection = connection;
    this.table = table;
    this.#isValid = isValid;
  }

  async all(): Promise<Item[]> {
    const stored = await this.#connection.read(this.table).getAll();
    return this.#connection.valid(this.table, stored, this.#isValid) as Item[];
  }

  /** Another tab's edits that this one would overwrite are kept as a copy. True if there were any. */
  put(edited: Item): Promise<boolean> {
    const { revision: from } = edited;
    const base = from?.writer === this.#writer ? from.base : from?.id;
    const revision = { id: newId(), writer: this.#writer, base };
    return this.#connection.write([this.table], (transaction) =>
      putKeepingOthers(transaction, this.table, { ...edited, revision }),
    );
  }

  async delete(...ids: string[]): Promise<void> {
    await this.#connection.write([this.table], (transaction) =>
      Promise.all(ids.map((id) => transaction.objectStore(this.table).delete(id))),
    );
  }

  /** Hears of writes by any tab. Gives the function that stops listening. */
  onChange(listener: () => void): () => void {
    return this.#connection.onChange(({ tables }) => tables.includes(this.table) && listener());
  }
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
