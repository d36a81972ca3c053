import { unnamedFilesOf } from '../../source/files/file-set.ts';
import { inBulk, type Change, type Connection, type Writing } from '../../storage/connection.ts';
import { fileRecord } from '../../storage/file-record.ts';
import { frozenOf } from '../../storage/files.ts';
import { keepDraft } from '../../storage/history.ts';
import { areFrozenAlike, newId, noGrants, type Provenance, type StoredTool } from '../../storage/records.ts';
import { TOOL_TABLES, putTool, type Addition, type ToolStore } from '../../storage/tool-store.ts';
import type { StoredFile } from '../../storage/types.ts';
import { clashAmong, limitProblem } from '../../tool/check-files.ts';
import { sameContent, sizeOfFile, withoutFiles } from '../../tool/files.ts';
import type { Files } from '../../tool/types.ts';
import { listOf, type Notices } from '../notices.svelte.ts';
import { isOwn } from '../run/access.ts';
import { FileView } from './file-view.ts';
import { placeFiles } from './incoming.ts';

export interface Added {
  written: StoredTool[];
  /** By their own paths, the new paths of files that were kept beside different ones. */
  renamed: Map<string, string>;
  /** The names of the project's other tools whose files were replaced, which ends their permissions. */
  affected: string[];
}

export interface AddOptions {
  /** More of a project's files, which no tool uses. */
  files?: Files;
  /** A file replaces the project's own of that path even if its tool is new. Else only a tool that replaces one does so. */
  replacesFiles?: boolean;
  /** Some of the files hold code that the person did not write, even if the tools are theirs. */
  outsidePaths?: string[];
}

/** Adds tools that may bring files, all or none. */
export function addTools(
  { connection, store }: { connection: Connection; store: ToolStore },
  given: Addition[],
  { files: others = {}, replacesFiles, outsidePaths = [] }: AddOptions = {},
): Promise<Added> {
  return connection.write(TOOL_TABLES, async (transaction, change) => {
    const before = new FileView(await store.filesIn(transaction));
    const names = new Set((await transaction.objectStore('summaries').getAll()).map(({ name }) => name));
    const wanted = given.filter(({ draft, onClash }) => onClash !== 'skip' || !names.has(draft.tool.name));
    const replacers = wanted.filter(
      ({ draft, onClash }) => onClash === 'replace' && (replacesFiles ?? names.has(draft.tool.name)),
    );
    const replacing = new Set(replacers.flatMap(({ draft }) => Object.keys(draft.tool.files ?? {})));
    const placed = placeFiles(
      before.set.files,
      wanted.map(({ draft }) => draft.tool),
      others,
      replacing,
    );

    const outsider = wanted.find(({ provenance }) => !isOwn(provenance))?.provenance;
    const isOutside = (path: string): boolean =>
      outsider !== undefined || outsidePaths.some((each) => (placed.renamed.get(each) ?? each) === path);
    const changed = [...placed.files]
      .filter(([path, content]) => !sameContent(before.find(path)?.content, content))
      .map(([path, content]) => ({
        ...fileRecord(path, content),
        ...(isOutside(path) && { isFromOutside: true }),
      }));
    const after = putFiles(transaction, before, changed, change);

    const additions = wanted.map((addition, index): Addition => {
      const tool = placed.tools[index] ?? addition.draft.tool;
      if (!tool.files) return addition;
      const unnamed = unnamedFilesOf(tool);
      const attachedFiles = unnamed.length > 0 ? unnamed : undefined;
      const draft = { ...addition.draft, tool: withoutFiles(tool), attachedFiles };
      return { ...addition, draft, allowedFiles: Object.keys(tool.files) };
    });
    const mayAffect = outsider && changed.some(({ path }) => before.find(path));
    const users = mayAffect ? await store.toolsIn(transaction) : [];
    const written = await store.addWithin(transaction, change, additions, {
      before: (stored) => before.toolOf(stored),
      after: (stored) => after.toolOf(stored),
    });

    const writtenIds = new Set(written.map(({ id }) => id));
    const affected: string[] = [];
    for (const stored of users.filter(({ id }) => !writtenIds.has(id))) {
      const tool = before.toolOf(stored);
      const allowedFiles = Object.keys(tool.files ?? {});
      const next = unapproved({ ...stored, allowedFiles }, outsider ?? stored.provenance);
      if (areFrozenAlike(frozenOf(tool), frozenOf(after.toolOf(next)))) continue;
      await keepDraft(transaction, stored.id, tool);
      putTool(transaction, next, change);
      affected.push(tool.name);
    }
    return { written, renamed: placed.renamed, affected };
  });
}

export function tellOfFiles(notices: Notices, { renamed, affected }: Added): void {
  const pairs = Array.from(renamed, ([path, moved]) => `${path} as ${moved}`);
  if (pairs.length > 0)
    notices.warn(
      `The project has different files of the same names, so both are kept. The tools now use ${listOf(pairs)}.`,
    );
  if (affected.length > 0)
    notices.warn(
      `This replaced files of ${listOf(affected)}. Review the permissions of each. Its earlier draft is under History.`,
    );
}

/** Throws if the project cannot hold them. */
function putFiles(transaction: Writing, before: FileView, changed: StoredFile[], change: Change): FileView {
  if (changed.length === 0) return before;
  const records = [...new Map([...before.records, ...changed].map((file) => [file.path, file])).values()];
  const problem =
    limitProblem(records.map(({ content }) => sizeOfFile(content))) ??
    clashAmong(records.map(({ path }) => path));
  if (problem) throw new Error(problem);
  for (const file of changed) inBulk(transaction.objectStore('files').put(file));
  change.paths = changed.map(({ path }) => path);
  return new FileView(records);
}

/** A shared file is part of each tool's code, so replacing it from outside is replacing that. */
function unapproved(stored: StoredTool, provenance: Provenance): StoredTool {
  return { ...stored, provenance, grants: noGrants(), stamp: { writer: newId(), edit: 0 } };
}
