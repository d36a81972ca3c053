// What people paste to name an MCP server: a URL, or the config of Claude, Cursor, VS Code or another client.
import { asArray, asObject, asText, textOrJson } from '../schema/json.ts';
import { describeProblem, parseJsonText } from '../schema/json-text.ts';
import { MB } from '../schema/limits.ts';
import { failure, type Json, type JsonObject, type Result } from '../schema/types.ts';
import { withoutFence } from '../text/decode.ts';
import type { Server } from '../tool/types.ts';
import { snakeCase } from './http/names.ts';
import { replaceReferences, serverListIn, urlOfEntry } from './mcp-config-syntax.ts';

export interface NamedServer {
  /** Its key in the config. */
  label?: string;
  server: Server;
}

const RULES = { maxDepth: 100, lenient: true };
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])([:/]|$)/;

export function readMcpConfig(pasted: string): Result<NamedServer[], string> {
  if (pasted.length > MB) return failure('This is larger than the limit of 1 MB. Paste only the servers.');
  const text = withoutFence(pasted).trim();
  const bare = text.replace(/^["'<](\S+)["'>]$/, '$1');
  if (/^[\w[][^\s"]*$/.test(bare)) return { ok: true, value: [{ server: { url: urlFrom(bare) } }] };
  if (!/^["{/]/.test(text)) return fromCommand(text);

  // Instructions often show only the lines that go inside the braces.
  const parsed = parseJsonText(text.startsWith('"') ? `{${text}\n}` : text, RULES);
  if (!parsed.ok) return failure(describeProblem(parsed.error));
  const servers = serversIn(asObject(parsed.value.value));
  if (servers.length > 0) return { ok: true, value: servers };
  return failure('This config has no server. Each needs a name, with a "url" or a "command".');
}

/** Such as `claude mcp add --transport http NAME URL --header "A: b"`. */
function fromCommand(text: string): Result<NamedServer[], string> {
  const [url, ...others] = text.match(/https?:\/\/[^\s"']+/g) ?? [];
  if (!url || others.length > 0) return failure('Give one URL, or a config in JSON with "mcpServers".');
  const headers = Array.from(
    text.matchAll(/\s(?:--header|-H)[ =](["'])([^:"']+):(.*?)\1/g),
    ([, , name = '', value = '']): [string, Json] => [name, value],
  );
  return { ok: true, value: [{ server: httpServer(url, headers) }] };
}

function serversIn(config: JsonObject): NamedServer[] {
  const list = serverListIn(config);
  const single = list ? undefined : serverFrom(config, undefined);
  if (single) return [{ server: single }];
  return Object.entries(list ?? config).flatMap(([label, entry]) => {
    const server = serverFrom(asObject(entry), label);
    return server ? { label, server } : [];
  });
}

/** Of a stdio server only the name is read, since a page never names a program. */
function serverFrom(entry: JsonObject, label: string | undefined): Server | undefined {
  const url = urlOfEntry(entry);
  if (url) return httpServer(url, Object.entries(asObject(entry.headers)));
  if (typeof entry.command !== 'string') return undefined;
  return behindProxy(entry) ?? (label === undefined ? undefined : { name: label });
}

/** `mcp-remote` only carries stdio to a URL, which the page can call by itself. */
function behindProxy({ args, env }: JsonObject): Server | undefined {
  const words = asArray(args).map(asText);
  const url = words.find((word) => /^https?:/.test(word));
  if (!url || !words.some((word) => /^mcp-remote(@|$)/.test(word))) return undefined;
  const values = asObject(env);
  const headers = words.flatMap((word, index): [string, Json][] => {
    const [, name, value = ''] = (words[index - 1] === '--header' && /^([^:]+):(.*)$/.exec(word)) || [];
    const filled = replaceReferences(value, (reference) => asText(values[reference.name]) || reference.text);
    return name ? [[name, filled]] : [];
  });
  return httpServer(url, headers);
}

function httpServer(url: string, headers: [string, Json][]): Server {
  const entries = headers
    .filter(([, value]) => value !== null)
    .map(([name, value]) => [name.trim(), withReferences(textOrJson(value).trim())] as const);
  return { url: urlFrom(url.trim()), ...(entries.length > 0 && { headers: Object.fromEntries(entries) }) };
}

function urlFrom(text: string): string {
  const url = withReferences(text).replace(/#.*/, '');
  if (/^[a-z][\w+.-]*:\/\/|^\$/i.test(url)) return url;
  return `${LOCAL_HOST.test(url) ? 'http' : 'https'}://${url}`;
}

export function withReferences(value: string): string {
  return replaceReferences(value, ({ text, kind, name, fallback }) => {
    if (fallback) return fallback;
    // VS Code's path separator is no variable.
    if (name === '/') return text;
    const isName = (kind ?? 'env') === 'env' && /^[A-Za-z_]\w*$/.test(name);
    return `\${${isName ? name : snakeCase(name).toUpperCase().replace(/^\d/, '_$&')}}`;
  });
}
