import type { StoredTool } from '../../storage/records.ts';
import type { ToolStore } from '../../storage/tool-store.ts';
import type { OpenTool } from '../open-tool/open-tool.svelte.ts';

export type ToolOnScreen = Pick<StoredTool, 'draft' | 'published' | 'isArchived'>;

/** These tools, or with no ids all of them, with the edits that have not reached the database yet. */
export async function toolsOnScreen(
  store: ToolStore,
  opened: OpenTool[],
  ids?: string[],
): Promise<ToolOnScreen[]> {
  const tools = new Map<string, ToolOnScreen>(
    (await store.getMany(ids)).map((stored) => [stored.id, stored]),
  );
  for (const { saved } of opened) {
    if (ids ? ids.includes(saved.id) : saved.hasUnsavedEdits)
      tools.set(saved.id, { ...tools.get(saved.id), draft: saved.draft });
  }
  return [...tools.values()];
}
