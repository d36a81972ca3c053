import type { Result } from '../../schema/types.ts';
import { codeOf } from '../../tool/files.ts';
import { mayUseUndeclaredStores, withSharedStores } from '../../tool/stores.ts';
import type { Tool } from '../../tool/types.ts';
import type { Declarations } from '../store/declarations.svelte.ts';

/** The tool with the scopes that the workspace's other tools give the stores that it does not declare. */
export async function withWorkspaceStores(
  { tool, toolId }: { tool: Tool; toolId?: string },
  declarations: Declarations,
): Promise<Result<Tool, string>> {
  if (!mayUseUndeclaredStores(tool)) return { ok: true, value: tool };
  await declarations.load();
  const others = declarations.all.filter(({ id }) => id !== toolId);
  return withSharedStores(tool, others);
}

/** The tools, declaring the stores that they name and that only other tools declare. Throws if those disagree. */
export function withStoresLeftBehind(tools: Tool[], declarations: Declarations): Tool[] {
  const names = new Set(tools.map(({ name }) => name));
  const declared = new Set(tools.flatMap(({ stores = [] }) => stores.map(({ name }) => name)));
  const rest = declarations.all.filter(({ name, stores }) => stores && !names.has(name));
  return tools.map((tool) => {
    const relevant = rest.map(({ name, stores = [] }) => ({
      name,
      stores: stores.filter((each) => !declared.has(each.name) && codeOf(tool).includes(each.name)),
    }));
    const shared = withSharedStores(tool, relevant);
    if (!shared.ok) throw new Error(shared.error);
    return shared.value;
  });
}
