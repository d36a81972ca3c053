import { variablesInReach, withMarkedSecrets } from '../../app/run/access.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
import { replaced, type Grants, type StoredTool } from '../../storage/records.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { draftOf } from '../../tool/draft.ts';
import { hostOf, serverOf, variablesOf } from '../../tool/server.ts';
import { areAlike } from '../../tool/traits.ts';
import type { Server, Tool } from '../../tool/types.ts';
import { keyOf, movedTo, updated, type Change } from './changes.ts';

export interface Review {
  server: Server;
  /** The values that were pasted or typed for it. */
  variables: StoredVariable[];
  /** How the project's tools have reached it until now. */
  formerServer: Server;
  changes: Change[];
  problems: string[];
  about: string;
}

/** Takes the chosen changes, and grants the server's tools its host and variables. Gives the tools that are new. */
export async function applyReview(
  workspace: Workspace,
  review: Review,
  chosen: Change[],
): Promise<StoredTool[]> {
  const { store, data } = workspace;
  await data.setVariables(review.variables);
  const marked = (tool: Tool): Tool =>
    tool.variables ? { ...tool, variables: withMarkedSecrets(tool.variables, data.variables) } : tool;
  const byId = new Map(
    chosen.flatMap((change) => (change.stored ? [[change.stored.id, change] as const] : [])),
  );
  for (const { id, draft } of await workspace.tools.read([...byId.keys()]))
    if (byId.get(id)?.kind === 'changed') await store.keepDraft(id, draft.tool);

  const additions = chosen.flatMap(({ kind, listed }) =>
    kind === 'new'
      ? {
          draft: draftOf(marked(listed)),
          provenance: { kind: 'server' as const },
          onClash: 'keep-both' as const,
        }
      : [],
  );
  const added = await store.add(additions);
  const [key, formerKey] = [keyOf(review.server), keyOf(review.formerServer)];
  const touched = await store.update((stored) => {
    const server = serverOf(stored.draft.tool);
    if (!server || ![key, formerKey].includes(keyOf(server))) return undefined;
    const change = byId.get(stored.id);
    const moved = marked(movedTo(stored.draft.tool, review.server));
    const tool = change?.kind === 'changed' ? updated(moved, change.listed) : moved;
    const isSame = change?.kind !== 'changed' && areAlike(tool, stored.draft.tool);
    const next = isSame ? stored : replaced(stored, { ...stored, draft: { ...stored.draft, tool } }, true);
    const isArchived = change ? change.kind === 'removed' : stored.isArchived;
    return { ...next, isArchived, grants: withAccess(stored.grants, tool, data.variables) };
  });
  // A published version never changes, and would go on calling the old URL with the old key.
  for (const { id, published } of touched) {
    if (published && key !== formerKey && keyOf(serverOf(published.tool) ?? {}) === formerKey)
      await store.publish(id, marked(movedTo(published.tool, review.server)));
  }
  return added;
}

/** What reaching its server takes. */
export function accessNeeded(tool: Tool, all: StoredVariable[]): Pick<Grants, 'hosts' | 'variables'> {
  const server = serverOf(tool) ?? {};
  const reachable = variablesInReach(tool, all);
  const variables = variablesOf(server).map((name) =>
    variableKey(reachable.get(name) ?? { namespace: DEFAULT_NAMESPACE, name }),
  );
  return { hosts: [hostOf(server)], variables };
}

function withAccess(grants: Grants, tool: Tool, all: StoredVariable[]): Grants {
  const { hosts, variables } = accessNeeded(tool, all);
  return {
    ...grants,
    hosts: [...new Set([...grants.hosts, ...hosts])],
    variables: [...new Set([...grants.variables, ...variables])],
  };
}
