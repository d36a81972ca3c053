// What a server lists, against the project's tools from it.
import { fieldsForReaching } from '../../call/mcp/connect.ts';
import {
  asObject,
  formatJson,
  isObject,
  mapValues,
  own,
  sameJson,
  withKey,
  withoutUndefined,
} from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import type { StoredTool } from '../../storage/records.ts';
import { revealHidden } from '../../tool/hidden-characters.ts';
import { VARIABLE_REFERENCE, asOnServer, nameOnServer, serverOf, variablesOf } from '../../tool/server.ts';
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
    const its = serverOf(draft.tool);
    return its !== undefined && keyOf(its) === keyOf(server);
  });
}

/** How the project reaches the server at this URL already, perhaps with another key. */
export function knownAs(server: Server, all: StoredTool[]): Server | undefined {
  const urlOf = ({ url }: Server): string | undefined => url?.replace(VARIABLE_REFERENCE, '');
  if (toolsOn(server, all).length > 0) return server;
  return all
    .map(({ draft }) => serverOf(draft.tool))
    .find((other) => other?.url && urlOf(other) === urlOf(server));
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

/** Keeps the descriptions that the person drafted. A schema that the server changed is taken, or calls would fail. */
export function updated(tool: Tool, listed: Tool): Tool {
  const before = asOnServer(tool);
  const taken = (field: 'inputSchema' | 'outputSchema'): Schema | undefined =>
    sameJson(before[field], listed[field])
      ? tool[field]
      : (withOwnDescriptions(listed[field], before[field], tool[field]) as Schema | undefined);
  return withoutUndefined({
    ...tool,
    title: (listed as { title?: string }).title,
    description: tool.description === before.description ? listed.description : tool.description,
    inputSchema: taken('inputSchema') ?? listed.inputSchema,
    outputSchema: taken('outputSchema'),
    annotations: listed.annotations,
    parsed: listed.parsed,
  });
}

/** Taking the server's inputs would undo an edit of them that is more than a description. */
export function replacesEdits(tool: Tool, listed: Tool): boolean {
  const { inputSchema: before } = asOnServer(tool);
  return (
    !sameJson(before, listed.inputSchema) &&
    !sameJson(withOwnDescriptions(before, before, tool.inputSchema), tool.inputSchema)
  );
}

function withOwnDescriptions(
  now: Json | undefined,
  before: Json | undefined,
  mine: Json | undefined,
): Json | undefined {
  if (!isObject(now) || !isObject(mine)) return now;
  const earlier = asObject(before);
  const merged = mapValues(
    now,
    (part, key) => withOwnDescriptions(part, own(earlier, key), own(mine, key)) ?? part,
  );
  const isDrafted = typeof mine.description === 'string' && mine.description !== earlier.description;
  return isDrafted ? withKey(merged, 'description', mine.description) : merged;
}

/** The same tool, reached through another URL or with other headers. */
export function movedTo(tool: Tool, server: Server): Tool {
  if (keyOf(server) === keyOf(tool.server ?? {})) return tool;
  const reaching = fieldsForReaching({ ...server, tool: nameOnServer(tool) });
  const named = [...variablesOf(tool.server), ...variablesOf(server)];
  const others = (tool.variables ?? []).filter(({ name }) => !named.includes(name));
  const variables = [...others, ...(reaching.variables ?? [])];
  return withoutUndefined({ ...tool, ...reaching, variables: variables.length > 0 ? variables : undefined });
}
