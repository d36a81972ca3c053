// A request's body as tests and recorded responses hold it: readable, and the same whichever client wrote it.
import { binaryStringOf } from '../../schema/base64.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import type { HeaderList, HttpRequest } from './types.ts';

const BOUNDARY = /^(multipart\/.*boundary=)"?([^";]+)"?/i;
const FORM = /^application\/x-www-form-urlencoded/i;
/** Stands for the boundary of a multipart body, which each client draws at random. */
const FIXED_BOUNDARY = 'boundary';

export function contentTypeOf(headers: HeaderList): string {
  return headers.find(([name]) => name.toLowerCase() === 'content-type')?.[1] ?? '';
}

export function withFixedBoundary(contentType: string): string {
  return contentType.replace(BOUNDARY, `$1${FIXED_BOUNDARY}`);
}

/** JSON and form fields as values, other text as it is, and other bytes as a data URL. No body is empty text. */
export function bodyOf({ headers, body = new Uint8Array() }: HttpRequest): Json {
  const contentType = contentTypeOf(headers);
  const boundary = BOUNDARY.exec(contentType)?.[2];
  const fixed = (text: string): string =>
    boundary ? text.replaceAll(`--${boundary}`, `--${FIXED_BOUNDARY}`).trimEnd() : text;
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(body);
  if (!text.includes('\uFFFD')) return readBody(fixed(text), contentType);
  return `data:application/octet-stream;base64,${btoa(fixed(binaryStringOf(body)))}`;
}

/** Gives a body that was written by hand the form that `bodyOf` gives, so that spacing and order do not count. */
export function readBody(body: Json, contentType: string): Json {
  if (body === null) return '';
  if (typeof body !== 'string') return typeof body === 'object' ? body : JSON.stringify(body);
  return readJson(body) ?? (FORM.test(contentType) ? readForm(body) : undefined) ?? body;
}

/** An integer that would lose digits keeps the whole body as text, or two ids could compare equal. */
function readJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text, (_key, value: Json) => {
      if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw new RangeError('Too large');
      return value;
    }) as Json;
  } catch {
    return undefined;
  }
}

/** Clients such as curl and urllib give any text this type, so only what looks like fields is read as fields. */
function readForm(text: string): JsonObject | undefined {
  if (!text.split('&').every((field) => /^[^\s=]+=\S*$/.test(field))) return undefined;
  const fields = new Map<string, string[]>();
  for (const [name, value] of new URLSearchParams(text)) {
    if (!fields.has(name)) fields.set(name, []);
    fields.get(name)?.push(value);
  }
  return Object.fromEntries(
    [...fields].map(([name, values]) => [name, values.length === 1 ? values.join() : values]),
  );
}
