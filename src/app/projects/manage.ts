// What can be done to whole projects.
import { deleteDB } from 'idb';
import { noteBackupTime, restoreBackup, takeBackup } from '../../storage/backup.ts';
import { storageNameOf } from '../../storage/names.ts';
import { projectHref } from '../../storage/page-project.ts';
import { putProject, removeProject, type Project } from '../../storage/project-list.ts';
import { newId } from '../../storage/records.ts';
import { forgetProjectKeys } from '../../storage/web-storage.ts';
import { countOf } from '../notices.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { inProject, type ProjectStorage } from './project-storage.ts';

const MAX_NAME_LENGTH = 80;

/** Why a project cannot have this name, if it cannot. `id` is the project's own, if it has one yet. */
export function projectNameProblem({ projects }: Workspace, typed: string, id?: string): string | undefined {
  const name = typed.trim();
  if (name === '') return 'A project needs a name.';
  if (name.length > MAX_NAME_LENGTH) return `A name has at most ${MAX_NAME_LENGTH} characters.`;
  const isTaken = projects.all.some(
    (other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase(),
  );
  return isTaken ? `Another project is named ${name}.` : undefined;
}

/** `wanted` if it is free, else the first free one of `wanted 2`, `wanted 3` and so on. */
export function freeProjectName(workspace: Workspace, wanted: string, id?: string): string {
  const start =
    wanted
      .trim()
      .slice(0, MAX_NAME_LENGTH - 5)
      .trim() || 'Project';
  let name = start;
  for (let number = 2; projectNameProblem(workspace, name, id); number++) name = `${start} ${number}`;
  return name;
}

/** The project is listed only once `fill` has succeeded. Gives its id. */
export async function createProject(
  workspace: Workspace,
  name: string,
  fill?: (project: ProjectStorage) => Promise<unknown>,
  id = newId(),
): Promise<string> {
  if (workspace.health.isInMemory)
    throw new Error("Projects need the browser's storage, which is not available.");
  const project = { id, name: freeProjectName(workspace, name), createdAt: Date.now() };
  try {
    await inProject(workspace, id, async (storage) => {
      await storage.store.skipFirstExample();
      await fill?.(storage);
    });
    await putProject(project);
  } catch (error) {
    await deleteStorage(id).catch(() => undefined);
    throw error;
  }
  await workspace.projects.announce();
  return id;
}

export async function renameProject({ projects }: Workspace, project: Project, name: string): Promise<void> {
  await putProject({ ...project, name: name.trim() });
  await projects.announce();
}

/** The copy has all but the traces and conversations, with secrets and permissions as they are. */
export async function duplicateProject(workspace: Workspace, name: string): Promise<string> {
  const { connection, queue, data } = workspace;
  const whole = await queue.read(() => takeBackup(connection, queue.overlay));
  const copy = { ...whole, traces: [], documents: { ...whole.documents, chats: [] } };
  return createProject(workspace, name, async (target) => {
    await restoreBackup(
      target.connection,
      { ...copy, variables: target.tabSecrets.keep(data.variables) },
      true,
    );
    // No backup has the copy yet.
    await noteBackupTime(target.connection, undefined);
  });
}

export function askToDeleteProject(workspace: Workspace): void {
  const { projects, library, files } = workspace;
  const held = `${countOf(library.all.length, 'tool')} and ${countOf(files.view.records.length, 'file')}`;
  const folder = workspace.hasFolder ? ' Its linked folder stays as it is.' : '';
  const text = `This deletes its ${held}, with all their versions, variables, memory and traces.${folder} It cannot be undone, so download a backup first if you are unsure.`;
  workspace.confirm(`Delete ${projects.name}?`, text, () => deleteProject(workspace));
}

/** Deletes the open project, and opens another. */
async function deleteProject(workspace: Workspace): Promise<void> {
  const { projects } = workspace;
  await removeProject(projects.id);
  await projects.announce();
  await workspace.close();
  await deleteStorage(projects.id);
  location.replace(projectHref(projects.all[0]?.id ?? '', '#/project'));
}

/** Loads the page of that project, once this one's edits are saved. */
export async function switchProject({ queue }: Workspace, id: string, route?: string): Promise<void> {
  await queue.idle();
  location.assign(projectHref(id, route));
}

async function deleteStorage(id: string): Promise<void> {
  forgetProjectKeys(id);
  await deleteDB(storageNameOf(id));
}
