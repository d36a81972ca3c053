// What a server lists, against the project's tools from it.
import { formatJson, sameJson, withoutUndefined } from '../../schema/json.ts';
import type { StoredTool } from '../../storage/records.ts';
import { revealHidden } from '../../tool/hidden-characters.ts';
import { asOnServer, nameOnServer, serverOf, variablesOf } from '../../tool/server.ts';
import type { Server, Tool } from '../../tool/types.ts';

export type Change =
  | { kind: 'new'; listed: Tool; stored?: undefined }
  | { kind: 'changed' | 'same'; listed: Tool; stored: StoredTool }
  | { kind: 'removed'; listed?: undefined; stored: StoredTool };

const ORDER: Change['kind'][] = ['changed', 'removed', 'new', 'same'];

/** Tools with the same key are on one server, and reach it in the same way. */
export function keyOf({ url, name, headers = {} }: Server): string {
  return JSON.stringify([url, name, Object.entries(headers).sort()]);
}

export function toolsOn(server: Server, all: StoredTool[]): StoredTool[] {
  return all.filter(({ draft }) => {
    const own = serverOf(draft.tool);
    return own !== undefined && keyOf(own) === keyOf(server);
  });
}

/** An archived tool that the server lists counts as changed, since taking that change brings it back. */
export function changesBetween(stored: StoredTool[], listed: Tool[]): Change[] {
  const byName = new Map(listed.map((tool) => [nameOnServer(tool), tool]));
  const known = new Set(stored.map(({ draft }) => nameOnServer(draft.tool)));
  const ofStored = stored.flatMap((each): Change[] => {
    const now = byName.get(nameOnServer(each.draft.tool));
    if (!now) return each.isArchived ? [] : [{ kind: 'removed', stored: each }];
    const isSame = !each.isArchived && sameJson(definitionOf(each.draft.tool), definitionOf(now));
    return [{ kind: isSame ? 'same' : 'changed', listed: now, stored: each }];
  });
  const added = listed
    .filter((tool) => !known.has(nameOnServer(tool)))
    .map((tool): Change => ({ kind: 'new', listed: tool }));
  return [...ofStored, ...added].sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

function definitionOf(tool: Tool): object {
  const { title, description, inputSchema, outputSchema, annotations } = asOnServer(tool) as Tool & {
    title?: string;
  };
  return withoutUndefined({ title, description, annotations, inputSchema, outputSchema });
}

/** For a diff, with the description as lines and nothing hidden. */
export function definitionText(tool: Tool): string {
  const { description = '', ...others } = definitionOf(tool) as Partial<Tool>;
  return revealHidden(`${description}\n\n${formatJson(others)}`);
}

/** Keeps a description that the person drafted. A schema that the server changed is taken, or calls would fail. */
export function updated(tool: Tool, listed: Tool): Tool {
  const before = asOnServer(tool);
  const taken = <Field extends 'inputSchema' | 'outputSchema'>(field: Field): Tool[Field] =>
    sameJson(before[field], listed[field]) ? tool[field] : listed[field];
  return withoutUndefined({
    ...tool,
    title: (listed as { title?: string }).title,
    description: tool.description === before.description ? listed.description : tool.description,
    inputSchema: taken('inputSchema'),
    outputSchema: taken('outputSchema'),
    annotations: listed.annotations,
    parsed: listed.parsed,
  });
}

/** The same tool, reached through another URL or with other headers. `reached` is any tool that is reached so. */
export function movedTo(tool: Tool, reached: Tool): Tool {
  const server = { ...reached.server, tool: nameOnServer(tool) };
  if (keyOf(server) === keyOf(tool.server ?? {})) return tool;
  const named = [...variablesOf(tool.server), ...variablesOf(server)];
  const variables = [
    ...(tool.variables ?? []).filter(({ name }) => !named.includes(name)),
    ...(reached.variables ?? []),
  ];
  return withoutUndefined({
    ...tool,
    server,
    hosts: reached.hosts,
    variables: variables.length > 0 ? variables : undefined,
  });
}
