import { named, withNameUnfinished, type Draft } from '../tool/draft.ts';
import { freeName } from '../tool/name.ts';
import { areAlike, isSameCode } from '../tool/traits.ts';
import type { Tool } from '../tool/types.ts';
import {
  inBulk,
  type Change,
  type Connection,
  type TableName,
  type Work,
  type Writing,
} from './connection.ts';
import { historyOf, keepDraft } from './history.ts';
import { storedToolShape, summaryShape, versionShape } from './record-shapes.ts';
import { newRecord, noGrants, replaced, sameStamp, summaryOf } from './records.ts';
import type { Provenance, Stamp, StoredTool, Summary, Version } from './records.ts';
import { fits } from './shape.ts';
import type { Edit, Saved, Table } from './table.ts';

const TABLES: TableName[] = ['tools', 'summaries', 'versions', 'facts'];
const EDITED_TABLES: TableName[] = ['tools', 'summaries'];
const WRITES_IN_A_TURN = 250;

export type OnClash = 'replace' | 'keep-both' | 'skip';

export interface Addition {
  draft: Draft;
  provenance: Provenance;
  /** What to do if a tool has this name already. */
  onClash: OnClash;
}

export interface DraftEdit {
  id: string;
  draft: Draft;
  /** The stored state that the writer started from. */
  base: Stamp;
  stamp: Stamp;
}

