import { limit, noteOn } from '../../source/adapt/notes.ts';
import type { Note } from '../../source/adapt/types.ts';
import { call, Code, expression, indented, objectCode, type Entry, type Value } from './expressions.ts';
import { withHelpers } from './helpers.ts';

export interface Request {
  method: string;
  address: Value;
  query?: Code;
  headers: Entry[];
  /** Some of the headers may have no value. */
  hasOptionalHeaders?: boolean;
  body?: Value;
  /** Statements that come before the request. */
  preamble?: string[];
  /** Picks a part of the response, such as `?.items`. */
  pick?: string;
}

/** What a browser keeps a page from setting. */
const FORBIDDEN_HEADER = /^(cookie|origin|referer|host|date|user-agent|via|proxy-.*|sec-.*)$/i;

/** The source of a tool that makes this request, followed by the helpers that it calls. */
export function requestSource(request: Request): string {
  const { method, address, query, headers, hasOptionalHeaders, body, preamble = [], pick } = request;
  const options: Entry[] = method === 'GET' ? [] : [['method', method]];
  if (headers.length > 0)
    options.push(['headers', hasOptionalHeaders ? call('given', objectCode(headers)) : objectCode(headers)]);
  if (body !== undefined) options.push(['body', body]);

  const fetched = call('fetch', new Code('url'), ...(options.length > 0 ? [objectCode(options)] : []));
  const lines = [
    `const url = ${expression(query ? call('withQuery', address, query) : address)};`,
    ...preamble,
    `const response = await ${fetched.text};`,
    pick ? `return (await resultOf(response))${pick};` : 'return resultOf(response);',
  ];
  // `execute(input)` gets all the arguments, even if one of them is named `input`.
  return withHelpers(`async function execute(input) {\n${lines.map(indented).join('\n')}\n}`);
}

export function notesOnHeaders(headers: Entry[]): Note[] {
  return noteOn(
    headers.map(([name]) => name).filter((name) => FORBIDDEN_HEADER.test(name)),
    (list) => limit(`A web page may not set ${list}, so only an exported server sends that.`),
  );
}

export function isJsonType(mediaType: string): boolean {
  return /[/+]json\b/i.test(mediaType);
}

export function isTextType(mediaType: string): boolean {
  return /^text\/|[/+-](xml|yaml|(nd)?jsonl?|csv|graphql|sql|javascript)\b/i.test(mediaType);
}

export const FORM_TYPE = 'application/x-www-form-urlencoded';
