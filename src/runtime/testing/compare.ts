import { isObject } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';

/** The order of an object's keys does not count. */
export function isEqual(expected: Json | undefined, actual: Json | undefined): boolean {
  if (Array.isArray(expected) && Array.isArray(actual))
    return expected.length === actual.length && expected.every((item, index) => isEqual(item, actual[index]));
  if (!isObject(expected) || !isObject(actual)) return expected === actual;
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(actual).length &&
    keys.every((key) => Object.hasOwn(actual, key) && isEqual(expected[key], actual[key]))
  );
}

/** An object may have more keys than `part`, and an array more items, in any order. */
export function isSubset(part: Json | undefined, whole: Json | undefined): boolean {
  if (Array.isArray(part) && Array.isArray(whole))
    return part.every((item) => whole.some((candidate) => isSubset(item, candidate)));
  if (!isObject(part) || !isObject(whole)) return part === whole;
  return Object.keys(part).every((key) => Object.hasOwn(whole, key) && isSubset(part[key], whole[key]));
}

/** As much of `whole` as `part` speaks of, so that a diff of the two shows only what failed. */
export function narrowedTo(part: Json | undefined, whole: Json): Json {
  if (part !== undefined && isSubset(part, whole)) return part;
  if (!isObject(part) || !isObject(whole)) return whole;
  const named = Object.entries(whole).filter(([key]) => Object.hasOwn(part, key));
  return Object.fromEntries(named.map(([key, value]) => [key, narrowedTo(part[key], value)]));
}
