// What an export lets each tool do, by what the person has allowed it here.
import type { Permissions } from '../../formats/servers/permissions.ts';
import type { ExportNote, WritableFormat } from '../../formats/writable.ts';
import { withoutUndefined } from '../../schema/json.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { variablesRead } from '../../tool/env-reads.ts';
import { codeOf } from '../../tool/files.ts';
import { usesContext } from '../../tool/state-use.ts';
import type { Tool } from '../../tool/types.ts';
import { requestsOf } from './access-requests.ts';
import { WHOLE_CONTEXT, accessTo, isHostKey, isOwn, mayUse, storeKey } from './access.ts';

export interface Standing extends Pick<StoredTool, 'provenance' | 'grants'> {
  /** Whoever exports it vouches for it, so it gets all that it asks for. */
  isTrusted: boolean;
  /** The tool is a published version whose code is not that of the draft, which the person reviews. */
  isEarlierCode?: boolean;
}

interface Permitted {
  tools: Tool[];
  notes: ExportNote[];
  permissions: Map<string, Permissions>;
}

const MAKES_REQUESTS = /\b(fetch|axios)\b/;
const UNAPPROVED = 'It is imported, and you have not approved it';

/** `standings` has one for each tool. Throws if that leaves the format no tool to run. */
export function permittedAmong(
  tools: Tool[],
  standings: Standing[],
  { permits, runs }: WritableFormat,
  variables: StoredVariable[],
): Permitted {
  const permitted: Permitted = { tools: [], notes: [], permissions: new Map() };
  const leftOut: string[] = [];
  for (const [index, tool] of tools.entries()) {
    const standing = standings[index];
    if (!standing) throw new Error(`The permissions of ${tool.name} are not known.`);
    const tell = (text: string): void => void permitted.notes.push({ tool: tool.name, kind: 'loss', text });
    if (!isRunBy(runs, tool)) permitted.tools.push(withGrantedStores(tool, standing));
    else if (permits === 'granted') {
      permitted.tools.push(withGrantedHosts(tool, standing, tell));
      const permissions = permissionsOf(tool, standing, variables, tell);
      // Of two tools with one name, a server gets the first.
      if (Object.keys(permissions).length > 0 && !permitted.permissions.has(tool.name))
        permitted.permissions.set(tool.name, permissions);
    } else if (isApproved(tool, standing, variables)) permitted.tools.push(tool);
    else if (permits === 'approved') leftOut.push(tool.name);
    else {
      permitted.tools.push(tool);
      tell(`${UNAPPROVED}. Read its code before you run it, since it has no sandbox there.`);
    }
  }

  const advice =
    'Python has no sandbox outside the page, so read its code, and then choose to trust it here.';
  if (leftOut.length > 0 && !permitted.tools.some((tool) => isRunBy(runs, tool)))
    throw new Error(`This server would have no tool. ${leftOut[0] ?? ''}: ${UNAPPROVED}. ${advice}`);
  // With no `tool`, since such a note is dropped for a tool that is not in the file.
  for (const name of leftOut)
    permitted.notes.push({ kind: 'loss', text: `${name} is left out. ${UNAPPROVED}. ${advice}` });
  return permitted;
}

export function isRunBy(runs: WritableFormat['runs'], { language }: Tool): boolean {
  return runs?.some((each) => each === (language === 'typescript' ? 'javascript' : language)) ?? false;
}

/**
 * With no sandbox a tool has everything, so the person must have allowed it all that it asks for. That includes the
 * context, which only a review of its permissions can allow. Hosts are allowed in passing, during a run.
 */
export function isApproved(tool: Tool, standing: Standing, variables: StoredVariable[]): boolean {
  const { provenance, grants, isTrusted, isEarlierCode } = standing;
  if (isTrusted || isOwn(provenance)) return true;
  const requests = requestsOf(tool, { variables, storeNames: [], metadataKeys: [] });
  return !isEarlierCode && requests.every(({ kind, key }) => kind === 'hosts' || grants[kind].includes(key));
}

/** A tool that a server leaves out still gives a store its scope, if it may use that store. */
function withGrantedStores(tool: Tool, standing: Standing): Tool {
  const stores = tool.stores?.filter(({ name }) =>
    mayUse({ ...standing, tool }, 'stores', storeKey(tool, name)),
  );
  return standing.isTrusted || !stores ? tool : { ...tool, stores };
}

function withGrantedHosts(tool: Tool, { grants, isTrusted }: Standing, tell: (text: string) => void): Tool {
  const { hosts: asked = [] } = tool;
  const hosts = [...new Set([...(isTrusted ? asked : []), ...grants.hosts.filter(isHostKey)])];
  const refused = asked.filter((host) => !hosts.includes(host));
  const remedy = 'on its Access tab, or start the server with --allow-host.';
  if (refused.length > 0)
    tell(`It cannot reach ${refused.join(', ')}, which you have not allowed. Do that ${remedy}`);
  else if (hosts.length === 0 && MAKES_REQUESTS.test(codeOf(tool)))
    tell(`It seems to make requests, and can reach no host. Allow its hosts ${remedy}`);
  return withoutUndefined({ ...tool, hosts: hosts.length > 0 ? hosts : undefined });
}

function permissionsOf(
  tool: Tool,
  { provenance, grants, isTrusted }: Standing,
  variables: StoredVariable[],
  tell: (text: string) => void,
): Permissions {
  const following = grants.hosts.filter((host) => accessTo(grants, host) === 'granted-with-redirects');
  const redirects = following.length > 0 ? { followRedirects: following } : {};
  if (isTrusted || isOwn(provenance)) return redirects;

  // On a server, a variable may have a value that it lacks here.
  const unset = variablesRead(codeOf(tool)).map((name) => ({ name }));
  const asking = { ...tool, hosts: [], variables: [...(tool.variables ?? []), ...unset] };
  const lacking = requestsOf(asking, { variables, storeNames: [], metadataKeys: [] }).filter(
    ({ kind, key }) => !grants[kind].includes(key) && (kind !== 'context' || usesContext(tool)),
  );
  if (lacking.length > 0)
    tell(
      `It is imported, and will run with missing permissions: ${lacking.map(({ label }) => label).join('; ')}. Allow them on its Access tab.`,
    );

  const stores = new Set(grants.stores.map((key) => key.slice(key.indexOf('/') + 1)));
  const only = {
    variables: grants.variables,
    stores: [...stores].filter((name) => grants.stores.includes(storeKey(tool, name))),
    metadata: grants.metadata,
    context: grants.context.includes(WHOLE_CONTEXT),
  };
  return { ...redirects, only };
}
