import { asArray, asObject, isObject, mapValues, own, sameJson, withKey, without } from './json.ts';
import { allOfParts, resolveReference } from './references.ts';
import type { Json, JsonObject, Schema } from './types.ts';

/** Keywords that describe and do not restrict. */
export const ANNOTATIONS = [
  'title',
  'description',
  'default',
  'examples',
  'deprecated',
  'readOnly',
  'writeOnly',
];
/** Keywords that are about the document, and say nothing of a value. */
export const BOOKKEEPING = ['$schema', '$id', '$anchor', '$comment', '$defs', 'definitions'];

/**
 * One schema that says what this one, its `$ref` and its `allOf` say together. What cannot be said in one keyword,
 * such as a second pattern, is left in `allOf`, and a reference that finds nothing stays.
 */
export function merged(schema: Schema, root: Schema): Schema {
  const targetOf = (part: Schema): Schema | undefined => resolveReference(part.$ref, root);
  let combined: Schema = {};
  for (const part of allOfParts(schema, targetOf)) {
    // `nullable` speaks only for the part that it is in.
    const said = part.nullable === true ? withKey(part, 'type', typesOf(part)) : part;
    combined = intersect(combined, without(said, 'allOf', 'nullable', ...(targetOf(part) ? ['$ref'] : [])));
    if (asArray(part.allOf).includes(false)) combined = intersect(combined, { not: {} });
  }
  return combined;
}

/** The types that a schema declares, or `undefined` if it takes any. */
export function typesOf({ type, nullable }: Schema): Json[] | undefined {
  return type === undefined ? undefined : [...new Set([type, nullable === true ? 'null' : []].flat())];
}

function intersect(first: Schema, second: Schema): Schema {
  let combined = first;
  for (const [keyword, value] of Object.entries(second)) {
    const earlier = own(first, keyword);
    const both = earlier === undefined || sameJson(earlier, value) ? value : combine(keyword, earlier, value);
    if (both !== undefined) combined = withKey(combined, keyword, both);
    else combined = withKey(combined, 'allOf', [...asArray(combined.allOf), { [keyword]: value }]);
  }
  // An object that is closed stays closed to the other's properties.
  for (const { properties } of [first, second].filter((part) => part.additionalProperties === false)) {
    const allowed = Object.entries(asObject(combined.properties)).filter(([name]) =>
      Object.hasOwn(asObject(properties), name),
    );
    combined = withKey(combined, 'properties', Object.fromEntries(allowed));
  }
  return combined;
}

function combine(keyword: string, first: Json, second: Json): Json | undefined {
  if (ANNOTATIONS.includes(keyword) || BOOKKEEPING.includes(keyword)) return first;
  if (keyword === 'required') return [...new Set([...asArray(first), ...asArray(second)])];
  if (keyword === 'properties') return combineProperties(asObject(first), asObject(second));
  if (['items', 'additionalProperties'].includes(keyword) && isObject(first) && isObject(second))
    return { allOf: [first, second] };
  if (keyword === 'prefixItems') {
    const [ours, theirs] = [asArray(first), asArray(second)];
    const longer = ours.length < theirs.length ? theirs : ours;
    return longer.map((_, index) => ({ allOf: [ours[index] ?? {}, theirs[index] ?? {}] }));
  }
  if (keyword === 'additionalProperties' && (first === false || second === false)) return false;
  if (keyword === 'enum')
    return asArray(first).filter((value) => asArray(second).some((other) => sameJson(value, other)));
  if (keyword === 'type') return commonTypes([first].flat(), [second].flat());
  if (typeof first !== 'number' || typeof second !== 'number') return undefined;
  if (/^(exclusive)?min/i.test(keyword)) return Math.max(first, second);
  return /^(exclusive)?max/i.test(keyword) ? Math.min(first, second) : undefined;
}

function combineProperties(first: JsonObject, second: JsonObject): JsonObject {
  const later = mapValues(second, (schema, name) => {
    const earlier = own(first, name);
    return earlier === undefined || sameJson(earlier, schema) ? schema : { allOf: [earlier, schema] };
  });
  return { ...first, ...later };
}

function commonTypes(first: Json[], second: Json[]): Json {
  const takes = (types: Json[], type: Json): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const common = [...new Set([...first, ...second])].filter(
    (type) => takes(first, type) && takes(second, type),
  );
  return common.length === 1 ? (common[0] ?? common) : common;
}
