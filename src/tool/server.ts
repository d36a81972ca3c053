// A tool with a `server` lives on an MCP server, and has no code.
import { isObject } from '../schema/json.ts';
import type { Server, Tool } from './types.ts';

const STDIO = 'stdio:';
export const VARIABLE_REFERENCE = /\$\{([A-Za-z_]\w*)\}/g;

/** Any other value under `server` is only carried along, as it is in files that were written before it had a meaning. */
export function serverOf({ language, server }: { language?: unknown; server?: unknown }): Server | undefined {
  const isServer = isObject(server) && typeof (server.url ?? server.name) === 'string';
  return isServer && language === undefined ? server : undefined;
}

/** The tool can be renamed here, and the server still knows it by this name. */
export function nameOnServer(tool: Tool): string {
  return serverOf(tool)?.tool ?? tool.name;
}

/** What must be granted to reach it: its host, or `stdio:NAME`. It also names the server in messages. */
export function hostOf({ url, name = '' }: Server): string {
  if (url === undefined) return STDIO + name;
  return URL.canParse(url) ? new URL(url).host : url;
}

/** The variables that its URL and headers name. */
export function variablesOf(server: Server | undefined): string[] {
  const texts = JSON.stringify([server?.url, server?.headers]);
  return [...new Set(Array.from(texts.matchAll(VARIABLE_REFERENCE), ([, name = '']) => name))];
}

export function isReadOnly({ annotations }: Pick<Tool, 'annotations'>): boolean {
  return annotations?.readOnlyHint === true;
}

/** With the server's own description and schemas, in place of any that the person drafted. */
export function asOnServer(tool: Tool): Tool {
  if (!serverOf(tool) || !tool.parsed) return tool;
  const { description, inputSchema = tool.inputSchema, outputSchema } = tool.parsed;
  return { ...tool, description, inputSchema, outputSchema };
}
