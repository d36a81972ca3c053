import type { Tool } from '../../tool/types.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { withSecretsForServer } from './secrets-for-server.ts';

/** A server has no workspace and does not read its tools' code, so each tool must hold what those say now. */
export async function toolsForFormat(
  tools: Tool[],
  formatName: string,
  { data, store }: Workspace,
): Promise<Tool[]> {
  if (!formatName.startsWith('mcp-server')) return tools;
  const { followCode } = await import('../../call/follow-code.ts');
  const { withStoresLeftBehind } = await import('../run/shared-stores.ts');
  await data.declaredSecrets.load();
  const variables = data.variables.map((variable) => data.withDeclaration(variable));
  const declaring = await withStoresLeftBehind(withSecretsForServer(tools, variables), store);
  return Promise.all(declaring.map(async (tool) => (await followCode(tool)).tool));
}
