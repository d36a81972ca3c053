import type { IDBPTransaction } from 'idb';
import type { Draft } from '../tool/draft.ts';
import { freeName } from '../tool/name.ts';
import type { Database, Tables } from './database.ts';
import { newId, newRecord, noGrants, sameStamp, summaryOf } from './records.ts';
import type { Provenance, Stamp, StoredTool, Summary } from './records.ts';

type Transaction = IDBPTransaction<Tables, ['tools', 'summaries', 'facts'], 'readwrite'>;

export type OnClash = 'replace' | 'keep-both' | 'skip';

export interface Addition {
  draft: Draft;
  provenance: Provenance;
  /** What to do if a tool has this name already. */
  onClash: OnClash;
}

export interface Edit {
  id: string;
  draft: Draft;
  /** The stored state that the writer started from. */
  base: Stamp;
  stamp: Stamp;
}

/** `name-taken`: the rest was saved, under the name that the tool had before. */
export type EditResult =
  { status: 'saved' | 'name-taken' | 'conflict'; stored: StoredTool } | { status: 'deleted' };

export interface Change {
  written: Summary[];
  deleted: string[];
}

/** Reads and writes tools, each call in one transaction, and tells every tab what changed. */
export class ToolStore {
  readonly #database: Database;
  readonly #channel: BroadcastChannel | undefined;
  readonly #listeners: ((change: Change) => void)[] = [];

  constructor(database: Database, channel?: BroadcastChannel) {
    this.#database = database;
    this.#channel = channel;
    channel?.addEventListener('message', ({ data }: MessageEvent<Change>) => this.#notify(data));
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  summaries(): Promise<Summary[]> {
    return this.#database.getAll('summaries');
  }

  get(id: string): Promise<StoredTool | undefined> {
    return this.#database.get('tools', id);
  }

  /** In order of name. With no ids, all of them. */
  async getMany(ids?: string[]): Promise<StoredTool[]> {
    const { store } = this.#database.transaction('tools');
    const found = ids ? await Promise.all(ids.map((id) => store.get(id))) : await store.getAll();
    return found
      .filter((record) => record !== undefined)
      .sort((a, b) => (a.draft.tool.name < b.draft.tool.name ? -1 : 1));
  }

  /** All or none. Gives what was written, which leaves out what was skipped. */
  add(additions: Addition[]): Promise<StoredTool[]> {
    return this.#write(async (transaction, change) => {
      const ids = new Map(
        (await transaction.objectStore('summaries').getAll()).map(({ name, id }) => [name, id]),
      );
      const records: StoredTool[] = [];
      for (const { draft, provenance, onClash } of additions) {
        const clashing = ids.get(draft.tool.name);
        if (clashing !== undefined && onClash === 'skip') continue;
        const old =
          clashing !== undefined &&
          onClash === 'replace' &&
          (await transaction.objectStore('tools').get(clashing));
        const name = old ? draft.tool.name : freeName(draft.tool.name, (candidate) => ids.has(candidate));
        const record = old ? replaced(old, draft, provenance) : newRecord(named(draft, name), provenance);
        ids.set(name, record.id);
        put(transaction, record, change);
        records.push(record);
      }
      return records;
    });
  }

  /** Adds the first example, once in the life of a workspace, however many tabs ask. */
  async seed(loadDraft: () => Promise<Draft>): Promise<void> {
    if (await this.#database.get('facts', 'seeded')) return;
    const record = newRecord(await loadDraft(), { kind: 'example' });
    await this.#write(async (transaction, change) => {
      const isEmpty = (await transaction.objectStore('summaries').count()) === 0;
      await transaction.objectStore('facts').put(true, 'seeded');
      if (isEmpty) put(transaction, record, change);
    });
  }

  /** Saves an edit unless someone else has written since its base. Saving the same edit twice does no harm. */
  saveEdit({ id, draft, base, stamp }: Edit): Promise<EditResult> {
    return this.#write(async (transaction, change) => {
      const old = await transaction.objectStore('tools').get(id);
      if (!old) return { status: 'deleted' };
      const isOwn = old.stamp.writer === stamp.writer;
      if (isOwn && old.stamp.edit >= stamp.edit) return { status: 'saved', stored: old };
      if (!isOwn && !sameStamp(old.stamp, base)) return { status: 'conflict', stored: old };

      const holder = await transaction.objectStore('summaries').index('name').getKey(draft.tool.name);
      const isTaken = holder !== undefined && holder !== id;
      const saved = isTaken ? withNameUnfinished(draft, old.draft.tool.name) : draft;
      const stored = { ...old, draft: saved, stamp, updatedAt: Date.now() };
      put(transaction, stored, change);
      return { status: isTaken ? 'name-taken' : 'saved', stored };
    });
  }

  delete(ids: string[]): Promise<void> {
    return this.#write(async (transaction, change) => {
      change.deleted = ids;
      await Promise.all(
        ids.flatMap((id) => [
          transaction.objectStore('tools').delete(id),
          transaction.objectStore('summaries').delete(id),
        ]),
      );
    });
  }

  async #write<Result>(work: (transaction: Transaction, change: Change) => Promise<Result>): Promise<Result> {
    const transaction: Transaction = this.#database.transaction(['tools', 'summaries', 'facts'], 'readwrite');
    const change: Change = { written: [], deleted: [] };
    const working = work(transaction, change).catch((error: unknown) => {
      // Our own exception would otherwise commit the writes made before it.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [result] = await Promise.all([working, transaction.done]);
    if (change.written.length + change.deleted.length > 0) {
      this.#channel?.postMessage(change);
      this.#notify(change);
    }
    return result;
  }

  #notify(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}

/** Not awaited, so that many can be under way. A failure aborts the transaction, which is. */
function put(transaction: Transaction, record: StoredTool, change: Change): void {
  const summary = summaryOf(record);
  transaction
    .objectStore('tools')
    .put(record)
    .catch(() => undefined);
  transaction
    .objectStore('summaries')
    .put(summary)
    .catch(() => undefined);
  change.written.push(summary);
}

function named(draft: Draft, name: string): Draft {
  return { ...draft, tool: { ...draft.tool, name } };
}

export function withNameUnfinished(draft: Draft, lastValidName: string): Draft {
  const unfinished = { ...draft.unfinished, name: draft.unfinished.name ?? draft.tool.name };
  return { ...named(draft, lastValidName), unfinished };
}

/** Other code from outside ends what was granted to the old code. The same code again keeps it. */
function replaced(old: StoredTool, { tool, unfinished }: Draft, provenance: Provenance): StoredTool {
  const isSameCode = (['language', 'source', 'entry'] as const).every(
    (field) => old.draft.tool[field] === tool[field],
  );
  return {
    ...old,
    ...(isSameCode ? {} : { provenance, grants: noGrants() }),
    draft: { ...old.draft, tool, unfinished },
    stamp: { writer: newId(), edit: 0 },
    updatedAt: Date.now(),
  };
}
