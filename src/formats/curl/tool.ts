import { change, limit, noteOn } from '../../source/adapt/notes.ts';
import type { AdaptedTool, Note } from '../../source/adapt/types.ts';
import { objectOf } from '../../source/parameters/schemas.ts';
import { joined, type Value } from '../http/expressions.ts';
import { nameOfRequest, serviceOf } from '../http/names.ts';
import { FORM_TYPE, notesOnHeaders, requestSource, type Request } from '../http/request.ts';
import { addressOf, addressParts, encodedParts, fieldsIn, tellingWords, type Address } from './address.ts';
import { Blanks } from './blanks.ts';
import { DATA_OPTIONS, dataText, fileBody, fileIn, FORM_OPTIONS } from './body.ts';
import { formOptionsIn, multipartBody, textBody } from './body.ts';
import { HEADER_OPTIONS, headerEntry, headersIn, loginHeader } from './headers.ts';
import type { Option } from './options.ts';

const BODY_OPTIONS = [...DATA_OPTIONS, ...FORM_OPTIONS, 'upload-file'];
const UNDERSTOOD = [
  ...HEADER_OPTIONS,
  ...BODY_OPTIONS,
  'url',
  'url-query',
  'request',
  'get',
  'head',
  'max-time',
];

/** The tool for one address of a command, or the reason why there is none. */
export function curlTool(url: string, options: Option[]): AdaptedTool | string {
  const address = addressOf(url);
  if (!/^(https?)?$/.test(address.scheme)) return `A tool speaks HTTP, not ${address.scheme}.`;
  const host = /^[\p{L}\d_.:[\]-]+$/u.test(address.host)
    ? URL.parse(`${address.scheme}://${address.host}`)?.host
    : '';
  if (host === undefined || !address.host) return 'Its address is not valid.';
  const method = methodOf(options);
  if (!/^[A-Z-]+$/.test(method)) return 'The value of --request is not an HTTP method.';

  const blanks = new Blanks(serviceOf(host));
  const { request, notes } = requestOf(method, address, options, blanks);
  const words = tellingWords(address);
  const seconds = Number(valuesOf(options, 'max-time').at(-1));
  return {
    fields: {
      name: nameOfRequest(method, [serviceOf(host), ...words]),
      description: `Sends a ${method} request${words.length > 0 ? ` for ${words.join('/')}` : ''} to ${host || 'the API'}.`,
      inputSchema: objectOf(blanks.fields),
      language: 'javascript',
      source: requestSource(request),
      variables: [...blanks.variables.values()],
      hosts: host ? [host] : [],
      ...(seconds > 0 && { limits: { timeoutMs: Math.ceil(seconds * 1000) } }),
    },
    notes: [
      change(
        'Wrote the command as code that calls fetch. Describe what it is for, so that a model can choose it.',
      ),
      ...noteOn(
        blanks.fields.map(({ name }) => name),
        (list) => change(`Made inputs of ${list}. The command’s own values are their defaults.`),
      ),
      ...noteOn(blanks.credentials.values(), (list) =>
        change(`Took the credentials out, and kept no copy. Set ${list} before the first run.`),
      ),
      ...notes,
      ...notesOnHeaders(request.headers),
      ...noteOn(
        options.flatMap(([name]) => (UNDERSTOOD.includes(name) ? [] : (name.length > 1 ? '--' : '-') + name)),
        (list) => limit(`fetch has nothing like ${list}, so the request is made without that.`),
      ),
      ...(host ? [] : [limit('Its host is in a variable. Add that host to the tool before the first run.')]),
    ],
  };
}

function only(options: Option[], ...names: string[]): Option[] {
  return options.filter(([name]) => names.includes(name));
}

export function valuesOf(options: Option[], name: string): string[] {
  return only(options, name).map(([, value]) => value);
}

function methodOf(options: Option[]): string {
  const has = (...names: string[]): boolean => only(options, ...names).length > 0;
  const implied = has('head')
    ? 'HEAD'
    : has('upload-file')
      ? 'PUT'
      : has(...BODY_OPTIONS) && !has('get')
        ? 'POST'
        : 'GET';
  return valuesOf(options, 'request').at(-1)?.toUpperCase() ?? implied;
}

function requestOf(
  method: string,
  address: Address,
  options: Option[],
  blanks: Blanks,
): { request: Request; notes: Note[] } {
  const { headers: written, notes } = headersIn(options);
  const isForQuery = only(options, 'get').length > 0;
  const data = only(options, ...DATA_OPTIONS, 'upload-file');
  const typeHeader = written.find(([name]) => /^content-type$/i.test(name));
  const form = [...only(options, ...FORM_OPTIONS), ...formOptionsIn(dataText(data), typeHeader?.[1] ?? '')];

  const parts = addressParts(address, blanks);
  const queryText = [address.query, dataText(only(options, 'url-query')), isForQuery ? dataText(data) : '']
    .filter(Boolean)
    .join('&');
  const query = queryText ? fieldsIn(queryText, blanks) : undefined;
  if (queryText && !query) parts.push('?', ...encodedParts(queryText, blanks));

  // fetch writes the type of a form itself, with the boundary.
  const headers = written
    .filter((header) => form.length === 0 || header !== typeHeader)
    .map((header) => headerEntry(header, blanks));
  const lacks = (name: string): boolean => !headers.some(([each]) => each.toLowerCase() === name);
  const login = valuesOf(options, 'user').at(-1) ?? address.login;
  if (login && lacks('authorization')) headers.push(loginHeader(login, blanks));

  let body: Value | undefined;
  const hasBody = form.length > 0 || (data.length > 0 && !isForQuery);
  if (hasBody && /^(GET|HEAD)$/.test(method)) {
    notes.push(
      limit(`fetch sends no body with ${method}, so the data is left out. Many servers take it with POST.`),
    );
  } else if (form.length > 0) {
    body = multipartBody(form, blanks);
  } else if (hasBody) {
    const isJson = only(data, 'json').length > 0;
    const type =
      typeHeader?.[1] ??
      (isJson
        ? 'application/json'
        : method === 'PUT' && only(data, 'upload-file').length > 0
          ? ''
          : FORM_TYPE);
    const file = data.map(fileIn).find(Boolean);
    body = file ? fileBody(file, type, blanks) : textBody(dataText(data), type, blanks);
    if (file) notes.push(change('A tool has no files, so the whole body is an input.'));
    if (type && !typeHeader) headers.push(['Content-Type', type]);
    if (isJson && lacks('accept')) headers.push(['Accept', 'application/json']);
  }
  return { request: { method, address: joined(parts), query, headers, body }, notes };
}
