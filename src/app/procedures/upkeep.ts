// What commands on tools owe to procedures. Their code is loaded only if there are any.
import type { SavedDraft } from '../store/saved-draft.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import type { Procedures } from './procedures.svelte.ts';

const MOST_NAMED = 10;

export async function settledProcedures(workspace: Workspace): Promise<Procedures | undefined> {
  if ((await workspace.connection.read('procedures').count()) === 0) return undefined;
  const procedures = (await import('./procedures.svelte.ts')).proceduresOf(workspace);
  await procedures.settle();
  return procedures;
}

/** A sentence, and a space, that names the procedures which need these tools. Empty if none does. */
export async function breakageOf(workspace: Workspace, toolIds: string[]): Promise<string> {
  const procedures = await settledProcedures(workspace);
  const names = procedures?.using(toolIds).map((procedure) => `“${procedures.nameOf(procedure)}”`) ?? [];
  if (names.length === 0) return '';
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  const list = new Intl.ListFormat('en-GB').format([...names.slice(0, MOST_NAMED), ...rest]);
  return `This breaks the ${names.length === 1 ? 'procedure' : 'procedures'} ${list}. `;
}

/** Asks first only if archiving would break a procedure. */
export async function toggleArchived(workspace: Workspace, saved: SavedDraft): Promise<void> {
  if (saved.status === 'archived') return saved.setArchived(false);
  const action = (): Promise<void> => saved.setArchived(true);
  const breakage = await breakageOf(workspace, [saved.id]);
  if (!breakage) return action();
  const text = `${breakage}A model is never offered an archived tool.`;
  workspace.dialog = { kind: 'confirm', title: `Archive ${saved.tool.name}?`, text, verb: 'Archive', action };
}
