import { asArray, asObject, isObject, own } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';

/** A value as the model sent it, and as the code would get it, with defaults filled. */
export interface Actual {
  sent: Json | undefined;
  filled: Json | undefined;
}

/**
 * Each place where arguments are not as expected. An object may have more keys. Unlike in a test's `contains`, a list
 * must have the same items in order: swapped coordinates, or one more recipient, make another call.
 */
export function mismatches(expected: Json, { sent, filled }: Actual, path = ''): string[] {
  if (isObject(expected) && isObject(filled)) {
    return Object.entries(expected).flatMap(([key, value]) => {
      const actual = { sent: own(asObject(sent), key), filled: own(filled, key) };
      return mismatches(value, actual, path ? `${path}.${key}` : key);
    });
  }
  if (Array.isArray(expected) && Array.isArray(filled) && expected.length === filled.length) {
    return expected.flatMap((item, index) =>
      mismatches(item, { sent: asArray(sent)[index], filled: filled[index] }, `${path}[${index}]`),
    );
  }
  // An expected null also stands for an input that is left out, whatever default then takes its place.
  const isLeftOut = (sent ?? null) === null || filled === undefined;
  if (expected === filled || (expected === null && isLeftOut)) return [];
  const came = filled === undefined ? 'it was left out' : `got ${JSON.stringify(filled)}`;
  return [`${path}: expected ${JSON.stringify(expected)}, but ${came}.`];
}
