// What can be done to a project's files.
import { checkRoom } from '../../app/files/edit-file.ts';
import { followModules } from '../../app/files/follow-files.ts';
import { countOf, listOf } from '../../app/notices.svelte.ts';
import { screenHref } from '../../app/router.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { fileRecord } from '../../storage/file-record.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { StoredFile } from '../../storage/types.ts';
import { readFileBytes } from '../../text/decode.ts';
import { contentOfBytes } from '../../text/file-content.ts';
import { HOLDS_SECRETS, clashAmong, pathProblem } from '../../tool/check-files.ts';
import { FILE_LIMITS } from '../../tool/limits.ts';
import type { Tool } from '../../tool/types.ts';

export interface User {
  id: string;
  tool: Tool;
}

/** What an operating system or another program leaves in a folder. */
const NOT_THE_PERSONS = /(^|\/)(\.DS_Store|Thumbs\.db|(\.git|node_modules|__pycache__|\.venv)\/.*)$/;

/** The drafts that get any of these files. */
export async function usersOf({ tools, files }: Workspace, paths: string[]): Promise<User[]> {
  const wanted = new Set(paths);
  return (await tools.read())
    .filter((stored) => files.view.usedBy(stored).some(({ path }) => wanted.has(path)))
    .map(({ id, draft }) => ({ id, tool: draft.tool }));
}

/** All or none. `folder` is empty for the root. */
export async function upload(workspace: Workspace, picked: File[], folder: string): Promise<void> {
  const { files, workbench, notices } = workspace;
  const pathOf = ({ name, webkitRelativePath }: File): string =>
    [folder, webkitRelativePath || name].filter(Boolean).join('/').normalize();
  // A folder is chosen whole, so the person could not have left these out.
  const withheld = picked.filter((file) => file.webkitRelativePath && HOLDS_SECRETS.test(pathOf(file)));
  const byPath = new Map(
    picked
      .filter((file) => !NOT_THE_PERSONS.test(pathOf(file)) && !withheld.includes(file))
      .map((file) => [pathOf(file), file]),
  );
  const paths = [...byPath.keys()];
  if (paths.length === 0) throw new Error('There is no file among them that a project keeps.');
  const problem =
    paths.map(pathProblem).find(Boolean) ??
    clashAmong([...new Set([...files.view.records.map(({ path }) => path), ...paths])]);
  if (problem) throw new Error(problem);
  checkRoom(workspace, new Map(Array.from(byPath, ([path, { size }]) => [path, size])));

  const records: StoredFile[] = [];
  for (const [path, file] of byPath) {
    const bytes = await readFileBytes(file, FILE_LIMITS.bytes);
    if (!bytes.ok) throw new Error(`${path}: ${bytes.error}`);
    records.push(fileRecord(path, contentOfBytes(path, bytes.value)));
  }
  const replaced = records.flatMap(({ path, hash }) => {
    const old = files.view.find(path);
    return old && old.hash !== hash ? old : [];
  });

  function save(): void {
    void files.put(...records);
    void workspace.attempt('read the code', () => followModules(workspace, paths));
    workbench.openFile(paths[0] ?? '');
    const undo = replaced.length > 0 ? () => files.put(...replaced) : undefined;
    if (withheld.length > 0)
      notices.warn(`Left out ${listOf(withheld.map(pathOf))}. Secrets belong on the Environment screen.`);
    notices.tell(`Uploaded ${paths.length === 1 ? paths.join() : countOf(paths.length, 'file')}.`, undo);
  }
  if (replaced.length === 0) return save();
  const names = replaced.map(({ path }) => path);
  const users = (await usersOf(workspace, names)).map(({ tool }) => tool.name);
  const text = `The project has a different ${listOf(names)} already.${users.length > 0 ? ` This changes ${listOf(users)}.` : ''}`;
  workspace.confirm(
    `Replace ${names.length === 1 ? names.join() : countOf(names.length, 'file')}?`,
    text,
    save,
  );
}

/** For a file, or a folder with all that is in it. */
export async function askToDeleteFiles(workspace: Workspace, path: string): Promise<void> {
  const { files, store, workbench, notices } = workspace;
  const paths = files.view.find(path) ? [path] : files.view.set.index.under(path);
  const users = (await usersOf(workspace, paths)).map(({ tool }) => tool.name);
  const text = [
    paths[0] !== path && `This deletes ${countOf(paths.length, 'file')}.`,
    users.length > 0 ? `This breaks ${listOf(users)}.` : 'No tool uses it.',
    'Published versions keep their own copies.',
    workspace.hasFolder && 'It is deleted from the linked folder too.',
  ];
  workspace.confirm(`Delete ${path}?`, text.filter(Boolean).join(' '), async () => {
    const deleted = paths.flatMap((each) => files.view.find(each) ?? []);
    // The next file at one of these paths is another, which no tool has been allowed.
    const allowed = await store.update((stored) => {
      const allowedFiles = stored.allowedFiles?.filter((each) => !paths.includes(each));
      return allowedFiles?.length === stored.allowedFiles?.length ? undefined : { ...stored, allowedFiles };
    });
    void files.delete(...paths);
    workbench.go(screenHref('files'), { replace: true });
    notices.tell(`Deleted ${path}.`, () => putBack(workspace, deleted, allowed));
  });
}

/** A file that has been made at the same path meanwhile stays. `allowed` are tools as they were before the deletion. */
async function putBack(
  { files, store }: Workspace,
  deleted: StoredFile[],
  allowed: StoredTool[],
): Promise<void> {
  const back = deleted.filter(({ path }) => !files.view.find(path));
  void files.put(...back);
  await store.update((stored) => {
    const earlier = allowed.find(({ id }) => id === stored.id)?.allowedFiles;
    const paths = earlier?.filter((each) => back.some(({ path }) => path === each));
    return paths && { ...stored, allowedFiles: [...(stored.allowedFiles ?? []), ...paths] };
  });
}
