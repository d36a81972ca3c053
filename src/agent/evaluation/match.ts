import { isObject, own } from '../../tool/json.ts';
import type { Json } from '../../tool/types.ts';

/**
 * Each place where arguments are not as expected. An object may have more keys. Unlike in a test's `contains`, a list
 * must have the same items in order: swapped coordinates, or one more recipient, make another call.
 */
export function mismatches(expected: Json, actual: Json | undefined, path = ''): string[] {
  if (isObject(expected) && isObject(actual)) {
    return Object.entries(expected).flatMap(([key, value]) =>
      mismatches(value, own(actual, key), path ? `${path}.${key}` : key),
    );
  }
  if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length)
    return expected.flatMap((item, index) => mismatches(item, actual[index], `${path}[${index}]`));
  // Validation takes a null for an input that is left out, so an expected null must too.
  if (expected === (actual ?? null)) return [];
  const came = actual === undefined ? 'it was left out' : `got ${JSON.stringify(actual)}`;
  return [`${path}: expected ${JSON.stringify(expected)}, but ${came}.`];
}
