// A project's files. The table `files` has each as it is now. Versions name theirs by hash, and `contents` has each
// such content once, however many versions of however many tools hold it.
import { pathWithSuffix } from '../schema/paths.ts';
import { withoutFiles } from '../tool/files.ts';
import type { FileContent, Files, Tool } from '../tool/types.ts';
import { inBulk, type Connection, type Writing } from './connection.ts';
import { storedFileShape } from './record-shapes.ts';
import type { FileHashes, Frozen } from './records.ts';
import { fits } from './shape.ts';
import type { Edit, Saved, Table } from './table.ts';
import type { StoredContent, StoredFile } from './types.ts';

const recordsOfFiles = new WeakMap<Files, StoredFile[]>();

/** A tool's `files`. They remember their records, so that freezing or comparing them hashes nothing again. */
export function filesFrom(records: StoredFile[]): Files {
  const files = Object.fromEntries(records.map(({ path, content }) => [path, content]));
  recordsOfFiles.set(files, records);
  return files;
}

export function withRecords(tool: Tool, records: StoredFile[]): Tool {
  return records.length > 0 ? { ...tool, files: filesFrom(records) } : tool;
}

export function recordsOf({ files }: Tool): StoredFile[] {
  return (files && recordsOfFiles.get(files)) ?? [];
}

/** The tool as a version holds it. */
export function frozenOf(tool: Tool): Frozen {
  const records = recordsOf(tool);
  if (records.length === 0) return { tool };
  return {
    tool: withoutFiles(tool),
    files: Object.fromEntries(records.map(({ path, hash }) => [path, hash])),
  };
}

/** The same, and stores the contents of its files. */
export async function freeze(transaction: Writing, tool: Tool): Promise<Frozen> {
  for (const { hash, content } of recordsOf(tool)) {
    const contents = transaction.objectStore('contents');
    if ((await contents.count(hash)) === 0) inBulk(contents.put({ hash, content }));
  }
  return frozenOf(tool);
}

/** The tools with their files. A content that several hold is read once. */
export async function thaw(connection: Connection, frozen: Frozen[]): Promise<Tool[]> {
  const hashes = [...new Set(frozen.flatMap(({ files = {} }) => Object.values(files)))];
  if (hashes.length === 0) return frozen.map(({ tool }) => tool);
  const store = connection.read('contents');
  const found = await Promise.all(hashes.map((hash) => store.get(hash)));
  const contents = contentsByHash(found.filter((each) => each !== undefined));
  return frozen.map((each) => thawOne(each, contents));
}

export function contentsByHash(stored: StoredContent[]): Map<string, FileContent> {
  return new Map(stored.map(({ hash, content }) => [hash, content]));
}

export function thawOne({ tool, files = {} }: Frozen, contents: Map<string, FileContent>): Tool {
  const records = Object.entries(files).flatMap(([path, hash]) => {
    const content = contents.get(hash);
    // Without it the version fails where it imports or opens the file, and names it.
    return content === undefined ? [] : { path, hash, content };
  });
  return withRecords(tool, records);
}

/** Deletes the contents that no version holds any longer. */
export async function sweepContents(transaction: Writing): Promise<void> {
  const unused = new Set(await transaction.objectStore('contents').getAllKeys());
  if (unused.size === 0) return;
  for (const { files } of await transaction.objectStore('versions').getAll())
    for (const hash of Object.values({ ...files })) unused.delete(hash);
  for (const hash of unused) inBulk(transaction.objectStore('contents').delete(hash));
}

/** The project's files are still those that have these hashes. */
export async function areCurrent(transaction: Writing, hashes: FileHashes = {}): Promise<boolean> {
  for (const [path, hash] of Object.entries(hashes))
    if ((await transaction.objectStore('files').get(path))?.hash !== hash) return false;
  return true;
}

/** Another tab's edit that a write would overwrite is kept as a copy beside the file. */
export function fileTable(connection: Connection): Table<StoredFile> {
  return {
    name: 'files',
    writesTo: ['files'],
    keyOf: ({ path }) => path,
    keysIn: ({ paths }) => paths,
    async read(paths) {
      const store = connection.read('files');
      const found = paths ? await Promise.all(paths.map((path) => store.get(path))) : await store.getAll();
      return connection.valid('files', found, fits(storedFileShape));
    },
    async save(transaction, { key, base, patch }, change) {
      const saved = await saveFile(transaction, { key, base, patch });
      // With no list, the other tabs read all the files again, and so find the copy.
      change.paths = saved.outcome === 'saved' && change.paths ? [...change.paths, key] : undefined;
      return saved;
    },
  };
}

export async function saveFile(
  transaction: Writing,
  { key, base, patch }: Omit<Edit<StoredFile>, 'base'> & { base?: Pick<StoredFile, 'hash'> },
): Promise<Saved<StoredFile>> {
  const store = transaction.objectStore('files');
  if (!patch) {
    await store.delete(key);
    return { outcome: 'saved', stored: undefined };
  }
  const [old, stored] = [await store.get(key), patch as StoredFile];
  await store.put(stored);
  if (!old || old.writer === stored.writer || [base?.hash, stored.hash].includes(old.hash))
    return { outcome: 'saved', stored };

  for (let number = 1; ; number++) {
    const path = pathWithSuffix(key, `_other_tab${number > 1 ? `_${number}` : ''}`);
    if (((await store.get(path)) ?? old).hash !== old.hash) continue;
    await store.put({ ...old, path });
    return { outcome: 'kept-both', stored };
  }
}
