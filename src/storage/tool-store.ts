import { named, withNameUnfinished, type Draft } from '../tool/draft.ts';
import { sameFiles } from '../tool/files.ts';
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
import { areCurrent, freeze, frozenOf, sweepContents } from './files.ts';
import { historyOf, keepDraft } from './history.ts';
import { storedFileShape, storedToolShape, summaryShape, versionShape } from './record-shapes.ts';
import { areFrozenAlike, newRecord, noGrants, replaced, sameStamp, summaryOf } from './records.ts';
import type { Frozen, Provenance, Stamp, StoredTool, Summary, Version } from './records.ts';
import { fits } from './shape.ts';
import type { Edit, Saved, Table } from './table.ts';
import type { StoredFile } from './types.ts';

export const TOOL_TABLES: TableName[] = ['tools', 'summaries', 'versions', 'files', 'contents', 'facts'];
const EDITED_TABLES: TableName[] = ['tools', 'summaries'];
const WRITES_IN_A_TURN = 250;

export type OnClash = 'replace' | 'keep-both' | 'skip';

export interface Addition {
  draft: Draft;
  provenance: Provenance;
  /** What to do if a tool has this name already. */
  onClash: OnClash;
  allowedFiles?: string[];
}

/** Each gives a tool with the project's files that it gets, as those were before an addition and are after it. */
type WithFiles = Record<'before' | 'after', (stored: StoredTool) => Tool>;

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

  /** For work in a transaction of its own. */
  async toolsIn(transaction: Writing): Promise<StoredTool[]> {
    return this.#valid(await transaction.objectStore('tools').getAll());
  }

  async filesIn(transaction: Writing): Promise<StoredFile[]> {
    const stored = await transaction.objectStore('files').getAll();
    return this.#connection.valid('files', stored, fits(storedFileShape));
  }

  /** For tools that bring no files and replace none that has any. All or none. */
  add(additions: Addition[]): Promise<StoredTool[]> {
    const bare = ({ draft }: StoredTool): Tool => draft.tool;
    return this.#write((transaction, change) =>
      this.addWithin(transaction, change, additions, { before: bare, after: bare }),
    );
  }

  /** Gives what was written, which leaves out what was skipped. */
  async addWithin(
    transaction: Writing,
    change: Change,
    additions: Addition[],
    withFiles: WithFiles,
  ): Promise<StoredTool[]> {
    const ids = new Map(
      (await transaction.objectStore('summaries').getAll()).map(({ name, id }) => [name, id]),
    );
    const records: StoredTool[] = [];
    for (const { draft, provenance, onClash, allowedFiles } of additions) {
      const clashing = ids.get(draft.tool.name);
      if (clashing !== undefined && onClash === 'skip') continue;
      const old =
        clashing !== undefined && onClash === 'replace' && (await this.#read(transaction, clashing));
      const name = old ? draft.tool.name : freeName(draft.tool.name, (candidate) => ids.has(candidate));
      const incoming = {
        ...newRecord(named(draft, name), provenance),
        ...(allowedFiles && { allowedFiles }),
      };
      const record = old ? await replace(transaction, old, incoming, withFiles) : incoming;
      ids.set(name, record.id);
      putTool(transaction, record, change);
      records.push(record);
      // Waiting for a request gives the page a turn, and keeps the transaction open.
      if (records.length % WRITES_IN_A_TURN === 0) await transaction.objectStore('facts').count();
    }
    return records;
  }

  /** For a project that is to start empty. */
  async skipFirstExample(): Promise<void> {
    await this.#write((transaction) => transaction.objectStore('facts').put(true, 'seeded'));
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
      const { tool, files } = frozenOf(seen);
      const isDraft = isSameCode(old.draft.tool, tool) && (await areCurrent(transaction, files));
      if (!isDraft && !(old.published && haveSameCode(old.published, { tool, files }))) return;
      const hosts = [...new Set([...old.grants.hosts, ...keys])];
      putTool(transaction, { ...old, grants: { ...old.grants, hosts } }, change);
    });
  }

  /** Notes how the tests of `tested` did, unless the draft is another by now. */
  noteTests(id: string, tested: Tool, failedTests: number): Promise<void> {
    return this.#writeRepeatable(async (transaction, change) => {
      const old = await this.#read(transaction, id);
      const { tool, files: testedFiles } = frozenOf(tested);
      const isNews = old && (old.failedTests !== failedTests || !sameFiles(old.testedFiles, testedFiles));
      if (isNews && areAlike(old.draft.tool, tool, 'tested'))
        putTool(transaction, { ...old, failedTests, testedFiles }, change);
    });
  }

  /** Freezes `tool`, with its files, as the next version, and gives its number. */
  publish(id: string, tool: Tool): Promise<number> {
    return this.#write(async (transaction, change) => {
      const old = await existing(transaction, id);
      const number = (old.published?.number ?? 0) + 1;
      const frozen = await freeze(transaction, tool);
      await transaction
        .objectStore('versions')
        .add({ toolId: id, number, ...frozen, publishedAt: Date.now() });
      putTool(transaction, { ...old, published: { number, ...frozen } }, change);
      return number;
    });
  }

  /** Rewrites each tool for which `change` gives a record, and gives those as they were. */
  update(change: (stored: StoredTool) => StoredTool | undefined): Promise<StoredTool[]> {
    return this.#write(async (transaction, news) => {
      const changed: StoredTool[] = [];
      for (const old of await this.toolsIn(transaction)) {
        const record = change(old);
        if (!record) continue;
        putTool(transaction, record, news);
        changed.push(old);
      }
      return changed;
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
    await this.#write(async (transaction, change) => {
      change.deleted = ids;
      const [tools, summaries] = [transaction.objectStore('tools'), transaction.objectStore('summaries')];
      await Promise.all(
        ids.flatMap((id) => [
          tools.delete(id),
          summaries.delete(id),
          transaction.objectStore('versions').delete(historyOf(id)),
        ]),
      );
      await sweepContents(transaction);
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
    if (patch.allowedFiles) stored.failedTests = undefined;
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
    return this.#connection.write(TOOL_TABLES, work);
  }

  /** For what can be made again: the first example, a count of failed tests, or an edit, which the journal has. */
  #writeRepeatable<Result>(work: Work<Result>): Promise<Result> {
    return this.#connection.write(TOOL_TABLES, work, { mayBeDropped: true });
  }
}

