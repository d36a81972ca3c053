import { asArray, asText, withKey, without } from '../../../schema/json.ts';
import { mapChildren, mapSchema } from '../../../schema/subschemas.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import { orNull } from './nullable.ts';

/** Google's JSON has 64-bit integers as text. */
const COUNTS = /^(min|max)(Items|Length|Properties)$/;

/** Gemini's `parameters`, with types such as `OBJECT`, as JSON Schema. Any other schema comes back as it is. */
export function fromOpenApiStyle(schema: Schema): Schema {
  return isOpenApiStyle(schema) ? mapSchema(withStandardKeywords(schema), convert) : schema;
}

function isOpenApiStyle({ type }: Schema): boolean {
  return /^(OBJECT|ARRAY|STRING|NUMBER|INTEGER|BOOLEAN)$/.test(asText(type));
}

/** The Python SDK writes `any_of` and null for what is not set, and Vertex leaves the `$` off `$ref` and `$defs`. */
function withStandardKeywords(schema: Schema): Schema {
  const entries = Object.entries(schema).map(([key, value]): [string, Json] => {
    const keyword = key
      .replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
      .replace(/^(?=ref$|defs$)/, '$');
    return [keyword, keyword === '$ref' ? asText(value).replace('#/defs/', '#/$defs/') : value];
  });
  const set = entries.filter(([keyword, value]) => value !== null && (keyword !== '$ref' || value));
  return mapChildren(Object.fromEntries(set), withStandardKeywords);
}

function convert({ example, ...given }: Schema): Schema {
  const type = asText(given.type).toLowerCase().replace('type_unspecified', '');
  let schema = withKey(without(given, 'nullable', 'propertyOrdering'), 'type', type || undefined);
  for (const keyword of Object.keys(schema).filter((key) => COUNTS.test(key)))
    schema = withKey(schema, keyword, Number(schema[keyword]));
  if (example !== undefined) schema = withKey(schema, 'examples', [example]);
  if (schema.format === 'enum') schema = without(schema, 'format');
  // Its enums hold only text, whatever the type.
  if (schema.enum && (type === 'integer' || type === 'number'))
    schema = withKey(schema, 'enum', asArray(schema.enum).map(Number));
  return given.nullable === true ? orNull(schema) : schema;
}
