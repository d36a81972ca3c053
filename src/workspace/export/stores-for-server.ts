import type { ToolStore } from '../../storage/tool-store.ts';
import type { Tool } from '../../tool/types.ts';

/** A server knows only its own tools, and would give the Session scope to a store that none of them declares. */
export async function withStoresForServer(
  tools: Tool[],
  formatName: string,
  store: ToolStore,
): Promise<Tool[]> {
  if (!formatName.startsWith('mcp-server')) return tools;
  const { withStoresLeftBehind } = await import('../shared-stores.ts');
  return withStoresLeftBehind(tools, store);
}
