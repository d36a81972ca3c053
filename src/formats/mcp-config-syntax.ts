// How the configs of MCP clients are written, for one that is pasted in the page and for the file of `--servers`.
import { asText, isObject } from '../schema/json.ts';
import type { JsonObject } from '../schema/types.ts';

const LISTS = ['mcpServers', 'servers', 'context_servers', 'mcp'];
const URL_KEYS = ['url', 'serverUrl', 'httpUrl'];
const REFERENCE = /\$\{(?:(env|input|config|command):)?([\w./-]+)(?::-([^}]*))?\}/g;

/** `${NAME}` as each client spells it: also `${env:NAME}`, `${input:an-id}` and `${NAME:-default}`. */
export interface Reference {
  text: string;
  kind: string | undefined;
  name: string;
  fallback: string | undefined;
}

/** The servers by name. In VS Code's settings.json they are a list inside a list. */
export function serverListIn(config: JsonObject): JsonObject | undefined {
  // A server may be named like a list.
  const list = LISTS.map((key) => config[key])
    .filter(isObject)
    .find((each) => !urlOfEntry(each) && typeof each.command !== 'string');
  return list && (serverListIn(list) ?? list);
}

export function urlOfEntry(entry: JsonObject): string | undefined {
  return URL_KEYS.map((key) => asText(entry[key])).find(Boolean);
}

export function replaceReferences(value: string, replace: (reference: Reference) => string): string {
  return value.replace(
    REFERENCE,
    (text, kind: string | undefined, name: string, fallback: string | undefined) =>
      replace({ text, kind, name, fallback }),
  );
}
