import type { ToolStore } from '../storage/tool-store.ts';
import { mayUseUndeclaredStores, withSharedStores } from '../tool/stores.ts';
import type { Attempt, Tool } from '../tool/types.ts';
import { mayUse, storeKey } from './access.ts';

/** The tool with the scopes that the workspace's other tools give the stores that it does not declare. */
export async function withWorkspaceStores(
  { tool, toolId }: { tool: Tool; toolId?: string },
  store: ToolStore,
): Promise<Attempt<Tool, string>> {
  if (!mayUseUndeclaredStores(tool)) return { ok: true, value: tool };
  const others = (await store.getMany()).filter(({ id, isArchived }) => id !== toolId && !isArchived);
  const declarations = others.map(({ draft: { tool: other }, provenance, grants }) => ({
    name: other.name,
    // An imported tool must not widen the scope of a store that it is not even allowed to use.
    stores: other.stores?.filter(({ name }) =>
      mayUse({ tool: other, provenance, grants }, 'stores', storeKey(other, name)),
    ),
  }));
  return withSharedStores(tool, declarations);
}
