// A credential that is pasted with a server becomes a secret, so that no tool file holds it.
import { mayNameCredential, namesCredentialHeader } from '../../formats/http/credential-names.ts';
import { ownerOf, variableName } from '../../formats/http/names.ts';
import { isRandom, percentDecoded } from '../../runtime/secrets/parts.ts';
import { findCredentials, isPlaceholder, looksSecret } from '../../tool/credentials.ts';
import { freeName } from '../../tool/name.ts';
import { VARIABLE_REFERENCE, hostOf } from '../../tool/server.ts';
import type { Server } from '../../tool/types.ts';

const SHORTEST_UNNAMED_KEY = 32;
/** As instructions write it: `{API_KEY}`, `<your key>`, `$API_KEY` or `${{ secrets.KEY }}`. */
const BLANK = /^(\$?\{.*\}|<.*>|\$[A-Z_]+)$/;

/** Whatever it is called, this lets its holder in, or stands for what does. */
function isKey(value: string): boolean {
  const isSlug = /^[a-z]+([-_][a-z\d]{1,12})+$/.test(value) && /[g-z]/.test(value);
  const isLong = isRandom(value) && value.length >= SHORTEST_UNNAMED_KEY && !isSlug;
  return isLong || BLANK.test(value) || findCredentials(value).length > 0;
}

function namesVariable(text: string): boolean {
  return text.search(VARIABLE_REFERENCE) >= 0;
}

/** `stored` has the project's variables. `secrets` has the new ones, each empty if only a placeholder stood for it. */
export function withSecretsNamed(
  server: Server,
  stored: Map<string, string>,
): { server: Server; secrets: Map<string, string> } {
  const secrets = new Map<string, string>();
  if (server.url === undefined) return { server, secrets };
  const owner = ownerOf(hostOf(server));

  function reference(purpose: string, given: string): string {
    const value = isPlaceholder(given) ? '' : given;
    const isOther = (name: string): boolean =>
      secrets.has(name) || (value !== '' && (stored.get(name) ?? value) !== value);
    const name = freeName(variableName(owner, purpose), isOther);
    secrets.set(name, value);
    return `\${${name}}`;
  }

  function header(name: string, text: string): string {
    const [, scheme = '', value = ''] = /^((?:Bearer|Basic|Token|ApiKey|Api-Key) +)?(.*)$/is.exec(text) ?? [];
    const isCredential =
      mayNameCredential(name) || namesCredentialHeader(name) || looksSecret(name, text) || isKey(value);
    if (!isCredential || namesVariable(value)) return text;
    return scheme + reference(/authorization/i.test(name) ? 'token' : name, value);
  }

  function parameter(pair: string, name: string, text: string): string {
    const value = percentDecoded(text);
    const isCredential = mayNameCredential(name) || /^key$/i.test(name) || isKey(value);
    return isCredential && !namesVariable(value) ? `${name}=${reference(name, value)}` : pair;
  }

  function segment(text: string): string {
    const value = percentDecoded(text);
    return isKey(value) && !namesVariable(value) ? reference('key', value) : text;
  }

  const [, origin = '', path = '', query = ''] = /^([^/]*\/\/[^/?]*)([^?]*)(.*)$/.exec(server.url) ?? [];
  const url =
    origin + path.replace(/[^/]+/g, segment) + query.replace(/(?<=[?&])([^=&]+)=([^&]*)/g, parameter);
  const headers = Object.entries(server.headers ?? {}).map(
    ([name, value]) => [name, header(name, value)] as const,
  );
  return { server: { url, ...(headers.length > 0 && { headers: Object.fromEntries(headers) }) }, secrets };
}
