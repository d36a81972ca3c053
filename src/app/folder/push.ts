// The page's changes, made in the folder.
import { DECLARATIONS, GENERATED_MARK, MANIFEST, TSCONFIG } from '../../formats/project/layout.ts';
import { textOf } from '../../formats/project/read.ts';
import { typeFiles } from '../../formats/project/type-files.ts';
import type { FolderStore } from '../../storage/folder-link.ts';
import { redactorFor } from '../redaction/download.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { credentialsIn, isKnownSecret } from './checks.ts';
import type { Disk } from './disk.ts';
import type { FolderContents } from './folder-reader.ts';
import { FolderWriter } from './folder-writer.ts';
import { fingerprintOf, issueOf } from './issues.ts';
import { contentOf, draftFrom, type ItemStep } from './items.ts';
import { syncedWith } from './merge.ts';
import { discardReturned, keptOf, type Pass } from './pass.ts';
import { encodedLike, withFields } from './rewrite.ts';

const MOST_FINDINGS_SHOWN = 3;

/** `allowed` has the fingerprints of what the person wants written although it seems to hold a credential. */
export async function push(
  workspace: Workspace,
  store: FolderStore,
  disk: Disk,
  pass: Pass,
  allowed: Set<string>,
): Promise<void> {
  const writer = new FolderWriter(disk, pass.inPage, pass.folder.items);
  const removals = pass.stepsTo('remove-from-folder');
  try {
    await store.keep(removals.map(({ base, folder }) => keptOf(base?.id ?? folder.path, folder, 'deleted')));
    for (const step of removals)
      if (await pass.attempt(step, () => writer.remove(step.folder))) pass.forget(step.base);
    for (const step of await clearedWrites(workspace, pass, allowed)) {
      const { page, base } = step;
      await pass.attempt(step, async () => {
        pass.note(syncedWith(page.id, { ...page, path: await writer.write(step) }));
        if (base?.isGone) await discardReturned(store, page.id, page);
      });
    }
  } finally {
    await pass.save(store);
  }
}

/** The steps that may be written. Each that holds a credential becomes an issue of the pass instead. */
export async function clearedWrites(
  workspace: Workspace,
  pass: Pass,
  allowed?: Set<string>,
): Promise<ItemStep<'push'>[]> {
  // The folder is trusted, by this page and by the programs that work in it, so a stranger's code must not get there.
  const writes = pass.stepsTo('push').filter(({ page }) => !page.importedFrom);
  if (writes.length === 0) return [];
  const makeRedactor = await redactorFor(workspace);
  return writes.filter((step) => {
    const found = credentialsIn(step, makeRedactor);
    const isSecret = found.some(isKnownSecret);
    if (found.length === 0 || (!isSecret && allowed?.has(fingerprintOf(step)))) return true;
    const places = found.map(({ what, place }) => `${what} is in ${place}.`).slice(0, MOST_FINDINGS_SHOWN);
    const advice = 'Enter it on the Environment screen, and read it from env.';
    pass.issues.push(issueOf(isSecret ? 'secret' : 'credential', step, [...places, advice].join(' ')));
    return false;
  });
}

export async function renameInManifest(disk: Disk, name: string): Promise<void> {
  const old = await disk.read(MANIFEST);
  if (old)
    await disk.write(
      MANIFEST,
      encodedLike(old, withFields(textIn(old), { formatVersion: 1, name }, ['name'])),
      old,
    );
}

/** From the folder's own tools, so that the same commit gives the same text on every machine. */
export function typeFilesOf({ items, hasOwnConfig }: FolderContents): Map<string, string> {
  const sound = items.filter(({ problem }) => !problem);
  const tools = sound.flatMap(({ kind, fields }) => (kind === 'tool' ? draftFrom(fields).tool : []));
  const files = sound
    .filter(({ kind }) => kind === 'file')
    .map((item) => [item.path, contentOf(item)] as const);
  return typeFiles(tools, Object.fromEntries(files), hasOwnConfig);
}

/** Renews the declarations if they are there and are Toolwright's. With `creates`, it also writes what is missing. */
export async function writeTypeFiles(
  disk: Disk,
  texts: Map<string, string>,
  creates: boolean,
): Promise<void> {
  const [declarations, config] = [texts.get(DECLARATIONS), texts.get(TSCONFIG)];
  if (declarations === undefined) return;
  const old = await disk.read(DECLARATIONS);
  const isDue = old
    ? textIn(old).startsWith(GENERATED_MARK) && textIn(old) !== declarations
    : creates && !disk.isTaken(DECLARATIONS);
  if (isDue) await disk.write(DECLARATIONS, encodedLike(old, declarations), old);
  if (creates && !old && config && !disk.isTaken(TSCONFIG))
    await disk.write(TSCONFIG, encodedLike(undefined, config), undefined);
}

function textIn(bytes: Uint8Array): string {
  return textOf(new Map([['', bytes]]), '') ?? '';
}
