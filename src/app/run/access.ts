// What a tool asks to see of the workspace, and what it may.
import type { HostAccess } from '../../call/environment.ts';
import { DEFAULT_NAMESPACE, variableKey } from '../../storage/data-store.ts';
import { noGrants, type Grants, type Provenance } from '../../storage/records.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { codeOf } from '../../tool/files.ts';
import { hostOf, serverOf, variablesOf } from '../../tool/server.ts';
import { usesMemory } from '../../tool/state-use.ts';
import { scopeOf, storesNamed } from '../../tool/stores.ts';
import type { Tool, Variable } from '../../tool/types.ts';

export interface Holder {
  tool: Tool;
  provenance: Provenance;
  grants: Grants;
}

/** One line of the checklist. `key` is what its grant is stored as. */
export interface AccessRequest {
  kind: keyof Grants;
  key: string;
  label: string;
}

/** Names in the workspace that the tool's code may be after. */
export interface Known {
  variables: StoredVariable[];
  storeNames: string[];
  metadataKeys: string[];
  grantedHosts?: string[];
}

export const WHOLE_CONTEXT = '*';

const REDIRECTS = '/redirects';

export function isOwn({ kind }: Provenance): boolean {
  return kind === 'written' || kind === 'example';
}

/** Even the person's own tool needs a grant for a host: its arguments come from a model, and may name any. */
export function mayUse({ provenance, grants }: Holder, kind: keyof Grants, key: string): boolean {
  return (isOwn(provenance) && kind !== 'hosts') || grants[kind].includes(key);
}

/** The grant to follow a host's redirects stands beside that of the host itself. */
export function hostKeys(host: string, access: HostAccess): string[] {
  if (access === 'refused') return [];
  return access === 'granted' ? [host] : [host, `${host}${REDIRECTS}`];
}

export function isHostKey(key: string): boolean {
  return !key.endsWith(REDIRECTS);
}

export function accessTo({ hosts }: Grants, host: string): HostAccess {
  if (!hosts.includes(host)) return 'refused';
  return hosts.includes(`${host}${REDIRECTS}`) ? 'granted-with-redirects' : 'granted';
}

export function grantsFor(requests: AccessRequest[]): Grants {
  const grants = noGrants();
  for (const { kind, key } of requests) grants[kind].push(key);
  return grants;
}

/** A grant names the scope, so that the same code cannot come back asking for another. */
export function storeKey(tool: Tool, name: string): string {
  return `${scopeOf(tool, name)}/${name}`;
}

/** A variable is secret if it is marked so, or if one of `tools` declares it so. */
export function secretsAmong(variables: StoredVariable[], tools: Tool[]): StoredVariable[] {
  const declared = new Set(
    tools.flatMap((tool) => tool.variables ?? []).flatMap(({ name, secret }) => (secret ? name : [])),
  );
  return variables.filter(({ name, secret }) => secret || declared.has(name));
}

/** A tool's variables, with each as a secret that the Environment screen marks so in any namespace. */
export function withMarkedSecrets(declared: Variable[], stored: StoredVariable[]): Variable[] {
  const marked = new Set(stored.filter(({ secret }) => secret).map(({ name }) => name));
  return declared.map((variable) => (marked.has(variable.name) ? { ...variable, secret: true } : variable));
}

/** By name. A later namespace of the tool wins, and a variable that is empty counts as not set. */
export function variablesInReach(
  tool: Pick<Tool, 'namespaces'>,
  all: StoredVariable[],
): Map<string, StoredVariable> {
  const namespaces = [DEFAULT_NAMESPACE, ...(tool.namespaces ?? [])];
  const inOrder = namespaces.flatMap((namespace) =>
    all.filter((variable) => variable.namespace === namespace && variable.value !== ''),
  );
  return new Map(inOrder.map((variable) => [variable.name, variable]));
}

/** What the tool declares, and what its code names. Code that names a thing it does not use only costs a line. */
export function requestsOf(tool: Tool, known: Known): AccessRequest[] {
  const source = codeOf(tool);
  const server = serverOf(tool);
  const inCode = (names: Iterable<string>, sign: RegExp): string[] =>
    sign.test(source) ? [...names].filter((name) => source.includes(name)) : [];
  const distinct = (...lists: string[][]): string[] => [...new Set(lists.flat())].filter(Boolean);
  const reachable = variablesInReach(tool, known.variables);

  const variables = distinct(
    (tool.variables ?? []).map(({ name }) => name),
    variablesOf(server),
    inCode(reachable.keys(), /env/),
  ).map((name) => {
    const { namespace, secret } = reachable.get(name) ?? { namespace: DEFAULT_NAMESPACE };
    return {
      kind: 'variables',
      key: variableKey({ namespace, name }),
      label: `${secret ? 'Secret' : 'Variable'} ${name} in ${namespace}`,
    } as const;
  });
  const stores = distinct(
    (tool.stores ?? []).map(({ name }) => name),
    storesNamed(tool),
    usesMemory(tool) ? known.storeNames : [],
  )
    .filter((name) => name !== 'sessionMeta')
    .map(
      (name) =>
        ({
          kind: 'stores',
          key: storeKey(tool, name),
          label: `Memory store ${name} (${scopeOf(tool, name)})`,
        }) as const,
    );
  const metadata = distinct(
    Object.values(tool.metadataInputs ?? {}),
    source.includes('sessionMeta') ? known.metadataKeys : [],
  );

  return [
    ...variables,
    ...stores,
    ...metadata.map((key) => ({ kind: 'metadata', key, label: `Metadata ${key}` }) as const),
    { kind: 'context', key: WHOLE_CONTEXT, label: 'The context, to read and to write' },
    ...distinct(tool.hosts ?? [], server ? [hostOf(server)] : [], known.grantedHosts ?? []).map(
      (key) =>
        ({
          kind: 'hosts',
          key,
          label: isHostKey(key) ? `Host ${key}` : `Redirects of ${key.replace(REDIRECTS, '')}`,
        }) as const,
    ),
  ];
}
