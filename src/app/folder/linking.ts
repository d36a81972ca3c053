// Making a link: what it would do, and then doing it.
import { MANIFEST } from '../../formats/project/layout.ts';
import { manifestText } from '../../formats/project/write.ts';
import { FolderStore, type FolderLink } from '../../storage/folder-link.ts';
import { newId } from '../../storage/records.ts';
import { areAlike } from '../../tool/traits.ts';
import { loadExamples } from '../lazy.ts';
import { createProject, freeProjectName, renameProject, switchProject } from '../projects/manage.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Disk } from './disk.ts';
import { clearedWrites } from './holds.ts';
import { draftFrom, type PageItem } from './items.ts';
import { folderOf } from './linked-folder.svelte.ts';
import { editTool } from './page-writer.ts';
import { Pass } from './pass.ts';
import { encodedLike } from './rewrite.ts';
import { FolderSync } from './sync.ts';
import { trust } from './trust.ts';

export interface LinkPlan {
  link: FolderLink;
  disk: Disk;
  /** What the first sync will find. */
  pass: Pass;
  /** What it will write, unless more is trusted. */
  writes: PageItem[];
  /** Set if the folder holds a project. */
  projectName?: string;
  /** The first example, untouched, which does not belong in someone's project. */
  example?: PageItem;
}

export function canLinkFolders(): boolean {
  return 'showDirectoryPicker' in window;
}

/** Call it from a click. Nothing if the person cancels. */
export async function pickFolder(): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await showDirectoryPicker({ id: 'toolwright', mode: 'readwrite' });
  } catch (error) {
    if ((error as Error).name === 'AbortError') return undefined;
    throw error;
  }
}

/** Changes nothing. Throws if the folder holds a project that cannot be read. */
export async function planLink(workspace: Workspace, handle: FileSystemDirectoryHandle): Promise<LinkPlan> {
  const link = { id: newId(), handle };
  const sync = new FolderSync(workspace, link);
  const state = { linkId: link.id, revision: '', items: [], projectName: '' };
  const inPage = await sync.readPage();
  const first = await sync.compare(state, inPage);
  const { manifest } = first.folder;
  if (manifest && !manifest.ok) throw new Error(manifest.error);

  const example = manifest && (await untouchedExample(workspace, inPage));
  const setAside = inPage.map((item) => (item === example ? { ...item, isArchived: true } : item));
  const pass = example ? new Pass(state, setAside, first.folder) : first;
  const writes = await clearedWrites(workspace, pass);
  const projectName = manifest && (manifest.value.name ?? handle.name);
  return { link, disk: sync.disk, pass, writes: writes.map(({ page }) => page), projectName, example };
}

async function untouchedExample({ library }: Workspace, inPage: PageItem[]): Promise<PageItem | undefined> {
  const { tool } = (await loadExamples()).FIRST_EXAMPLE;
  const item = inPage.find(({ kind, name }) => kind === 'tool' && name === tool.name);
  const isDraft = library.find(item?.id)?.status === 'draft';
  return item && isDraft && !item.problem && areAlike(draftFrom(item.fields).tool, tool) ? item : undefined;
}

/** The project holds nothing that the folder's would be mixed with. */
export function isProjectEmpty({ pass }: LinkPlan): boolean {
  return pass.inPage.every(({ isArchived }) => isArchived);
}

export async function linkFolder(
  workspace: Workspace,
  plan: LinkPlan,
  trustsImports: boolean,
): Promise<void> {
  const { link, disk, pass, projectName, example } = plan;
  const { projects } = workspace;
  if (projectName === undefined)
    await disk.write(MANIFEST, encodedLike(undefined, manifestText(projects.name)), undefined);
  else if (projects.current && isProjectEmpty(plan))
    await renameProject(workspace, projects.current, freeProjectName(workspace, projectName, projects.id));
  if (example) await editTool(workspace, example.id, (saved) => saved.setArchived(true));
  if (trustsImports)
    await trust(
      workspace,
      pass.issues.flatMap(({ kind, step }) => (kind === 'imported' ? (step.page ?? []) : [])),
    );

  const folder = folderOf(workspace);
  await folder.store.start(link, projects.name);
  await folder.load();
  await folder.sync();
  if (example && workspace.workbench.toolId === example.id) await leaveExample(workspace);
}

/** So that the Tools screen does not open on an archived tool. */
async function leaveExample({ library, workbench }: Workspace): Promise<void> {
  workbench.toolId = library.all.find(({ status }) => status !== 'archived')?.id ?? workbench.toolId;
  await workbench.followRoute();
}

export async function linkAsNewProject(
  workspace: Workspace,
  { link, projectName = '' }: LinkPlan,
): Promise<void> {
  const name = freeProjectName(workspace, projectName);
  const id = await createProject(workspace, name, ({ connection }) =>
    new FolderStore(connection).start(link, name),
  );
  await switchProject(workspace, id, '#/project/folder');
}
