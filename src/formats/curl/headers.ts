import { binaryStringOf } from '../../schema/base64.ts';
import { change, noteOn } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import { splitAt, type Option } from '../../text/curl/options.ts';
import { CLOSE, OPEN } from '../../text/curl/shell.ts';
import { namesCredentialHeader } from '../http/credential-names.ts';
import { call, joined, type KeyValue, type Value } from '../http/expressions.ts';
import type { Blanks } from './blanks.ts';

const OPTION_HEADERS = new Map<string, (value: string) => string>([
  ['header', (value) => value],
  ['user-agent', (value) => `User-Agent: ${value}`],
  ['referer', (value) => `Referer: ${value}`],
  ['range', (value) => `Range: bytes=${value}`],
  ['cookie', (value) => `Cookie: ${value}`],
  ['oauth2-bearer', (value) => `Authorization: Bearer ${value}`],
]);
export const HEADER_OPTIONS = [...OPTION_HEADERS.keys(), 'user'];

const SET_BY_FETCH = /^(content-length|accept-encoding|connection|host|te|expect|transfer-encoding)$/i;
/** What a browser says of itself, of the page that it showed and of its cache. */
const BROWSERS_OWN =
  /^(sec-.*|user-agent|referer|origin|priority|dnt|pragma|cache-control|if-none-match|if-modified-since|authority|upgrade-insecure-requests|x-client-data|alt-used)$/i;

/** The headers that a command sets, each name once. */
export function headersIn(options: Option[]): { headers: Option[]; notes: Note[] } {
  const all = new Map<string, Option>();
  for (const [option, text] of options) {
    const [rawName, rawValue] = splitAt(OPTION_HEADERS.get(option)?.(text) ?? '', ':');
    // `Name;` sends an empty header, and `Name:` none.
    const isEmpty = rawValue === undefined && rawName.endsWith(';');
    const [name, value] = [rawName.replace(/;$/, '').trim(), rawValue?.trim() ?? ''];
    if (!(value || isEmpty) || !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) continue;
    const [, earlier] = all.get(name.toLowerCase()) ?? [];
    const separator = /^cookie$/i.test(name) ? '; ' : ', ';
    all.set(name.toLowerCase(), [
      name,
      earlier && !/^content-type$/i.test(name) ? earlier + separator + value : value,
    ]);
  }
  const isFromBrowser = all.has('sec-fetch-mode') || all.get('user-agent')?.[1].startsWith('Mozilla/');
  const isDropped = ([name]: Option): boolean =>
    SET_BY_FETCH.test(name) || (isFromBrowser === true && BROWSERS_OWN.test(name));
  const headers = [...all.values()];
  return {
    headers: headers.filter((header) => !isDropped(header)),
    notes: noteOn(
      headers.filter(isDropped).map(([name]) => name),
      (list) => change(`Left out headers that a browser sets by itself: ${list}.`),
    ),
  };
}

export function headerEntry([name, value]: Option, blanks: Blanks): KeyValue {
  const [, scheme, token] =
    /^(Bearer|Basic|Token|Bot|Key|Api-?Key|OAuth|SSWS|[\w-]+-Key) +(.+)$/is.exec(value) ?? [];
  if (scheme && token && /auth/i.test(name))
    return [
      name,
      joined([`${scheme} `, blanks.secret(/^basic$/i.test(scheme) ? 'basic_auth' : 'token', token)]),
    ];
  if (value && namesCredentialHeader(name)) return [name, blanks.secret(name, value)];
  return [name, blanks.header(name, asUtf8Bytes(value))];
}

/** curl sends a header as UTF-8, and fetch sends one byte for each character. */
function asUtf8Bytes(value: string): string {
  return value.replace(new RegExp(`[^${OPEN}${CLOSE}]`, 'gu'), (character) =>
    binaryStringOf(new TextEncoder().encode(character)),
  );
}

/** Some services take their key as the user's name, so both parts are secret. */
export function loginHeader(login: string, blanks: Blanks): KeyValue {
  const [user, password] = splitAt(login, ':');
  // Without a colon, curl asks for the password.
  const secondPart: Value = password === '' ? '' : blanks.secret('password', password ?? `of ${user}`);
  return ['Authorization', call('basicAuth', user && blanks.secret('user', user), secondPart)];
}
