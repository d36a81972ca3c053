// The page's changes, made in the folder.
import { asText } from '../../schema/json.ts';
import { pythonImports } from '../../source/python-imports.ts';
import type { FolderStore } from '../../storage/folder-link.ts';
import { clashAmong } from '../../tool/check-files.ts';
import { mentionsIn, type ToolIndex } from '../procedures/mentions.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Disk } from './disk.ts';
import { FolderWriter } from './folder-writer.ts';
import { clearedWrites } from './holds.ts';
import { issueOf } from './issues.ts';
import type { FolderItem, Item, ItemStep, PageItem } from './items.ts';
import { syncedWith } from './merge.ts';
import { discardReturned, keptOf, type Pass } from './pass.ts';

type Removal = ItemStep<'remove-from-folder'>;

/**
 * Gives whether it wrote an item. `allowed` has the fingerprints of what the person wants written although it seems to hold
 * something private.
 */
export async function push(
  workspace: Workspace,
  store: FolderStore,
  disk: Disk,
  pass: Pass,
  allowed: Set<string>,
): Promise<boolean> {
  const writer = new FolderWriter(disk, pass.inPage, pass.folder.items);
  async function remove(steps: Removal[]): Promise<void> {
    await store.keep(steps.map(({ base, folder }) => keptOf(base?.id ?? folder.path, folder, 'deleted')));
    for (const step of steps)
      if (await pass.attempt(step, () => writer.remove(step.folder))) pass.forget(step.base);
  }

  const unwritten = new Set(pass.steps.flatMap((step) => (isNewFile(step) ? (step.page ?? []) : [])));
  const renamed = new Set(pass.steps.flatMap((step) => (isRenamedTool(step) ? (step.page ?? []) : [])));
  const awaitedBy = ({ folder }: Removal): PageItem | undefined =>
    [...unwritten].find((file) => mayBeRenamed(folder, file));
  const removals = pass.stepsTo('remove-from-folder');
  const waiting = removals.filter(awaitedBy);
  let hasWritten = false;
  try {
    await remove(removals.filter((step) => !waiting.includes(step)));
    const writes = await clearedWrites(workspace, pass, allowed);
    for (const step of sourcesInTheWay(pass, writes)) {
      if (await pass.attempt(step, () => writer.moveSourceInside(step.folder)))
        workspace.notices.tell(
          `The code of ${step.folder.name} is now inside its tool file, since its own file would hide a module that you import.`,
        );
    }
    // Last, since they wait for the tools that they name.
    for (const step of writes.toSorted((a, b) => Number(!!a.page.document) - Number(!!b.page.document))) {
      const { page, base } = step;
      const awaited =
        page.document && [...renamed].find(({ name }) => addsName(step, name, workspace.library));
      if (awaited) {
        pass.issues.push(
          issueOf('skipped', step, `It waits until the new name of ${awaited.name} is written.`),
        );
        continue;
      }
      await pass.attempt(step, async () => {
        pass.note(syncedWith(page.id, { ...page, path: await writer.write(step) }));
        hasWritten = true;
        unwritten.delete(page);
        renamed.delete(page);
        if (base?.isGone) await discardReturned(store, page.id, page);
      });
    }
    for (const step of waiting) {
      const file = awaitedBy(step);
      if (file)
        pass.issues.push(
          issueOf('skipped', step, `It stays until ${file.name} is written, which may be its new name.`),
        );
    }
    await remove(waiting.filter((step) => !awaitedBy(step)));
    return hasWritten;
  } finally {
    await pass.save(store);
  }
}

function isNewFile({ base, page, folder }: ItemStep): boolean {
  return (
    page?.kind === 'file' && !page.importedFrom && (!base || !!base.isGone) && (!folder || !!folder.problem)
  );
}

function isRenamedTool({ base, page, folder }: ItemStep): boolean {
  return page?.kind === 'tool' && !!base && !!folder && page.name !== base.name && page.name !== folder.name;
}

function addsName({ page, folder }: ItemStep<'push'>, name: string, tools: ToolIndex): boolean {
  const hasName = ({ kind, fields }: Item): boolean =>
    kind === 'procedure'
      ? mentionsIn(asText(fields.text), tools).some((mention) => mention.name === name)
      : JSON.stringify(fields).includes(JSON.stringify(name));
  return hasName(page) && !(folder && hasName(folder));
}

/** A renamed file may have been edited too. Where the old file is in the new one's way, it has to go first. */
function mayBeRenamed(old: FolderItem, file: PageItem): boolean {
  const endingOf = (path: string): string | undefined => /\.[^./]+$/.exec(path)?.[0];
  const isAlike = file.hashes.content === old.hashes.content || endingOf(file.name) === endingOf(old.path);
  return old.kind === 'file' && isAlike && !clashAmong([old.path, file.name]);
}

/** `import statistics` in the page does not mean the source of a tool of that name, but would find it in the folder. */
function sourcesInTheWay(pass: Pass, writes: ItemStep<'push'>[]): (ItemStep & { folder: FolderItem })[] {
  const imported = new Set(
    writes
      .filter(({ page }) => page.fields.language === 'python' || page.name.endsWith('.py'))
      .flatMap(({ page: { fields } }) => pythonImports(asText(fields.source ?? fields.content)))
      .map((module) => `${module.split('.')[0]}.py`),
  );
  for (const { kind, id } of pass.inPage) if (kind === 'file') imported.delete(id);
  return [...pass.stepsTo('agree'), ...pass.stepsTo('push'), ...pass.stepsTo('conflict')].flatMap((step) =>
    step.folder && imported.has(step.folder.sourcePath ?? '') ? { ...step, folder: step.folder } : [],
  );
}
