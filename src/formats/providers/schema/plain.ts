import { asText, isObject, JSON_TYPES, withKey, without } from '../../../schema/json.ts';
import { typesOf } from '../../../schema/merge.ts';
import { resolveReference } from '../../../schema/references.ts';
import { mapSchema, subschemas } from '../../../schema/subschemas.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import type { Reporter } from '../../writable.ts';
import { withTargetsInDefs } from './references.ts';

export const BOUNDS = /^((exclusive)?M(in|ax)imum|multipleOf|(min|max)(Length|Items))$/i;

/** The same schema in the spelling that every provider takes: tuples as in 2020-12, and `items` in every array. */
export function plainSchema(given: Schema, report: Reporter): Schema {
  const parts = subschemas(given);
  for (const { text } of parts.flatMap((part) => issuesOf(part, given))) report('refusal', text);

  const hasOldTuple = parts.some(({ items }) => Array.isArray(items));
  const schema = hasOldTuple ? withTargetsInDefs(without(given, '$schema')) : given;
  return mapSchema(schema, (part) => {
    if (Array.isArray(part.items)) {
      report('change', 'A tuple is written with "prefixItems", as in JSON Schema 2020-12.');
      const { items: prefixItems, additionalItems = {}, ...rest } = part;
      return { ...rest, prefixItems, items: additionalItems };
    }
    if (part.items !== undefined || !typesOf(part)?.includes('array')) return part;
    report('change', 'A list that did not say what it holds was given "items".');
    return withKey(part, 'items', {});
  });
}

/** The schema without the keywords for which a provider would refuse it, and every other tool beside it. */
export function withoutInvalidKeywords(root: Schema): Schema {
  return mapSchema(root, (part) => without(part, ...issuesOf(part, root).map(({ keyword }) => keyword)));
}

function fits(keyword: string, value: Json | undefined): boolean {
  if (BOUNDS.test(keyword)) return typeof value === 'number';
  if (keyword === 'required') return Array.isArray(value) && value.every((name) => typeof name === 'string');
  return keyword !== 'properties' || isObject(value);
}

function issuesOf(part: Schema, root: Schema): { keyword: string; text: string }[] {
  const issues = Object.entries(part)
    .filter(([keyword, value]) => !fits(keyword, value))
    .map(([keyword, value]) => ({
      keyword,
      text: `"${keyword}" cannot be ${JSON.stringify(value)}. Fix it in Inputs.`,
    }));
  const unknown = typesOf(part)?.find((type) => !JSON_TYPES.includes(asText(type)));
  if (unknown !== undefined) {
    const text = `${JSON.stringify(unknown)} is not a type of JSON Schema. Fix it in Inputs.`;
    issues.push({ keyword: 'type', text });
  }
  const reference = asText(part.$ref);
  const isAnchor = /^#[^/]/.test(reference);
  if (reference && !isAnchor && !resolveReference(reference, root)) {
    const text = `The reference ${reference} points to nothing in the schema. Put its target in "$defs".`;
    issues.push({ keyword: '$ref', text });
  }
  return issues;
}
