import { change } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import { has, only, valuesOf, type Option } from '../../text/curl/options.ts';
import { call, joined, type Value } from '../http/expressions.ts';
import { FORM_TYPE, type RequestCode } from '../http/request.ts';
import type { Blanks } from './blanks.ts';
import { DATA_OPTIONS, dataText, fileBody, fileIn, textBody, UPLOAD_OPTIONS } from './body.ts';
import { FORM_OPTIONS, formOptionsIn, multipartBody } from './form.ts';
import { HEADER_OPTIONS, headerEntry, headersIn, loginHeader } from './headers.ts';
import { baseUrlCode, encodedParts, fieldsIn, type UrlParts } from './url.ts';

const BODY_OPTIONS = [...DATA_OPTIONS, ...FORM_OPTIONS, ...UPLOAD_OPTIONS];
export const REQUEST_OPTIONS = [...HEADER_OPTIONS, ...BODY_OPTIONS, 'url-query', 'request', 'get', 'head'];

export function methodOf(options: Option[]): string {
  const named = valuesOf(options, 'request').at(-1);
  if (named !== undefined) return named.toUpperCase();
  if (has(options, 'head')) return 'HEAD';
  if (has(options, ...UPLOAD_OPTIONS)) return 'PUT';
  return has(options, ...BODY_OPTIONS) && !has(options, 'get') ? 'POST' : 'GET';
}

/** The request that curl would make, with `blanks` for what may differ between calls. */
export function requestOf(
  method: string,
  url: UrlParts,
  options: Option[],
  blanks: Blanks,
): { request: RequestCode; notes: Note[] } {
  const { headers: written, notes } = headersIn(options);
  const typeHeader = written.find(([name]) => /^content-type$/i.test(name));
  const allData = only(options, ...DATA_OPTIONS, ...UPLOAD_OPTIONS);
  const [inQuery, data] = has(options, 'get') ? [allData, []] : [[], allData];
  const form = [...only(options, ...FORM_OPTIONS), ...formOptionsIn(dataText(data), typeHeader?.[1] ?? '')];
  const target = targetOf(
    withUploadName(url, options),
    [dataText(only(options, 'url-query')), dataText(inQuery)],
    blanks,
  );

  // A form has a type of its own, with the boundary.
  const headers = written
    .filter((header) => form.length === 0 || header !== typeHeader)
    .map((header) => headerEntry(header, blanks));
  const lacks = (name: string): boolean => !headers.some(([each]) => each.toLowerCase() === name);
  const login = valuesOf(options, 'user').at(-1) ?? url.login;
  if (login && lacks('authorization')) headers.push(loginHeader(login, blanks));

  let body: Value | undefined;
  if (form.length > 0) {
    body = multipartBody(form, typeHeader?.[1] ?? '', blanks);
  } else if (data.length > 0 && !/^(GET|HEAD)$/.test(method)) {
    const isUntyped = valuesOf(options, 'header').some((header) => /^content-type: *$/i.test(header));
    const type = typeHeader?.[1] ?? (isUntyped ? '' : impliedType(data));
    const file = data.find(fileIn);
    body = file ? fileBody(file, type, blanks) : textBody(dataText(data), type, blanks);
    if (file) notes.push(change('A tool has no files, so the file’s content is an input.'));
    if (type && !typeHeader) headers.push(['Content-Type', type]);
    // fetch would call a text text/plain.
    if (!type) body = call('Buffer.from', body);
    if (has(data, 'json') && lacks('accept')) headers.push(['Accept', 'application/json']);
  }
  return { request: { method, ...target, headers, body }, notes };
}

/** `added` is what the options add to the address's own query. */
function targetOf(url: UrlParts, added: string[], blanks: Blanks): Pick<RequestCode, 'url' | 'query'> {
  const parts = baseUrlCode(url, blanks);
  const text = [url.query, ...added].filter(Boolean).join('&');
  const query = text ? fieldsIn(text, blanks) : undefined;
  if (text && !query) parts.push('?', ...encodedParts(text, blanks));
  return { url: joined(parts), query };
}

/** curl adds the name of an uploaded file to a URL that ends in a slash. */
function withUploadName(url: UrlParts, options: Option[]): UrlParts {
  const [file = '-'] = valuesOf(options, 'upload-file');
  if (/^[-.]$/.test(file) || !/^$|\/$/.test(url.path) || (!url.scheme && !url.path)) return url;
  const name = dataText([['data-urlencode', `=${file.split(/[/\\]/).at(-1) ?? ''}`]]);
  return { ...url, path: (url.path || '/') + name };
}

function impliedType(data: Option[]): string {
  if (has(data, 'json')) return 'application/json';
  return has(data, ...UPLOAD_OPTIONS) ? '' : FORM_TYPE;
}
