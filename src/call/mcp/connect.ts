// From a server's list to tools.
import { asObject, asText, isObject, withoutUndefined } from '../../schema/json.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { checkTool } from '../../tool/check.ts';
import { looksSecret } from '../../tool/credentials.ts';
import { claimName, validName } from '../../tool/name.ts';
import { hostOf, variablesOf } from '../../tool/server.ts';
import type { Server, Tool } from '../../tool/types.ts';
import { isDeeperThan } from '../result-text.ts';
import type { SignIns } from './access.ts';
import { addressOf } from './address.ts';
import { withSession } from './sessions.ts';

export interface Listing {
  tools: Tool[];
  problems: string[];
  /** What the server calls itself, and the version of the protocol that it speaks. */
  about: string;
}

interface Options {
  env?: JsonObject;
  signIns?: SignIns;
  signal?: AbortSignal;
}

/** Rejects with what stands in the way. The caller has the person's word that this server may be reached. */
export async function listTools(server: Server, options: Options = {}): Promise<Listing> {
  const { env = {}, signIns, signal = new AbortController().signal } = options;
  return withSession(addressOf(server, env), signIns, signal, async (session) => {
    const { client } = session;
    const offersTools = client.getServerCapabilities()?.tools !== undefined;
    const listed = await session.definitions(signal, { isFresh: true }).catch((error: unknown) => {
      if (offersTools) throw error;
      return [];
    });
    const { name, title = name ?? hostOf(server), version = '' } = client.getServerVersion() ?? {};
    const about = `${`${title} ${version}`.trim()}, MCP ${client.getNegotiatedProtocolVersion()}`;
    return { ...toolsFrom(listed, server), about };
  });
}

function toolsFrom(listed: Json[], server: Server): Omit<Listing, 'about'> {
  const tools: Tool[] = [];
  const problems = listed.length === 0 ? ['The server has no tools.'] : [];
  const [namesThere, namesHere] = [new Set<string>(), new Set<string>()];
  for (const [index, definition] of listed.map(asObject).entries()) {
    const name = asText(definition.name);
    const leaveOut = (why: string): void =>
      void problems.push(`${name.slice(0, 200) || `Tool ${index + 1}`} is left out. ${why}`);
    if (!name) leaveOut('It has no name.');
    else if (namesThere.has(name)) leaveOut('The server lists this name twice.');
    else if (isDeeperThan(definition, VALUE_LIMITS.depth))
      leaveOut(`It is nested deeper than the limit of ${VALUE_LIMITS.depth} levels.`);
    else {
      const checked = checkTool(
        toolFrom(definition, claimName(validName(name), namesHere), { ...server, tool: name }),
      );
      if (checked.ok) tools.push(checked.value);
      else leaveOut(checked.error.map(({ message }) => message).join(' '));
    }
    namesThere.add(name);
  }
  return { tools, problems };
}

/** Only MCP's own fields are taken: a server must not slip in code, or ask for more. */
function toolFrom(definition: JsonObject, name: string, server: Server): object {
  const { title, description, inputSchema, outputSchema, annotations } = definition;
  const parsed = withoutUndefined({
    description: description ?? undefined,
    inputSchema: isObject(inputSchema ?? {}) ? { type: 'object', ...asObject(inputSchema) } : inputSchema,
    outputSchema: outputSchema ?? undefined,
  });
  return withoutUndefined({
    formatVersion: 1,
    name,
    title: asText(title) || undefined,
    ...parsed,
    annotations: annotations ?? undefined,
    ...fieldsForReaching(server),
    parsed,
  });
}

/** The server, with the host and the variables that a tool on it asks for. */
export function fieldsForReaching(server: Server): Pick<Tool, 'server' | 'variables' | 'hosts'> {
  const variables = variablesOf(server).map((name) => ({
    name,
    ...(looksSecret(name) && { secret: true }),
    required: true,
  }));
  return { server, ...(variables.length > 0 && { variables }), hosts: [hostOf(server)] };
}
