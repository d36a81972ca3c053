// The schemas written inside a schema. Data, such as a default that looks like a schema, is not among them.
import { isObject, mapValues } from './json.ts';
import type { Json, Schema } from './types.ts';

/** Keywords that hold one schema. In older drafts `items` may also hold a list. */
export const ONE_SCHEMA = [
  'items',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'not',
  'if',
  'then',
  'else',
];
export const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
export const SCHEMA_MAPS = [
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
];

/** A copy with each schema directly inside it changed. */
export function mapChildren(schema: Schema, change: (child: Schema) => Schema): Schema {
  function mapped(value: Json): Json {
    if (Array.isArray(value)) return value.map(mapped);
    return isObject(value) ? change(value) : value;
  }
  return mapValues(schema, (value, keyword) => {
    if (ONE_SCHEMA.includes(keyword) || SCHEMA_LISTS.includes(keyword)) return mapped(value);
    return SCHEMA_MAPS.includes(keyword) && isObject(value) ? mapValues(value, mapped) : value;
  });
}

/** A copy with every schema changed, from the inside out. `change` gets each with its children done, and as it was. */
export function mapSchema(schema: Schema, change: (part: Schema, original: Schema) => Schema): Schema {
  const withChildrenDone = mapChildren(schema, (child) => mapSchema(child, change));
  return change(withChildrenDone, schema);
}

export function childrenOf(schema: Schema): Schema[] {
  const children: Schema[] = [];
  mapChildren(schema, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** Every schema inside a schema, and then itself. */
export function subschemas(schema: Schema): Schema[] {
  return [...childrenOf(schema).flatMap(subschemas), schema];
}
