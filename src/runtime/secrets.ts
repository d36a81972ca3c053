import { isObject } from './json.ts';
import { markOf, secretFinder, type Match } from './secrets/find.ts';
import { applyEdits, isJsonText, mapJsonText } from './secrets/replace.ts';

export type Hide = <Value>(value: Value) => Value;

/**
 * Gives a function that copies a JSON-like value with each secret as `[secret NAME]`. A word or a number is redacted
 * only where it stands alone, and text that is JSON stays JSON. It guards against accidents only.
 */
export function secretHider(secrets: Iterable<[name: string, value: string]>): Hide {
  const given = [...secrets].filter(([, value]) => value.trim() !== '');
  if (given.length === 0) return (value) => value;
  const find = secretFinder(given);

  function inText(text: string): string {
    const matches = find(text);
    if (matches.length === 0) return text;
    if (!isAllOf(text.trim(), matches) && isJsonText(text))
      return mapJsonText(text, (token, isNumber) => (isNumber ? inNumber(token) : inText(token)));
    return applyEdits(
      text,
      matches.map(({ name, start, end }) => ({ start, end, text: markOf(name) })),
    );
  }

  function inNumber(digits: string): string {
    return isAllOf(digits, find(digits)) ? inText(digits) : digits;
  }

  function hide(value: unknown): unknown {
    if (typeof value === 'string') return inText(value);
    if (Array.isArray(value)) return value.map(hide);
    if (typeof value === 'number') {
      const redacted = inNumber(String(value));
      return redacted === String(value) ? value : redacted;
    }
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) =>
        isMediaData(value, key) ? [key, child] : [inText(key), hide(child)],
      ),
    );
  }
  return hide as Hide;
}

function isAllOf(text: string, [first]: Match[]): boolean {
  return first !== undefined && first.end - first.start >= text.length;
}

/** The base64 of an image or a sound in a content block, which one changed digit would spoil. */
function isMediaData(block: Record<string, unknown>, key: string): boolean {
  if (key !== 'data' && key !== 'blob') return false;
  const { mimeType, [key]: data } = block;
  const isMedia = typeof mimeType === 'string' && /^(image|audio|video)\/(?!svg)/.test(mimeType);
  return isMedia && typeof data === 'string' && /^[A-Za-z\d+/]*={0,2}$/.test(data);
}