/** Keeps the old draft in the history. */
async function replace(
  transaction: Writing,
  old: StoredTool,
  given: StoredTool,
  withFiles: WithFiles,
): Promise<StoredTool> {
  const before = withFiles.before(old);
  const { lock } = old.draft.tool;
  // What comes without files or a lock, as a definition does, says nothing of those.
  const isSameSource = isSameCode(
    { ...old.draft.tool, lock: undefined },
    { ...given.draft.tool, lock: undefined },
  );
  const incoming = { ...given, draft: { ...given.draft } };
  if (isSameSource && lock && !given.draft.tool.lock) incoming.draft.tool = { ...given.draft.tool, lock };
  if (isSameSource && !given.allowedFiles && before.files) {
    incoming.allowedFiles = Object.keys(before.files);
    incoming.draft.attachedFiles = old.draft.attachedFiles;
  }
  const [was, now] = [frozenOf(before), frozenOf(withFiles.after(incoming))];
  if (!areFrozenAlike(was, now)) await keepDraft(transaction, old.id, before);
  return replaced(old, incoming, haveSameCode(was, now));
}

function haveSameCode(first: Frozen, second: Frozen): boolean {
  return isSameCode(first.tool, second.tool) && sameFiles(first.files, second.files);
}

/** Someone else has written the draft since `base`. Grants count, since they are for the code that the person saw. */
function conflicts({ stamp }: StoredTool, base: Stamp, patch: Partial<StoredTool>): boolean {
  const isOvertaken = stamp.writer !== patch.stamp?.writer && !sameStamp(stamp, base);
  return isOvertaken && (patch.draft ?? patch.grants ?? patch.allowedFiles) !== undefined;
}

/** In a conflict this tab's draft stays on screen, and must not get what was granted to other code. */
function beneath(stored: StoredTool, { base, patch }: Edit<StoredTool>): StoredTool {
  if (!base || !patch || !conflicts(stored, base.stamp, patch)) return stored;
  const { draft, provenance } = base;
  const isSame = isSameCode(stored.draft.tool, draft.tool);
  return {
    ...stored,
    draft,
    ...(!isSame && { provenance, grants: noGrants(), allowedFiles: base.allowedFiles }),
  };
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
