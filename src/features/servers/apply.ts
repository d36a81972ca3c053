import { mayUse, variablesInReach, withMarkedSecrets } from '../../app/run/access.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
import { replaced, type Grants, type StoredTool } from '../../storage/records.ts';
import type { Addition } from '../../storage/tool-store.ts';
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
  /** Where its other variables were found, beside Default. */
  namespaces: string[] | undefined;
  /** How the project's tools have reached it until now. */
  formerServer: Server;
  changes: Change[];
  problems: string[];
  about: string;
}

type Access = Pick<Grants, 'hosts' | 'variables'>;

/**
 * Takes the chosen changes, and gives the tools that are new. What the person just sent to the server is granted to
 * those, and to the tools that could reach it before. An imported tool that names the same server gains nothing.
 */
export async function applyReview(
  workspace: Workspace,
  review: Review,
  chosen: Change[],
): Promise<StoredTool[]> {
  const { store, data } = workspace;
  const { server, namespaces } = review;
  await data.setVariables(review.variables);
  const marked = (tool: Tool): Tool =>
    tool.variables ? { ...tool, variables: withMarkedSecrets(tool.variables, data.variables) } : tool;
  const byId = new Map(
    chosen.flatMap((change) => (change.stored ? [[change.stored.id, change] as const] : [])),
  );
  for (const { id, draft } of await workspace.tools.read([...byId.keys()]))
    if (byId.get(id)?.kind === 'changed') await store.keepDraft(id, draft.tool);

  const additionOf = (tool: Tool): Addition => ({
    draft: draftOf(marked({ ...tool, ...(namespaces && { namespaces }) })),
    provenance: { kind: 'server' },
    onClash: 'keep-both',
  });
  const added = await store.add(
    chosen.flatMap(({ kind, listed }) => (kind === 'new' ? additionOf(listed) : [])),
  );
  const addedIds = new Set(added.map(({ id }) => id));
  const access = accessNeeded({ server, namespaces }, data.variables);
  const [key, formerKey] = [keyOf(server), keyOf(review.formerServer)];
  const touched = await store.update((stored) => {
    const its = serverOf(stored.draft.tool);
    if (!its || ![key, formerKey].includes(keyOf(its))) return undefined;
    const change = byId.get(stored.id);
    const moved = marked(movedTo(stored.draft.tool, server));
    const tool = change?.kind === 'changed' ? updated(moved, change.listed) : moved;
    const isSame = change?.kind !== 'changed' && areAlike(tool, stored.draft.tool);
    const next = isSame ? stored : replaced(stored, { ...stored, draft: { ...stored.draft, tool } }, true);
    const isGranted = addedIds.has(stored.id) || mayReachServer(stored, data.variables);
    return {
      ...next,
      isArchived: change ? change.kind === 'removed' : stored.isArchived,
      grants: isGranted ? withAccess(stored.grants, access) : stored.grants,
    };
  });
  // A published version never changes, and would go on calling the old URL with the old key.
  for (const { id, published } of touched) {
    if (published && key !== formerKey && keyOf(serverOf(published.tool) ?? {}) === formerKey)
      await store.publish(id, marked(movedTo(published.tool, server)));
  }
  return added;
}

export function mayReachServer(
  { draft: { tool }, provenance, grants }: StoredTool,
  all: StoredVariable[],
): boolean {
  const needed = accessNeeded(tool, all);
  return (['hosts', 'variables'] as const).every((kind) =>
    needed[kind].every((key) => mayUse({ tool, provenance, grants }, kind, key)),
  );
}

function accessNeeded(tool: Pick<Tool, 'server' | 'namespaces'>, all: StoredVariable[]): Access {
  const { server = {} } = tool;
  const reachable = variablesInReach(tool, all);
  const variables = variablesOf(server).map((name) =>
    variableKey(reachable.get(name) ?? { namespace: DEFAULT_NAMESPACE, name }),
  );
  return { hosts: [hostOf(server)], variables };
}

function withAccess(grants: Grants, { hosts, variables }: Access): Grants {
  return {
    ...grants,
    hosts: [...new Set([...grants.hosts, ...hosts])],
    variables: [...new Set([...grants.variables, ...variables])],
  };
}
