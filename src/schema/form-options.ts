import { asArray, asObject, hasType, sameJson } from './json.ts';
import { merged } from './merge.ts';
import type { Json, Schema } from './types.ts';

const MAX_DEPTH = 4;

/** False only if the schema surely refuses the value. Patterns are left to the validator, since one may never end. */
export function mayTake(given: Schema, value: Json, root: Schema, depth = 0): boolean {
  if (depth > MAX_DEPTH) return true;
  const schema = depth === 0 ? given : merged(given, root);
  const takes = (part: Json): boolean => part !== false && mayTake(asObject(part), value, root, depth + 1);
  const not = asObject(schema.not);
  const isExcluded = Object.keys(not).length === 1 && isListed(not, value) === true;
  return (
    isListed(schema, value) !== false &&
    !isExcluded &&
    (schema.type === undefined || [schema.type].flat().some((type) => hasType(value, type))) &&
    isWithinBounds(schema, value) &&
    asArray(schema.allOf).every(takes) &&
    [schema.anyOf, schema.oneOf].every((branches) => !branches || asArray(branches).some(takes))
  );
}

/** `undefined` if the schema lists no values. */
function isListed({ const: only, enum: values }: Schema, value: Json): boolean | undefined {
  const lists = [only === undefined ? undefined : [only], values].filter((list) => Array.isArray(list));
  return lists.length > 0 ? lists.every((list) => list.some((each) => sameJson(each, value))) : undefined;
}

/** A bound that is absent is `NaN`, with which every comparison is false. */
function isWithinBounds(schema: Schema, value: Json): boolean {
  const bound = (keyword: string): number => (typeof schema[keyword] === 'number' ? schema[keyword] : NaN);
  if (typeof value === 'string') {
    const { length } = Array.from(value);
    return !(length < bound('minLength') || length > bound('maxLength'));
  }
  if (typeof value !== 'number') return true;
  const times = value / bound('multipleOf');
  return !(
    value < bound('minimum') ||
    value > bound('maximum') ||
    value <= bound('exclusiveMinimum') ||
    value >= bound('exclusiveMaximum') ||
    Math.abs(times - Math.round(times)) > 1e-9
  );
}
