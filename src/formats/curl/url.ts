import { splitAt } from '../../text/curl/options.ts';
import { OPEN } from '../../text/curl/shell.ts';
import { call, joined, objectCode, type Code, type KeyValue, type Value } from '../http/expressions.ts';
import { PLACEHOLDER, type Blanks } from './blanks.ts';

export interface UrlParts {
  /** Empty if a variable holds the start of the address. */
  scheme: string;
  /** `user:password`. */
  login: string | undefined;
  host: string;
  path: string;
  query: string;
}

const IN_PATH = new RegExp(`(${PLACEHOLDER.source}|(?<=/):[A-Za-z_]\\w*)`);

/** `URL` cannot do this, because the address may hold variables and placeholders. */
export function splitUrl(text: string): UrlParts {
  const [, scheme, login, host = '', path = '', query = ''] =
    /^(?:(\w+):\/\/)?(?:([^/?#]*)@)?([^/?#]*)([^?#]*)\??([^#]*)/.exec(text.trim()) ?? [];
  const startsInVariable = host.startsWith(OPEN) || /^[{<]/.test(host);
  return { scheme: scheme?.toLowerCase() ?? (startsInVariable ? '' : 'http'), login, host, path, query };
}

/** Without its query. A placeholder in the path is an input, and one in the host a variable. */
export function baseUrlCode({ scheme, host, path }: UrlParts, blanks: Blanks): (string | Code)[] {
  const inHost = host
    .split(IN_PATH)
    .flatMap((part, index) => (index % 2 ? blanks.setting(part) : blanks.parts(part)));
  const inPath = path.split(IN_PATH).flatMap((part, index) => {
    if (index % 2 === 0) return blanks.parts(part);
    const value = blanks.placeholder(part);
    return value.text.startsWith('env') ? value : call('segment', value);
  });
  // People enter a base URL with or without a slash at its end.
  const start = !scheme && path ? [call('baseUrl', joined(inHost))] : inHost;
  return [scheme && `${scheme}://`, ...start, ...inPath];
}

/** The words of a path that say what it is for. */
export function tellingWords({ path }: UrlParts): string[] {
  return path
    .split('/')
    .map((word) => word.replace(/\.\w+$/, ''))
    .filter(
      (word) => /^[a-z][a-z_.-]{1,23}$|^[a-z]{1,12}([A-Z][a-z]{2,12}){1,3}$/.test(word) && word !== 'api',
    )
    .slice(-2);
}

/** `a=1&b=2` as fields, or `undefined` if writing those again would not give a server the same. */
export function fieldsIn(encoded: string, blanks: Blanks): Code | undefined {
  const pairs = encoded
    .split('&')
    .filter(Boolean)
    .map((pair) => splitAt(pair, '='));
  const values = new Map<string, string[]>();
  for (const [rawName, rawValue] of pairs) {
    const [name, value] = [decoded(rawName), decoded(rawValue)];
    if (!name || value === undefined || !/^[\w$@.:[\] -]+$/.test(name)) return undefined;
    // Text such as `cpu value=0.6` or `SELECT a FROM b WHERE c=1` only looks like a form.
    if (rawName.includes(' ')) return undefined;
    // In `items[][id]=1&items[][size]=2` the order says which fields belong together.
    if (name.includes('[][')) return undefined;
    if (!values.get(name)?.push(value)) values.set(name, [value]);
  }
  return objectCode(
    Array.from(values, ([name, list]): KeyValue => [
      name,
      blanks.textField(name, list.length > 1 || name.endsWith('[]') ? list : (list[0] ?? '')),
    ]),
  );
}

/** Encoded text that stays as it is, but for its variables and credentials. */
export function encodedParts(text: string, blanks: Blanks): (string | Code)[] {
  return blanks.parts(text, (value) => call('encodeURIComponent', value));
}

export function formBody(text: string, blanks: Blanks): Value {
  const fields = fieldsIn(text, blanks);
  return fields ? call('urlEncoded', fields) : joined(encodedParts(text, blanks));
}

function decoded(text: string | undefined): string | undefined {
  try {
    return text && decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return undefined;
  }
}