/** Reads and writes tools and their versions, each call in one transaction. */
export class ToolStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** An edit is refused if someone else has written the draft since its base, and the person then chooses. */
  readonly table: Table<StoredTool> = {
    name: 'tools',
    writesTo: EDITED_TABLES,
    keyOf: ({ id }) => id,
    keysIn: ({ written, deleted }) => [...written.map(({ id }) => id), ...deleted],
    beneath,
    read: (ids) => this.getMany(ids),
    save: (transaction, { key, base, patch }, change) =>
      this.#save(transaction, key, base?.stamp, patch ?? {}, change),
  };

  async summaries(): Promise<Summary[]> {
    const stored = await this.#connection.read('summaries').getAll();
    const isValid = fits(summaryShape);
    if (stored.every(isValid)) return stored;
    // A summary holds nothing of its own, so a damaged one is made again from its tool.
    const tools = await this.getMany(stored.filter((summary) => !isValid(summary)).map(({ id }) => id));
    return [...stored.filter(isValid), ...tools.map(summaryOf)];
  }

  /** In order of name. With no ids, all of them. */
  async getMany(ids?: string[]): Promise<StoredTool[]> {
    const store = this.#connection.read('tools');
    const found = ids ? await Promise.all(ids.map((id) => store.get(id))) : await store.getAll();
    return this.#valid(found).sort((a, b) => (a.draft.tool.name < b.draft.tool.name ? -1 : 1));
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
          clashing !== undefined && onClash === 'replace' && (await this.#read(transaction, clashing));
        const name = old ? draft.tool.name : freeName(draft.tool.name, (candidate) => ids.has(candidate));
        const record = old ? replaced(old, draft, provenance) : newRecord(named(draft, name), provenance);
        if (old && !areAlike(old.draft.tool, draft.tool))
          await keepDraft(transaction, old.id, old.draft.tool);
        ids.set(name, record.id);
        putTool(transaction, record, change);
        records.push(record);
        // Waiting for a request gives the page a turn, and keeps the transaction open.
        if (records.length % WRITES_IN_A_TURN === 0) await transaction.objectStore('facts').count();
      }
      return records;
    });
  }

  /** Adds the first example, once in the life of a workspace, however many tabs ask. True if the workspace is new. */
  async seed(loadDraft: () => Promise<Draft>): Promise<boolean> {
    if (await this.#connection.read('facts').get('seeded')) return false;
    const record = newRecord(await loadDraft(), { kind: 'example' });
    return this.#writeRepeatable(async (transaction, change) => {
      const isEmpty = (await transaction.objectStore('summaries').count()) === 0;
      await transaction.objectStore('facts').put(true, 'seeded');
      if (isEmpty) putTool(transaction, record, change);
      return isEmpty;
    });
  }

  /** For an edit that the journal kept. Saving the same edit twice does no harm. */
  replay({ id, draft, base, stamp }: DraftEdit): Promise<Saved<StoredTool>> {
    return this.#writeRepeatable((transaction, change) =>
      this.#save(transaction, id, base, { draft, stamp }, change),
    );
  }

  /** Adds to the grants, if `seen` is still the draft's code or the published code. */
  grantHosts(id: string, seen: Tool, keys: string[]): Promise<void> {
    return this.#write(async (transaction, change) => {
      const old = await existing(transaction, id);
      if (![old.draft, old.published].some((kept) => kept && isSameCode(kept.tool, seen))) return;
      const hosts = [...new Set([...old.grants.hosts, ...keys])];
      putTool(transaction, { ...old, grants: { ...old.grants, hosts } }, change);
    });
  }

  /** Notes how the tests of `tested` did, unless the draft is another by now. */
  noteTests(id: string, tested: Tool, failedTests: number): Promise<void> {
    return this.#writeRepeatable(async (transaction, change) => {
      const old = await this.#read(transaction, id);
      if (old && old.failedTests !== failedTests && areAlike(old.draft.tool, tested, 'tested'))
        putTool(transaction, { ...old, failedTests }, change);
    });
  }

  /** Freezes `tool` as the next version, and gives its number. */
  publish(id: string, tool: Tool): Promise<number> {
    return this.#write(async (transaction, change) => {
      const old = await existing(transaction, id);
      const number = (old.published?.number ?? 0) + 1;
      await transaction.objectStore('versions').add({ toolId: id, number, tool, publishedAt: Date.now() });
      putTool(transaction, { ...old, published: { number, tool } }, change);
      return number;
    });
  }

  /** For before the draft is replaced. */
  keepDraft(id: string, tool: Tool): Promise<void> {
    return this.#write((transaction) => keepDraft(transaction, id, tool));
  }

  /** Published versions and replaced drafts, newest first. */
  async versions(id: string): Promise<Version[]> {
    const stored = await this.#connection.read('versions').getAll(historyOf(id));
    return this.#connection
      .valid('versions', stored, fits(versionShape))
      .sort((a, b) => b.publishedAt - a.publishedAt || Math.abs(b.number) - Math.abs(a.number));
  }

  async delete(ids: string[]): Promise<void> {
    await this.#write((transaction, change) => {
      change.deleted = ids;
      const [tools, summaries] = [transaction.objectStore('tools'), transaction.objectStore('summaries')];
      return Promise.all(
        ids.flatMap((id) => [
          tools.delete(id),
          summaries.delete(id),
          transaction.objectStore('versions').delete(historyOf(id)),
        ]),
      );
    });
  }

  async #save(
    transaction: Writing,
    id: string,
    base: Stamp | undefined,
    patch: Partial<StoredTool>,
    change: Change,
  ): Promise<Saved<StoredTool>> {
    const old = await this.#read(transaction, id);
    if (!old || !base) return { outcome: 'conflict', stored: old };
    if (conflicts(old, base, patch)) return { outcome: 'conflict', stored: old };
    const isOwn = old.stamp.writer === patch.stamp?.writer;
    if (isOwn && old.stamp.edit > (patch.stamp?.edit ?? 0)) return { outcome: 'saved', stored: old };

    const stored = { ...old, ...patch };
    if (patch.draft) {
      const holder = await transaction.objectStore('summaries').index('name').getKey(patch.draft.tool.name);
      if (holder !== undefined && holder !== id)
        stored.draft = withNameUnfinished(patch.draft, old.draft.tool.name);
      if (!areAlike(old.draft.tool, stored.draft.tool, 'tested')) stored.failedTests = undefined;
      stored.updatedAt = Date.now();
    }
    putTool(transaction, stored, change);
    return { outcome: 'saved', stored };
  }

  #valid(stored: (StoredTool | undefined)[]): StoredTool[] {
    return this.#connection.valid('tools', stored, fits(storedToolShape));
  }

  async #read(transaction: Writing, id: string): Promise<StoredTool | undefined> {
    return this.#valid([await transaction.objectStore('tools').get(id)])[0];
  }

  #write<Result>(work: Work<Result>): Promise<Result> {
    return this.#connection.write(TABLES, work);
  }

  /** For what can be made again: the first example, a count of failed tests, or an edit, which the journal has. */
  #writeRepeatable<Result>(work: Work<Result>): Promise<Result> {
    return this.#connection.write(TABLES, work, { mayBeDropped: true });
  }
}

/** Someone else has written the draft since `base`. Grants count, since they are for the code that the person saw. */
function conflicts({ stamp }: StoredTool, base: Stamp, patch: Partial<StoredTool>): boolean {
  const isOvertaken = stamp.writer !== patch.stamp?.writer && !sameStamp(stamp, base);
  return isOvertaken && (patch.draft ?? patch.grants) !== undefined;
}

/** In a conflict this tab's draft stays on screen, and must not get what was granted to other code. */
function beneath(stored: StoredTool, { base, patch }: Edit<StoredTool>): StoredTool {
  if (!base || !patch || !conflicts(stored, base.stamp, patch)) return stored;
  const { draft, provenance } = base;
  const isSame = isSameCode(stored.draft.tool, draft.tool);
  return { ...stored, draft, ...(!isSame && { provenance, grants: noGrants() }) };
}

export function putTool(transaction: Writing, record: StoredTool, change: Change): void {
  const summary = summaryOf(record);
  inBulk(transaction.objectStore('tools').put(record));
  inBulk(transaction.objectStore('summaries').put(summary));
  change.written.push(summary);
}

async function existing(transaction: Writing, id: string): Promise<StoredTool> {
  const stored = await transaction.objectStore('tools').get(id);
  if (!stored) throw new Error('The tool has been deleted.');
  return stored;
}
