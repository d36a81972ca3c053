import type { StoredVariable } from '../../storage/types.ts';
import { undeclaredVariables } from '../../tool/env-reads.ts';
import type { Tool } from '../../tool/types.ts';
import { withMarkedSecrets } from './access.ts';

/** A server or a teammate has no marks from this Environment screen, so the tool declares each secret that it reads. */
export function withSecretsDeclared(tool: Tool, stored: StoredVariable[]): Tool {
  const variables = [
    ...withMarkedSecrets(tool.variables ?? [], stored),
    ...withMarkedSecrets(undeclaredVariables(tool), stored).filter(({ secret }) => secret),
  ];
  return variables.length > 0 ? { ...tool, variables } : tool;
}

/**
 * The same for a project's own files, in which a tool may say otherwise. Declaring a secret would drop its default, and
 * overruling `secret: false` would leave no way to take a wrong mark back.
 */
export function withMarksShared(tool: Tool, stored: StoredVariable[]): Tool {
  const ordinary = (tool.variables ?? []).flatMap((variable) =>
    variable.secret === false || variable.default !== undefined ? variable.name : [],
  );
  const others = stored.filter(({ name }) => !ordinary.includes(name));
  return withSecretsDeclared(tool, others);
}
