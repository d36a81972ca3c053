import { splitAt, type Option } from '../../text/curl/options.ts';
import { CLOSE, OPEN } from '../../text/curl/shell.ts';
import { call, joined, type Code, type Value } from '../http/expressions.ts';
import { FORM_TYPE, isJsonType, isTextType } from '../http/request.ts';
import type { Blanks } from './blanks.ts';
import { jsonBody } from './json-body.ts';
import { formBody } from './url.ts';

export const DATA_OPTIONS = ['data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json'];
/** The second is no option of curl's: it stands for an upload from a here-document. */
export const UPLOAD_OPTIONS = ['upload-file', 'upload-text'];

/** The file that a data option reads, if it reads one. */
export function fileIn([option, value]: Option): string | undefined {
  if (option === 'upload-file') return value;
  if (option === 'data-urlencode') return /^[^=@]*@(.*)/.exec(value)?.[1];
  return /^(data(-ascii|-binary)?|json)$/.test(option) && value.startsWith('@') ? value.slice(1) : undefined;
}

/** The option that sends what `option` would read from standard input. */
export function withInput([option, value]: Option, input: string): Option {
  if (option === 'data-urlencode') return [option, `${splitAt(value, '@')[0]}=${input}`];
  if (option === 'json') return [option, input];
  if (option === 'upload-file') return ['upload-text', input];
  return ['data-raw', option === 'data-binary' ? input : input.replace(/[\r\n]/g, '')];
}

/** What the data options send together. */
export function dataText(data: Option[]): string {
  const pieces = data.map(([option, text]) => {
    if (option !== 'data-urlencode' && option !== 'url-query') return text;
    if (option === 'url-query' && text.startsWith('+')) return text.slice(1);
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
  // JSON Lines must keep its line breaks, and a text that only looks like JSON its layout.
  const json = /nd-?json|jsonl|csv|xml/i.test(mediaType) ? undefined : jsonBody(text, blanks);
  if (json) return json;
  const isForm = mediaType.startsWith(FORM_TYPE) && !/^\s*[[{<]/.test(text);
  return isForm ? formBody(text, blanks) : joined(blanks.parts(text));
}

/** A tool has no files, so a model gives the content. */
export function fileBody([option, value]: Option, mediaType: string, blanks: Blanks): Value {
  const text = (name: string): Code =>
    blanks.input(name, { type: 'string', description: 'The text to send.' });
  if (option === 'data-urlencode') {
    const [name] = splitAt(value, '@');
    return joined([name && `${name}=`, call('encodeURIComponent', text(name || 'body'))]);
  }
  if (isJsonType(mediaType))
    return call(
      'JSON.stringify',
      blanks.input('body', { type: ['object', 'array'], description: 'The JSON to send.' }),
    );
  const isText = /^data(-ascii)?$/.test(option) || /\.(txt|csv|json|xml|ya?ml)$/i.test(value);
  if (isText || isTextType(mediaType)) return text('body');
  return call(
    'bytesOf',
    blanks.input('body', { type: 'string', description: 'The bytes to send, in base64.' }),
  );
}
