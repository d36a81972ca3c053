import { resolveReference } from '../../../tool/inputs.ts';
import { asText, isObject, withKey, without } from '../../../tool/json.ts';
import { mapSchema, subschemas } from '../../../tool/subschemas.ts';
import type { Json, Schema } from '../../../tool/types.ts';
import type { Report } from '../report.ts';
import { typesOf } from './merge.ts';
import { withTargetsInDefs } from './references.ts';

export const BOUNDS = /^((exclusive)?M(in|ax)imum|multipleOf|(min|max)(Length|Items))$/i;
export const JSON_TYPES = ['string', 'number', 'integer', 'boolean', 'null', 'object', 'array'];

/** The same schema in the spelling that every provider takes: tuples as in 2020-12, and `items` in every array. */
export function plainSchema(given: Schema, report: Report): Schema {
  const parts = subschemas(given);
  for (const part of parts) reportFaults(part, given, report);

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

function fits(keyword: string, value: Json | undefined): boolean {
  if (BOUNDS.test(keyword)) return typeof value === 'number';
  if (keyword === 'required') return Array.isArray(value) && value.every((name) => typeof name === 'string');
  return keyword !== 'properties' || isObject(value);
}

function reportFaults(part: Schema, root: Schema, report: Report): void {
  const unknown = typesOf(part)?.find((type) => !JSON_TYPES.includes(asText(type)));
  if (unknown !== undefined)
    report('refusal', `${JSON.stringify(unknown)} is not a type of JSON Schema. Mend it in Inputs.`);
  for (const [keyword, value] of Object.entries(part)) {
    if (!fits(keyword, value))
      report('refusal', `"${keyword}" cannot be ${JSON.stringify(value)}. Mend it in Inputs.`);
  }
  const reference = asText(part.$ref);
  const isAnchor = /^#[^/]/.test(reference);
  if (reference && !isAnchor && !resolveReference(reference, root))
    report(
      'refusal',
      `The reference ${reference} points to nothing in the schema. Put its target in "$defs".`,
    );
}
