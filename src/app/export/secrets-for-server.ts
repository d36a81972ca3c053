import type { StoredVariable } from '../../storage/data-store.ts';
import { variablesRead } from '../../tool/env-reads.ts';
import type { Tool } from '../../tool/types.ts';
import { withMarkedSecrets } from '../run/access.ts';

/** A server has no Data screen, so its tools must declare each variable that is marked secret there. */
export function withSecretsForServer(tools: Tool[], stored: StoredVariable[]): Tool[] {
  return tools.map((tool) => {
    const { variables: declared = [], source = '' } = tool;
    const undeclared = variablesRead(source)
      .filter((name) => !declared.some((variable) => variable.name === name))
      .map((name) => ({ name }));
    const variables = [
      ...withMarkedSecrets(declared, stored),
      ...withMarkedSecrets(undeclared, stored).filter(({ secret }) => secret),
    ];
    return variables.length > 0 ? { ...tool, variables } : tool;
  });
}
