// A credential that is pasted with a server becomes a secret, so that no tool file holds it.
import { mayNameCredential, namesCredentialHeader } from '../../formats/http/credential-names.ts';
import { ownerOf, variableName } from '../../formats/http/names.ts';
import { isRandom, percentDecoded } from '../../runtime/secrets/parts.ts';
import { findCredentials, isPlaceholder } from '../../tool/credentials.ts';
import { freeName } from '../../tool/name.ts';
import { hostOf } from '../../tool/server.ts';
import type { Server } from '../../tool/types.ts';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const SHORTEST_KEY_IN_PATH = 32;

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
      mayNameCredential(name) || namesCredentialHeader(name) || findCredentials(text).length > 0;
    if (!isCredential || value.includes('${')) return text;
    return scheme + reference(/authorization/i.test(name) ? 'token' : name, value);
  }

  function parameter(pair: string, name: string, value: string): string {
    const isCredential = mayNameCredential(name) || /^key$/i.test(name) || findCredentials(value).length > 0;
    return isCredential && !value.includes('${') ? `${name}=${reference(name, percentDecoded(value))}` : pair;
  }

  function segment(text: string): string {
    const value = percentDecoded(text);
    const isKey =
      isRandom(value) &&
      value.length >= SHORTEST_KEY_IN_PATH &&
      !UUID.test(value) &&
      !/^[a-z\d]+([-_][a-z\d]+){2,}$/.test(value);
    return isKey || findCredentials(value).length > 0 ? reference('key', value) : text;
  }

  const [, origin = '', path = '', query = ''] = /^([^/]*\/\/[^/?]*)([^?]*)(.*)$/.exec(server.url) ?? [];
  const url =
    origin + path.replace(/[^/]+/g, segment) + query.replace(/(?<=[?&])([^=&]+)=([^&]*)/g, parameter);
  const headers = Object.entries(server.headers ?? {}).map(
    ([name, value]) => [name, header(name, value)] as const,
  );
  return { server: { url, ...(headers.length > 0 && { headers: Object.fromEntries(headers) }) }, secrets };
}
