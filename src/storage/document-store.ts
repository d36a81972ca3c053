import type { Connection } from './connection.ts';

export const DOCUMENT_TABLES = ['chats', 'procedures', 'suites', 'evaluations'] as const;
export type DocumentTable = (typeof DOCUMENT_TABLES)[number];

/** Plain JSON, so that a backup can hold it. */
export interface StoredDocument {
  id: string;
}

/** A table whose records are read and written whole. */
export class DocumentStore<Item extends StoredDocument> {
  readonly table: DocumentTable;
  readonly #connection: Connection;
  readonly #isWhole: (stored: StoredDocument) => stored is Item;

  /** A backup can bring in anything, so a record is read only if `isWhole`. The others stay stored. */
  constructor(
    connection: Connection,
    table: DocumentTable,
    isWhole: (stored: StoredDocument) => stored is Item,
  ) {
    this.#connection = connection;
    this.table = table;
    this.#isWhole = isWhole;
  }

  async all(): Promise<Item[]> {
    return this.#whole(await this.#connection.read(this.table).getAll());
  }

  async get(id: string): Promise<Item | undefined> {
    return this.#whole([await this.#connection.read(this.table).get(id)])[0];
  }

  /** All or none. */
  async put(...items: Item[]): Promise<void> {
    await this.#connection.write([this.table], (transaction) =>
      Promise.all(items.map((item) => transaction.objectStore(this.table).put(item))),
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

  #whole(stored: (StoredDocument | undefined)[]): Item[] {
    return this.#connection.whole(this.table, stored, this.#isWhole) as Item[];
  }
}
