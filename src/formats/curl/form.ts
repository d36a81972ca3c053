// Multipart forms: `-F` and `--form-string`.
import { splitAt, type Option } from '../../text/curl/options.ts';
import { call, objectCode, type KeyValue, type Value } from '../http/expressions.ts';
import type { Blanks } from './blanks.ts';

export const FORM_OPTIONS = ['form', 'form-string'];

/** In quotes, or else up to the next semicolon. */
const WORD = String.raw`\s*(?:"((?:[^"\\]|\\[^])*)"[^;]*|([^;]*))`;
/** A type goes on over semicolons, as in `text/plain;charset=utf-8`, until another attribute starts. */
const TYPE = /;\s*type=\s*(.*?)\s*(?=;\s*(?:filename|headers|encoder)=|$)/is;

/** A browser copies a form as its raw parts, and without the bytes of its files. Gives the options that send the same. */
export function formOptionsIn(text: string, mediaType: string): Option[] {
  const [, boundary] = /^multipart\/form-data;.*\bboundary="?([^";]+)/i.exec(mediaType) ?? [];
  const parts = boundary ? text.split(`--${boundary}`).slice(1, -1) : [];
  const quoted = (word: string): string => `"${word.replace(/["\\]/g, '\\$&')}"`;
  return parts.map((part): Option => {
    const [, head = '', value = ''] = /^(.*?)\r?\n\r?\n(.*?)(?:\r?\n)?$/s.exec(part) ?? [];
    const name = /\bname="([^"]*)"/.exec(head)?.[1] ?? 'part';
    const file = /\bfilename="([^"]*)"/.exec(head)?.[1];
    const type = /^content-type: ?([^\r\n]+)/im.exec(head)?.[1];
    return [
      'form',
      `${name}=${file === undefined ? quoted(value) : `@${quoted(file)}`}${type ? `;type=${type}` : ''}`,
    ];
  });
}

/** `mediaType` is that of the command's own header, if it has one. */
export function multipartBody(form: Option[], mediaType: string, blanks: Blanks): Value {
  const parts = form.map(([option, text]): KeyValue => {
    const [name, content = ''] = splitAt(text, '=');
    return [name, option === 'form' ? partValue(name, content, blanks) : blanks.textField(name, content)];
  });
  // An object has each name once, and puts those that are numbers first.
  const fitsObject = Object.keys(Object.fromEntries(parts)).join() === parts.map(([name]) => name).join();
  const [ownType] = /^multipart\/(?!form-data)[\w.+-]+/i.exec(mediaType) ?? [];
  return call('multipart', fitsObject ? objectCode(parts) : parts, ...(ownType ? [ownType] : []));
}

/** `text`, `@file` or `<file`, which `;type=` and `;filename=` may follow. */
function partValue(name: string, content: string, blanks: Blanks): Value {
  const [sign = ''] = /^@|^<(?![^;]*>)/.exec(content) ?? [];
  const [main, attributes] = firstWord(content.slice(sign.length));
  const type = TYPE.exec(attributes)?.[1];
  const [, named] = attributes.split(/;\s*filename=/i);
  const fileName = named === undefined ? undefined : firstWord(named)[0];

  if (sign === '@') {
    const bytes = blanks.input(name, { type: 'string', description: 'The bytes of the file, in base64.' });
    const ownName = blanks.field(`${name}_name`, fileName ?? main.split(/[/\\]/).at(-1) ?? '');
    return call('fileOf', bytes, ownName, ...(type ? [type] : []));
  }
  const text = sign ? blanks.input(name, { type: 'string' }) : blanks.textField(name, main);
  if (fileName !== undefined && !sign)
    return call('typedParts', text, type ?? call('typeOfFile', fileName), fileName);
  return type ? call('typedParts', text, type) : text;
}

function firstWord(text: string): [word: string, rest: string] {
  const [whole = '', quoted, bare = ''] = new RegExp(`^${WORD}`).exec(text) ?? [];
  return [quoted?.replace(/\\(["\\])/g, '$1') ?? bare.trimEnd(), text.slice(whole.length)];
}
