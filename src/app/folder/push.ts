// The page's changes, made in the folder.
import { DECLARATIONS, GENERATED_MARK, MANIFEST, TSCONFIG } from '../../formats/project/layout.ts';
import { textOf } from '../../formats/project/read.ts';
import { typeFiles } from '../../formats/project/type-files.ts';
import type { FolderStore } from '../../storage/folder-link.ts';
import { clashAmong } from '../../tool/check-files.ts';
import { redactorFor } from '../redaction/download.ts';
import { inputRedactor } from '../redaction/scanner.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { credentialsIn, linesAdded } from './checks.ts';
import type { Disk } from './disk.ts';
import type { FolderContents } from './folder-reader.ts';
import { FolderWriter } from './folder-writer.ts';
import { fingerprintOf, issueOf } from './issues.ts';
import { contentOf, draftFrom, hashOf, type FolderItem, type ItemStep } from './items.ts';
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
  async function remove(steps: typeof removals): Promise<void> {
    await store.keep(steps.map(({ base, folder }) => keptOf(base?.id ?? folder.path, folder, 'deleted')));
    for (const step of steps)
      if (await pass.attempt(step, () => writer.remove(step.folder))) pass.forget(step.base);
  }
  const unwritten = new Set(pass.steps.filter(isNewFile));
  // A file that was renamed goes once the new one is there, unless it is in that one's way.
  const mustWait = ({ folder }: (typeof removals)[number]): boolean =>
    folder.kind === 'file' && ![...unwritten].some(({ page }) => clashAmong([folder.path, page?.name ?? '']));
  const waiting = removals.filter(mustWait);
  try {
    await remove(removals.filter((step) => !waiting.includes(step)));
    const writes = await clearedWrites(workspace, pass, allowed);
    // Such a source moves into its tool file, as it does in a zip.
    for (const step of writes.length > 0 ? pass.stepsTo('agree') : [])
      if (writer.shadowsImport(step.folder))
        await pass.attempt(step, () => writer.write({ ...step, action: 'push' }));
    for (const step of writes) {
      const { page, base } = step;
      await pass.attempt(step, async () => {
        pass.note(syncedWith(page.id, { ...page, path: await writer.write(step) }));
        unwritten.delete(step);
        if (base?.isGone) await discardReturned(store, page.id, page);
      });
    }
    await remove(waiting.filter(({ folder }) => ![...unwritten].some((step) => mayBeRenamed(folder, step))));
  } finally {
    await pass.save(store);
  }
}

function isNewFile({ action, base, page }: ItemStep): boolean {
  return (
    page?.kind === 'file' &&
    !page.importedFrom &&
    (!base || !!base.isGone) &&
    (action === 'push' || action === 'wait')
  );
}

/** A move may rewrite a file's imports. One that can never be written must not stop every deletion. */
function mayBeRenamed(old: FolderItem, { action, page }: ItemStep): boolean {
  return action === 'push' || page?.hashes.content === old.hashes.content;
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
  const hide = inputRedactor(workspace.data.secretsFor([]));
  return writes.filter((step) => {
    const found = credentialsIn(step, makeRedactor);
    const lines = linesAdded(step);
    const secretLines = lines.filter((line) => hide(line) !== line);
    for (const line of secretLines) pass.secretLines.add(hashOf(line));
    const isSecret = secretLines.length > 0 || found.some(({ isKnown }) => isKnown);
    const wasSecret = pass.secretLines.size > 0 && lines.some((line) => pass.secretLines.has(hashOf(line)));
    if (!isSecret && ((found.length === 0 && !wasSecret) || allowed?.has(fingerprintOf(step)))) return true;
    const places = found.map(({ what, place }) => `${what} is in ${place}.`).slice(0, MOST_FINDINGS_SHOWN);
    if (places.length === 0) places.push(`It holds what ${isSecret ? 'is' : 'was'} the value of a secret.`);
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
