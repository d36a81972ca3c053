import { parseJsonText } from '../../tool/json-text.ts';
import { isObject } from '../../tool/json.ts';
import { VALUE_LIMITS } from '../../tool/limits.ts';
import { call, joined, objectCode, type Entry, type Value } from '../http/expressions.ts';
import { FORM_TYPE, isJsonType } from '../http/request.ts';
import { formBody } from './address.ts';
import type { Blanks } from './blanks.ts';
import { splitAt, type Option } from './options.ts';
import { CLOSE, OPEN } from './shell.ts';

export const DATA_OPTIONS = ['data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json'];
export const FORM_OPTIONS = ['form', 'form-string'];

/** The file that a data option reads, if it reads one. */
export function fileIn([option, value]: Option): string | undefined {
  if (option === 'upload-file') return value;
  if (option === 'data-urlencode') return /^[^=@]*@(.*)/.exec(value)?.[1];
  return option !== 'data-raw' && value.startsWith('@') ? value.slice(1) : undefined;
}

/** What the data options send together. */
export function dataText(data: Option[]): string {
  const pieces = data.map(([option, text]) => {
    if (option !== 'data-urlencode' && option !== 'url-query') return text;
    const [name, value] = splitAt(text, '=');
    const encoded = (value ?? name)
      .toWellFormed()
      .replace(new RegExp(`[^${OPEN}${CLOSE}]+`, 'g'), encodeURIComponent);
    return name && value !== undefined ? `${name}=${encoded}` : encoded;
  });
  return pieces.join(data[0]?.[0] === 'json' ? '' : '&');
}

/** The fields of a JSON object or of a form become inputs. Any other text is sent as it is. */
export function textBody(text: string, mediaType: string, blanks: Blanks): Value {
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  const json = parsed.ok && parsed.value.rounded.length === 0 ? parsed.value.value : undefined;
  if (isObject(json)) {
    const entries = Object.entries(json).map(([name, value]): Entry => [name, blanks.field(name, value)]);
    return call('JSON.stringify', objectCode(entries));
  }
  if (Array.isArray(json)) return call('JSON.stringify', blanks.field('body', json));
  const isForm = mediaType.startsWith(FORM_TYPE) && !/^\s*[[{<]/.test(text);
  return isForm ? formBody(text, blanks) : joined(blanks.parts(text));
}

/** A tool has no files, so a model gives the content. */
export function fileBody(file: string, mediaType: string, blanks: Blanks): Value {
  if (isJsonType(mediaType) && !/nd-?json/.test(mediaType))
    return call('JSON.stringify', blanks.input('body', { type: 'object', description: 'The JSON to send.' }));
  if (/^text\/|xml|json|yaml/.test(mediaType) || /\.(txt|csv|json|xml|ya?ml)$/i.test(file))
    return blanks.input('body', { type: 'string', description: 'The text to send.' });
  return call(
    'bytesOf',
    blanks.input('body', { type: 'string', description: 'The bytes to send, in base64.' }),
  );
}

/** A browser copies a form as its raw parts, and without the bytes of its files. Gives the options that send the same. */
export function formOptionsIn(text: string, mediaType: string): Option[] {
  const [, boundary] = /^multipart\/form-data;.*\bboundary="?([^";]+)/i.exec(mediaType) ?? [];
  const parts = boundary ? text.split(`--${boundary}`).slice(1, -1) : [];
  return parts.map((part): Option => {
    const [, head = '', value = ''] = /^(.*?)\r?\n\r?\n(.*?)(?:\r?\n)?$/s.exec(part) ?? [];
    const name = /\bname="([^"]*)"/.exec(head)?.[1] ?? 'part';
    const file = /\bfilename="([^"]*)"/.exec(head)?.[1];
    const type = /^content-type: ?([^;\r\n]+)/im.exec(head)?.[1];
    if (file === undefined) return ['form-string', `${name}=${value}`];
    return ['form', `${name}=@${file}${type ? `;type=${type}` : ''}`];
  });
}

export function multipartBody(form: Option[], blanks: Blanks): Value {
  const fields = new Map<string, Value[]>();
  for (const [option, text] of form) {
    const [name, content = ''] = splitAt(text, '=');
    const value = option === 'form' ? formValue(name, content, blanks) : blanks.field(name, content);
    if (!fields.get(name)?.push(value)) fields.set(name, [value]);
  }
  const entries = Array.from(fields, ([name, list]): Entry => [
    name,
    list.length > 1 ? list : (list[0] ?? ''),
  ]);
  return call('formData', objectCode(entries));
}

/** `text`, `"text"`, `@file` or `<file`, each of which may end in `;type=…`. */
function formValue(name: string, content: string, blanks: Blanks): Value {
  const [main = ''] = content.split(/; ?(?:type|filename)=/);
  const unquoted = (text: string): string =>
    text.replace(/^"(.*)"$/s, (_, inner: string) => inner.replace(/\\(["\\])/g, '$1'));
  if (/^<[^>]*$/.test(main)) return blanks.input(name, { type: 'string' });
  if (!main.startsWith('@')) return blanks.field(name, unquoted(main));
  const fileName = /; ?filename=([^;]+)/.exec(content)?.[1] ?? main.slice(1);
  const type = /; ?type=([^;]+)/.exec(content)?.[1];
  return call(
    'fileOf',
    blanks.input(name, { type: 'string', description: 'The bytes of the file, in base64.' }),
    blanks.field(`${name}_name`, unquoted(fileName).split(/[/\\]/).at(-1) ?? ''),
    ...(type ? [type] : []),
  );
}
