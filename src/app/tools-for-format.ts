import type { StoredVariable } from '../storage/types.ts';
import { variablesRead } from '../tool/env-reads.ts';
import { codeOf } from '../tool/files.ts';
import type { Tool } from '../tool/types.ts';
import { withMarkedSecrets } from './run/access.ts';
import { withStoresLeftBehind } from './run/shared-stores.ts';
import type { Workspace } from './workspace.svelte.ts';

/** A server has no workspace and does not read its tools' code, so each tool must hold what those say now. */
export async function toolsForFormat(
  tools: Tool[],
  formatName: string,
  { data }: Workspace,
): Promise<Tool[]> {
  if (!formatName.startsWith('mcp-server')) return tools;
  const { followCode } = await import('../call/follow-code.ts');
  await data.declarations.load();
  const variables = data.variables.map((variable) => data.withDeclaration(variable));
  const declaring = withStoresLeftBehind(withSecretsForServer(tools, variables), data.declarations);
  return Promise.all(declaring.map(async (tool) => (await followCode(tool)).tool));
}

/** A server has no Environment screen, so its tools must declare each variable that is marked secret there. */
export function withSecretsForServer(tools: Tool[], stored: StoredVariable[]): Tool[] {
  return tools.map((tool) => {
    const { variables: declared = [] } = tool;
    const undeclared = variablesRead(codeOf(tool))
      .filter((name) => !declared.some((variable) => variable.name === name))
      .map((name) => ({ name }));
    const variables = [
      ...withMarkedSecrets(declared, stored),
      ...withMarkedSecrets(undeclared, stored).filter(({ secret }) => secret),
    ];
    return variables.length > 0 ? { ...tool, variables } : tool;
  });
}
