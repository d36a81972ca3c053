import { isObject } from '../schema/json.ts';
import { markOf, secretFinder, type Range } from './secrets/find.ts';
import { applyEdits, isJsonText, mapJsonText } from './secrets/replace.ts';

export type Redact = <Value>(value: Value) => Value;
/** `key` is what the value is called, such as `password`. */
export type RedactNamed = <Value>(value: Value, key?: string) => Value;

/**
 * Gives a function that copies a JSON-like value with each secret as `[secret NAME]`. A word or a number is redacted
 * only where it stands alone, and text that is JSON stays JSON. It guards against accidents only.
 */
export function secretRedactor(secrets: Iterable<[name: string, value: string]>): Redact {
  const given = [...secrets].filter(([, value]) => value.trim() !== '');
  return given.length === 0 ? (value) => value : redactorOf(secretFinder(given));
}

/** The same for whatever `find` finds. That also gets the key under which the text stands, if there is one. */
export function redactorOf(find: (text: string, key?: string) => Range[]): RedactNamed {
  function inText(text: string, key?: string): string {
    const found = find(text, key);
    if (found.length === 0) return text;
    if (!isAllOf(text.trim(), found) && isJsonText(text))
      return mapJsonText(text, (token, isNumber, name) => (isNumber ? inNumber : inText)(token, name));
    return applyEdits(
      text,
      found.map(({ name, start, end }) => ({ start, end, text: markOf(name) })),
    );
  }

  function inNumber(digits: string, key?: string): string {
    return isAllOf(digits, find(digits, key)) ? inText(digits, key) : digits;
  }

  function redact(value: unknown, key?: string): unknown {
    if (typeof value === 'string') return inText(value, key);
    if (Array.isArray(value)) return value.map((item) => redact(item, key));
    if (typeof value === 'number') {
      const redacted = inNumber(String(value), key);
      return redacted === String(value) ? value : redacted;
    }
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) =>
        isMediaData(value, name) ? [name, child] : [inText(name), redact(child, name)],
      ),
    );
  }
  return redact as RedactNamed;
}

function isAllOf(text: string, [first]: Range[]): boolean {
  return first !== undefined && first.end - first.start >= text.length;
}

/** The base64 of an image or a sound in a content block, which one changed digit would spoil. */
function isMediaData(block: Record<string, unknown>, key: string): boolean {
  if (key !== 'data' && key !== 'blob') return false;
  const { mimeType, [key]: data } = block;
  const isMedia = typeof mimeType === 'string' && /^(image|audio|video)\/(?!svg)/.test(mimeType);
  return isMedia && typeof data === 'string' && /^[A-Za-z\d+/]*={0,2}$/.test(data);
}
