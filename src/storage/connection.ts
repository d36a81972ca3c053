import type { IDBPObjectStore, IDBPTransaction, StoreNames } from 'idb';
import type { Database, Tables } from './database.ts';
import type { Summary } from './records.ts';

export type TableName = StoreNames<Tables>;
export type Writing<Names extends TableName[] = TableName[]> = IDBPTransaction<Tables, Names, 'readwrite'>;

export interface Change {
  /** The tables that the write had open. */
  tables: TableName[];
  written: Summary[];
  deleted: string[];
  /** The files that it wrote or deleted. Absent if any may have changed. */
  paths?: string[];
  /** The collection that made the write, which needs no news of it. */
  origin?: string;
  isFromOtherTab?: boolean;
}

export type Work<Result> = (transaction: Writing, change: Change) => Promise<Result>;

export interface WriteOptions {
  /** Nothing of the person's is lost if the tab closes before the write ends. */
  mayBeDropped?: boolean;
}

export interface Queue {
  write<Value>(work: () => Promise<Value>, options?: WriteOptions): Promise<Value>;
}

/** A record that is not what its table should hold. It stays stored until the person deletes it. */
export interface Damage {
  table: TableName;
  key: IDBValidKey;
  record: unknown;
}

/** The open database. Each write is one transaction, and every tab hears of it once it is committed. */
export class Connection {
  onDamage: ((damage: Damage) => void) | undefined;
  readonly #database: Database;
  readonly #queue: Queue;
  readonly #channel: BroadcastChannel | undefined;
  readonly #listeners = new Set<(change: Change) => void>();
  readonly #deletedHere = new Set<string>();

  constructor(database: Database, queue: Queue, channel?: BroadcastChannel) {
    this.#queue = queue;
    this.#database = database;
    this.#channel = channel;
    channel?.addEventListener(
      'message',
      ({ data }: MessageEvent<Change>) => void this.#hear({ ...data, isFromOtherTab: true }),
    );
  }

  get tables(): TableName[] {
    return [...this.#database.objectStoreNames];
  }

  close(): void {
    this.#database.close();
    this.#channel?.close();
  }

  /** Gives the function that stops listening. */
  onChange(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** One table, in a transaction of its own. */
  read<Name extends TableName>(table: Name): IDBPObjectStore<Tables, Name[], Name> {
    return this.readTogether([table]).objectStore(table);
  }

  readTogether<Name extends TableName>(tables: Name[]): IDBPTransaction<Tables, Name[]> {
    const transaction = this.#begin(tables, 'readonly');
    // If the browser aborts it, its requests fail too, and those are awaited.
    transaction.done.catch(() => undefined);
    return transaction;
  }

  /** Leaves out, and reports, those of the records just read from `table` that are damaged. */
  valid<Item>(table: TableName, records: (Item | undefined)[], isValid: (record: Item) => boolean): Item[] {
    return records.filter((record): record is Item => {
      if (record === undefined) return false;
      if (isValid(record)) return true;
      this.onDamage?.({ table, key: this.#keyOf(table, record), record });
      return false;
    });
  }

  write<Result>(tables: TableName[], work: Work<Result>, options?: WriteOptions): Promise<Result> {
    return this.#queue.write(() => this.transact(tables, work), options);
  }

  /** For work that has its turn in the queue already. */
  async transact<Result>(tables: TableName[], work: Work<Result>, origin?: string): Promise<Result> {
    const transaction = this.#begin(tables, 'readwrite');
    const change: Change = { tables, written: [], deleted: [], paths: [], origin };
    const working = work(transaction, change).catch((error: unknown) => {
      // Our own exception would otherwise commit the writes made before it.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [result] = await Promise.all([working, transaction.done]);
    for (const id of change.deleted) this.#deletedHere.add(id);
    this.#channel?.postMessage(change);
    this.#notify(change);
    return result;
  }

  #begin<Name extends TableName, Mode extends IDBTransactionMode>(
    tables: Name[],
    mode: Mode,
  ): IDBPTransaction<Tables, Name[], Mode> {
    try {
      return this.#database.transaction(tables, mode);
    } catch (cause) {
      if ((cause as Error).name !== 'InvalidStateError') throw cause;
      throw new Error("The browser's storage has been closed.", { cause });
    }
  }

  #keyOf(table: TableName, record: unknown): IDBValidKey {
    const { keyPath } = this.read(table);
    const field = (name: string): IDBValidKey => (record as Record<string, IDBValidKey>)[name] ?? '';
    return Array.isArray(keyPath) ? keyPath.map(field) : field(keyPath ?? '');
  }

  /** News of another tab's write can come after this tab has deleted the tool, which must not then be listed again. */
  async #hear(change: Change): Promise<void> {
    if (!change.written.some(({ id }) => this.#deletedHere.has(id))) return this.#notify(change);
    // Later news may overtake this read, so it passes on what is stored now.
    const summaries = this.read('summaries');
    const stored = await Promise.all(change.written.map(({ id }) => summaries.get(id)));
    this.#notify({ ...change, written: stored.filter((summary) => summary !== undefined) });
  }

  #notify(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}

/** For a request that is not awaited, so that many can be under way. Its failure aborts the transaction, which is. */
export function inBulk(request: Promise<unknown>): void {
  request.catch(() => undefined);
}
