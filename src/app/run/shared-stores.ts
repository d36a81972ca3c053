import type { Result } from '../../schema/types.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { ToolStore } from '../../storage/tool-store.ts';
import { mayUseUndeclaredStores, withSharedStores } from '../../tool/stores.ts';
import type { Tool } from '../../tool/types.ts';
import { mayUse, storeKey } from './access.ts';

/** The tool with the scopes that the workspace's other tools give the stores that it does not declare. */
export async function withWorkspaceStores(
  { tool, toolId }: { tool: Tool; toolId?: string },
  store: ToolStore,
): Promise<Result<Tool, string>> {
  if (!mayUseUndeclaredStores(tool)) return { ok: true, value: tool };
  const others = (await store.getMany()).filter(({ id, isArchived }) => id !== toolId && !isArchived);
  return withSharedStores(tool, declarationsOf(others));
}

/** The tools, declaring the stores that they name and that only other tools declare. Throws if those disagree. */
export async function withStoresLeftBehind(tools: Tool[], store: ToolStore): Promise<Tool[]> {
  if (!tools.some(mayUseUndeclaredStores)) return tools;
  const names = new Set(tools.map(({ name }) => name));
  const declared = new Set(tools.flatMap(({ stores = [] }) => stores.map(({ name }) => name)));
  const rest = (await store.getMany()).filter(
    ({ draft, isArchived }) => !isArchived && !names.has(draft.tool.name),
  );
  const declarations = declarationsOf(rest);
  return tools.map((tool) => {
    const relevant = declarations.map(({ name, stores = [] }) => ({
      name,
      stores: stores.filter((each) => !declared.has(each.name) && tool.source?.includes(each.name)),
    }));
    const shared = withSharedStores(tool, relevant);
    if (!shared.ok) throw new Error(shared.error);
    return shared.value;
  });
}

function declarationsOf(saved: StoredTool[]): Pick<Tool, 'name' | 'stores'>[] {
  return saved.map(({ draft: { tool: other }, provenance, grants }) => ({
    name: other.name,
    // An imported tool must not widen the scope of a store that it is not even allowed to use.
    stores: other.stores?.filter(({ name }) =>
      mayUse({ tool: other, provenance, grants }, 'stores', storeKey(other, name)),
    ),
  }));
}
