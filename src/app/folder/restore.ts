// Puts back what a sync removed or replaced. That is an edit in the page, which the next sync writes to the folder.
import { FolderStore, type Kept } from '../../storage/folder-link.ts';
import { newId } from '../../storage/records.ts';
import { followModules } from '../files/follow-files.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { contentOf } from './items.ts';
import { PageReader } from './page-reader.ts';
import { additionOf, changeFiles, editTool, putDocument } from './page-writer.ts';
import { keptOf } from './pass.ts';

/** Gives the name that it has now. */
export async function restore(workspace: Workspace, kept: Kept): Promise<string> {
  const store = new FolderStore(workspace.connection);
  const name = await (kept.kind === 'tool'
    ? restoreTool(workspace, store, kept)
    : replaceWith(workspace, store, kept));
  await store.discard([kept]);
  return name;
}

/** One that was only archived has its history and grants still. Any other version becomes a tool of its own. */
async function restoreTool(workspace: Workspace, store: FolderStore, kept: Kept): Promise<string> {
  const { library, files } = workspace;
  for (const id of kept.uses ?? []) {
    const file = (await store.kept({ kind: 'file', id })).find(({ reason }) => reason === 'removed');
    if (file && !files.view.find(id)) await restore(workspace, file);
  }
  const archived = kept.reason === 'removed' && library.find(kept.id);
  if (archived) {
    await editTool(workspace, kept.id, (saved) => saved.setArchived(false));
    return archived.name;
  }
  const [added] = await workspace.store.add([
    additionOf(kept.fields, kept.importedFrom ?? { kind: 'written' }, 'keep-both'),
  ]);
  return added?.draft.tool.name ?? kept.name;
}

/** What it replaces is kept in its turn. */
async function replaceWith(workspace: Workspace, store: FolderStore, kept: Kept): Promise<string> {
  const { kind, id, name, fields, plan, importedFrom } = kept;
  const inPage = await workspace.queue.read(() => new PageReader(workspace).read());
  const current = inPage.find((item) => item.kind === kind && item.id === id);
  // A suite with unfinished cases has no fields to keep, so it stays.
  const replaced = current?.problem ? undefined : current;
  if (replaced) await store.keep([keptOf(id, replaced, 'page-side')]);
  if (kind !== 'file')
    await putDocument(workspace, replaced ?? { kind, id: current ? newId() : id }, fields, plan);
  else {
    const change = {
      path: id,
      before: replaced && contentOf(replaced),
      after: contentOf(kept),
      isFromOutside: !!importedFrom,
    };
    const error = (await changeFiles(workspace, [change])).get(id);
    if (error) throw error;
    void workspace.attempt('read the code', () => followModules(workspace, [id]));
  }
  return name;
}
