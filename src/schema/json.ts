import type { Json, JsonObject } from './types.ts';

export const NON_NULL_TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array'];
export const JSON_TYPES = [...NON_NULL_TYPES, 'null'];

/** JSON has no dates, so an input that is one takes any of these. The second may lack the offset. */
export const DATE_TEXT = [
  { type: 'string', format: 'date-time' },
  { type: 'string', format: 'iso-date-time' },
  { type: 'string', format: 'date' },
];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: Json | undefined): string {
  return typeof value === 'string' ? value : '';
}

/** The value's type as JSON Schema names it. An integer is a `number`. */
export function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function hasType(value: Json, type: Json): boolean {
  return type === 'integer' ? Number.isInteger(value) : typeOf(value) === type;
}

/** Keys come from people, so `constructor` must not find the prototype's. */
export function own(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function without(object: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** A copy with the key set in its place, or removed if the value is `undefined`. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  return value === undefined ? without(object, key) : { ...object, [key]: value };
}

export function withoutUndefined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}

export function mapValues(object: JsonObject, change: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function sameJson(first: unknown, second: unknown): boolean {
  return first === second || JSON.stringify(first) === JSON.stringify(second);
}

/** Each value once, in the order of first appearance. */
export function distinctJson<Value extends Json>(values: Value[]): Value[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

/** Text as it is, and any other value as JSON. */
export function textOrJson(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

/** The keys whose values differ between two objects. */
export function changedKeys(before: JsonObject, after: JsonObject): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !sameJson(own(before, key), own(after, key)));
}

/** `target` with these keys as they are in `source`. Key by key, so that what someone else changed meanwhile stays. */
export function withKeysFrom(target: JsonObject, source: JsonObject, keys: string[]): JsonObject {
  const merged = new Map(Object.entries(target));
  for (const key of keys) {
    const value = own(source, key);
    if (value === undefined) merged.delete(key);
    else merged.set(key, value);
  }
  return Object.fromEntries(merged);
}
