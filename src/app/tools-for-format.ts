import type { StoredVariable } from '../storage/types.ts';
import { fileEntryOf } from '../tool/entry.ts';
import { variablesRead } from '../tool/env-reads.ts';
import { codeOf } from '../tool/files.ts';
import type { Tool } from '../tool/types.ts';
import { withMarkedSecrets } from './run/access.ts';
import { withStoresLeftBehind } from './run/shared-stores.ts';
import type { Workspace } from './workspace.svelte.ts';

/** The first two keep a tool as it is, and the last leaves Python out. */
const SHOW_NO_PYTHON_DEFINITION = ['toolwright', 'project', 'mcp-server-node'];

/** A server has no workspace and does not read its tools' code, so each tool must hold what those say now. */
export async function toolsForFormat(
  given: Tool[],
  formatName: string,
  { data }: Workspace,
): Promise<Tool[]> {
  const tools = SHOW_NO_PYTHON_DEFINITION.includes(formatName) ? given : await withOwnDefinitions(given);
  if (!formatName.startsWith('mcp-server')) return tools;
  const { followCode } = await import('../call/follow-code.ts');
  await data.declarations.load();
  const variables = data.variables.map((variable) => data.withDeclaration(variable));
  const declaring = withStoresLeftBehind(withSecretsForServer(tools, variables), data.declarations);
  return Promise.all(declaring.map(async (tool) => (await followCode(tool)).tool));
}

/** For tools that are about to be shown to a model. One at a time, since those of one file share a reading. */
export async function withOwnDefinitions(tools: Tool[]): Promise<Tool[]> {
  if (!tools.some(fileEntryOf)) return tools;
  const { withOwnDefinition } = await import('../call/follow-framework.ts');
  const read: Tool[] = [];
  // A program that does not start may take its whole time limit to show that.
  const failed = new Set<string | undefined>();
  for (const tool of tools) {
    const path = fileEntryOf(tool)?.path;
    const own = failed.has(path) ? undefined : await withOwnDefinition(tool);
    if (!own) failed.add(path);
    read.push(own ?? tool);
  }
  return read;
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
