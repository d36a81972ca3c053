// What a sync left undone, and why.
import { causeOf } from '../notices.svelte.ts';
import { OUT_OF_REACH } from './disk.ts';
import { hashOf, type ItemStep } from './items.ts';

export type IssueKind =
  | 'conflict'
  /** The folder's file cannot be read, or one side could not be written. */
  | 'broken'
  /** The folder's file looks half written. The person may take it anyway. */
  | 'doubtful'
  /** The page's version holds a variable's value, or what may be a credential. The person may write it anyway. */
  | 'private'
  | 'secret'
  | 'imported'
  /** It stays in the page, and there is nothing to fix in the folder. */
  | 'skipped';

export interface Issue {
  kind: IssueKind;
  /** The file that it is about, or the item's name if it has none yet. */
  place: string;
  text: string;
  step: ItemStep;
}

/** The person is told of it on every screen. */
export function needsAttention({ kind }: Issue): boolean {
  return kind !== 'imported' && kind !== 'skipped';
}

export function keyOfIssue({ kind, step: { page, folder } }: Issue): string {
  return JSON.stringify([kind, page?.id, folder?.path]);
}

export function issueOf(kind: IssueKind, step: ItemStep, text: string): Issue {
  const { page, folder, fields } = step;
  const isOfSource = fields.includes('source') && folder?.sourcePath;
  return { kind, step, text, place: isOfSource || (folder?.path ?? page?.name ?? '') };
}

export function failureOf(step: ItemStep, error: unknown): Issue {
  const side = step.action === 'push' || step.action === 'remove-from-folder' ? 'folder' : 'page';
  return issueOf('broken', step, `The change could not be made in the ${side}. ${causeOf(error)}`);
}

/** Those that show in the comparison itself. */
export function issuesAmong(steps: ItemStep[]): Issue[] {
  return steps.flatMap((step) => {
    const { action, page, folder } = step;
    if (action === 'conflict') return issueOf('conflict', step, conflictText(step));
    if (action === 'push' && page.importedFrom)
      return issueOf('imported', step, 'It is imported, and is not written until you trust it.');
    if (action !== 'wait') return [];
    const isBroken = folder?.problem !== undefined && folder.problem !== OUT_OF_REACH;
    return issueOf(isBroken ? 'broken' : 'skipped', step, folder?.problem ?? page?.problem ?? '');
  });
}

function conflictText({ base, folder, fields }: ItemStep<'conflict'>): string {
  return base && fields.every((field) => folder.hashes[field] === base.hashes[field])
    ? 'The page has an edit that was made for another version of it, perhaps on another branch.'
    : 'The page and the folder have different versions.';
}

/** Stands for exactly what the step would write, so that the person's leave covers no later version. */
export function fingerprintOf({ action, page, folder }: ItemStep): string {
  const from = action === 'push' ? page : folder;
  return hashOf([action, from?.kind, from?.name, from?.hashes]);
}
