import { isObject } from './json.ts';
import type { Json, Schema } from './types.ts';

const HOLD_SCHEMAS = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
]);
const HOLD_SCHEMAS_BY_NAME = new Set([
  ...['properties', 'patternProperties', 'dependentSchemas', 'dependencies'],
  ...['$defs', 'definitions'],
]);

/**
 * A copy with every schema inside it changed, from the inside out, and then itself. Data, such as a default that
 * looks like a schema, is left alone. `change` gets each with its children done, and as it was.
 */
export function mapSchema(schema: Schema, change: (part: Schema, original: Schema) => Schema): Schema {
  function mapped(value: Json): Json {
    if (Array.isArray(value)) return value.map(mapped);
    return isObject(value) ? mapSchema(value, change) : value;
  }
  const entries = Object.entries(schema).map(([keyword, value]): [string, Json] => {
    if (HOLD_SCHEMAS.has(keyword)) return [keyword, mapped(value)];
    if (!HOLD_SCHEMAS_BY_NAME.has(keyword) || !isObject(value)) return [keyword, value];
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, mapped(part)]))];
  });
  return change(Object.fromEntries(entries), schema);
}

/** Every schema inside a schema, and itself. */
export function subschemas(schema: Schema): Schema[] {
  const found: Schema[] = [];
  mapSchema(schema, (part, original) => {
    found.push(original);
    return part;
  });
  return found;
}
