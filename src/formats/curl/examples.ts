// What one example says about the values that a field takes.
import { isObject } from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { typeOfValue } from '../../source/parameters/schemas.ts';
import { namesId } from '../http/int64.ts';
import { snakeCase } from '../http/names.ts';

const COUNTS = /(^|_)(limit|offset|page|count|size|skip|take|top|results|rows|quantity|qty|days|year)$/;
/** Their values may look like numbers, and the next may have a letter or start with a zero. */
const TEXTS =
  /(^|_)(q|s|query|search|term|keywords?|text|message|name|title|zip|\w*code|phone|tel|mobile|pin|cv[cv]|number|no|sku|isbn|ean|v|version|date|time|to|from|key|token|tags?)$/;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** Only the outer shape, since one example does not show what else a server takes. */
export function schemaLike(value: Json): Schema {
  if (value === null) return {};
  if (!Array.isArray(value)) return { type: typeof value === 'number' ? 'number' : typeOfValue(value) };
  const types = new Set(value.map((item) => (Array.isArray(item) ? undefined : schemaLike(item).type)));
  const [type] = types;
  return { type: 'array', items: types.size === 1 && type ? { type } : {} };
}

/** For a field of a query or a form, where all is text: `limit=10` is a number. The default is sent as it was written. */
export function schemaOfText(name: string, written: string | string[]): Schema {
  const texts = [written].flat();
  const type = typeOfTexts(snakeCase(name), texts);
  const valueOf = (text: string): Json =>
    [type].flat().includes('string') ? text : (JSON.parse(text) as Json);
  return Array.isArray(written)
    ? { type: 'array', items: { type }, default: written.map(valueOf) }
    : { type, default: valueOf(written) };
}

function typeOfTexts(name: string, texts: string[]): string | string[] {
  if (texts.every((text) => /^(true|false)$/.test(text)) && !TEXTS.test(name)) return 'boolean';
  if (!texts.every((text) => NUMBER.test(text))) return 'string';
  const isExact = texts.every((text) => text.length < 16 && String(Number(text)) === text);
  if (!isExact || namesId(name) || TEXTS.test(name)) return ['string', 'number'];
  return COUNTS.test(name) && texts.every((text) => !text.includes('.')) ? 'integer' : 'number';
}

export function isDigits(value: Json | undefined): boolean {
  return typeof value === 'string' && /^-?\d+$/.test(value);
}

/**
 * Marks the 64-bit integers of a JSON value, and the texts that look like them. `value` has the long integers as text,
 * and `rounded` is the same value with them as numbers.
 */
export function int64Shape(name: string, value: Json, rounded: Json | undefined): Schema {
  if (Array.isArray(value) && Array.isArray(rounded))
    return { items: { anyOf: value.map((item, index) => int64Shape(name, item, rounded[index])) } };
  if (isObject(value) && isObject(rounded)) {
    const fields = Object.entries(value).map(([key, item]): [string, Json] => [
      key,
      int64Shape(key, item, rounded[key]),
    ]);
    return { properties: Object.fromEntries(fields) };
  }
  if (isDigits(rounded)) return { type: 'string' };
  const isInt64 =
    typeof rounded === 'number' && (value !== rounded || (namesId(name) && Number.isInteger(value)));
  return isInt64 ? { type: 'integer', format: 'int64' } : {};
}
