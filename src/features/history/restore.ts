import { unapproved } from '../../app/files/add-tools.ts';
import { listOf } from '../../app/notices.svelte.ts';
import { isOwn } from '../../app/run/access.ts';
import type { SavedDraft } from '../../app/store/saved-draft.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { unnamedFilesOf } from '../../source/files/file-set.ts';
import { recordsOf, withRecords } from '../../storage/files.ts';
import { clashAmong, limitProblem } from '../../tool/check-files.ts';
import { sizeOfFile } from '../../tool/files.ts';
import type { Tool } from '../../tool/types.ts';

/** Makes the draft a copy of `version`. Its files are the project's, so other tools may change with it. */
export async function askToRestore(
  workspace: Workspace,
  saved: SavedDraft,
  number: number,
  version: Tool,
): Promise<void> {
  const { files, tools, store, notices } = workspace;
  const which = number > 0 ? `version ${number}` : 'the replaced draft';
  const changed = recordsOf(version).filter(({ path, hash }) => files.view.find(path)?.hash !== hash);
  const paths = changed.map(({ path }) => path);
  const all = [...files.view.records.filter(({ path }) => !paths.includes(path)), ...changed];
  const problem =
    clashAmong(all.map(({ path }) => path)) ?? limitProblem(all.map(({ content }) => sizeOfFile(content)));
  if (changed.length > 0 && problem) throw new Error(problem);
  const others = (changed.length > 0 ? await tools.read() : []).filter(
    (stored) => stored.id !== saved.id && files.view.usedBy(stored).some(({ path }) => paths.includes(path)),
  );

  async function restore(): Promise<void> {
    // With the files that are about to be overwritten, even one that the draft no longer uses.
    const overwritten = paths.flatMap((path) => files.view.find(path) ?? []);
    const kept = new Map([...recordsOf(saved.tool), ...overwritten].map((file) => [file.path, file]));
    await store.keepDraft(saved.id, withRecords(saved.tool, [...kept.values()]));
    for (const stored of others) await store.keepDraft(stored.id, files.toolOf(stored));
    // What the others were granted was for the code that they have now.
    const ids = new Set(isOwn(saved.provenance) ? [] : others.map(({ id }) => id));
    if (ids.size > 0)
      await store.update((stored) => {
        if (!ids.has(stored.id)) return undefined;
        const allowedFiles = files.view.usedBy(stored).map(({ path }) => path);
        return unapproved({ ...stored, allowedFiles }, saved.provenance);
      });

    const unnamed = unnamedFilesOf(version);
    saved.replace(version, unnamed.length > 0 ? unnamed : undefined);
    const isFromOutside = (path: string): boolean =>
      !isOwn(saved.provenance) || !!files.view.find(path)?.isFromOutside;
    void files.put(
      ...changed.map((file) => ({ ...file, ...(isFromOutside(file.path) && { isFromOutside: true }) })),
    );
    const { name } = saved.tool;
    const renamed = name === version.name ? '' : `, except that it keeps the name ${name}`;
    notices.tell(`The draft is now a copy of ${which}${renamed}.`);
  }

  if (saved.versionInDraft !== undefined && changed.length === 0) return restore();
  const text = [
    'It replaces the draft, which is kept here in History.',
    changed.length > 0 && `It also puts back ${listOf(paths)}.`,
    others.length > 0 &&
      `That changes ${listOf(others.map(({ draft }) => draft.tool.name))} too, whose drafts are kept as well.`,
    others.length > 0 &&
      !isOwn(saved.provenance) &&
      'Their permissions are reset, since this tool is imported.',
  ];
  workspace.confirm(`Restore ${which}?`, text.filter(Boolean).join(' '), restore);
}
