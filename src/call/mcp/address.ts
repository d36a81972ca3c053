import { own, textOrJson } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import { VARIABLE_REFERENCE, hostOf, variablesOf } from '../../tool/server.ts';
import type { Server } from '../../tool/types.ts';
import { ServerError } from './server-error.ts';

export interface HttpAddress {
  host: string;
  /** As the tool has it, with no value of a variable. */
  template: string;
  url: string;
  headers: Record<string, string>;
}

/** A server with the values of its variables filled in. */
export type Address = HttpAddress | { host: string; name: string };

const VARIABLE_IN_HOST = 'Write the host out. A variable can stand only in the path or the query.';

export function addressOf(server: Server, env: JsonObject): Address {
  const host = hostOf(server);
  const { url: template, name = '', headers = {} } = server;
  if (template === undefined) return { host, name };
  const problem = urlProblem(template);
  if (problem) throw new ServerError('wrong-url', problem);
  const missing = variablesOf(server).filter((variable) => (own(env, variable) ?? '') === '');
  if (missing.length > 0)
    throw new ServerError('other', `The server needs a value for ${missing.join(', ')}.`);

  const fill = (text: string, encode: (value: string) => string): string =>
    text.replace(VARIABLE_REFERENCE, (_, variable: string) => encode(textOrJson(env[variable] ?? '').trim()));
  const filled = Object.entries(headers).map(([header, value]) => [header, fill(value, String)] as const);
  for (const [header, value] of filled) checkHeader(header, value);
  const url = fill(template, encodeURIComponent);
  // The grant is for the host as it is written.
  if (!URL.canParse(url) || new URL(url).host !== host) throw new ServerError('wrong-url', VARIABLE_IN_HOST);
  return { host, template, url, headers: Object.fromEntries(filled) };
}

export function urlProblem(text: string): string | undefined {
  if (/^[^/]*\/\/[^/?]*\$\{/.test(text)) return VARIABLE_IN_HOST;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    return "The server's URL is not an http or https URL.";
  const { username, password } = new URL(text);
  return username || password
    ? 'Put the user name and password in an Authorization header, and not in the URL.'
    : undefined;
}

/** The browser's own message would quote the value. */
function checkHeader(name: string, value: string): void {
  try {
    new Headers().set(name, value);
  } catch {
    throw new ServerError(
      'other',
      `The header ${name} has a character that a header cannot hold, such as a line break.`,
    );
  }
}
