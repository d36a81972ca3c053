import { native } from '../core.ts';

type Convert = (text: string) => string;

interface Options {
  maxKeys?: number;
  encodeURIComponent?: Convert;
  decodeURIComponent?: Convert;
}

/** Unlike `decodeURIComponent`, it passes over a broken escape. */
const unescape: Convert = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) => native('toUtf8', native('fromHex', run.replaceAll('%', ''))));

function textOf(value: unknown): string {
  const isWritten = ['string', 'boolean', 'bigint'].includes(typeof value) || Number.isFinite(value);
  return isWritten ? String(value) : '';
}

function stringify(object: unknown, separator?: string, equals?: string, options?: Options): string {
  if (typeof object !== 'object' || object === null) return '';
  const escape = options?.encodeURIComponent ?? encodeURIComponent;
  return Object.entries(object)
    .flatMap(([name, values]) =>
      [values].flat().map((value) => escape(name) + (equals || '=') + escape(textOf(value))),
    )
    .join(separator || '&');
}

function parse(text: unknown, separator?: string, equals?: string, options?: Options): object {
  const parsed = Object.create(null) as Record<string, string | string[] | undefined>;
  if (typeof text !== 'string') return parsed;
  const decode: Convert = (piece) => (options?.decodeURIComponent ?? unescape)(piece.replaceAll('+', '%20'));
  const pairs = text.split(separator || '&', (options?.maxKeys ?? 1000) || undefined);
  for (const pair of pairs.filter(Boolean)) {
    const [first = '', ...rest] = pair.split(equals || '=');
    const [name, value] = [decode(first), decode(rest.join(equals || '='))];
    const before = parsed[name];
    parsed[name] = before === undefined ? value : [before, value].flat();
  }
  return parsed;
}

export const querystring = {
  parse,
  stringify,
  decode: parse,
  encode: stringify,
  escape: encodeURIComponent,
  unescape,
};
