import { asArray, asObject, isObject, sameJson, withKey, without } from './json.ts';
import { parseJsonText, type TextProblem } from './json-text.ts';
import { MAX_FILE_DEPTH } from './limits.ts';
import { mapChildren } from './subschemas.ts';
import { failure, type Json, type Result, type Schema } from './types.ts';

/** Leaves room for the levels that a file puts around a schema. */
const MAX_DEPTH = MAX_FILE_DEPTH - 3;

const SCHEMA_KEYWORDS = ['properties', '$ref', 'anyOf', 'oneOf', 'allOf', 'additionalProperties'];
const VALUE_LISTS = ['enum', 'values', 'options', 'choices'];

/** Reads an input schema as typed or pasted. `wasConverted` says that it was not a standard one as it stood. */
export function readSchemaText(text: string): Result<{ schema: Schema; wasConverted: boolean }, TextProblem> {
  const parsed = parseJsonText(text, { maxDepth: MAX_DEPTH, lenient: true });
  if (!parsed.ok) return parsed;
  const value = unwrapped(parsed.value.value);
  if (!isObject(value) || (value.type ?? 'object') !== 'object') {
    return failure({
      message: 'the inputs are one object, so the schema needs "type": "object"',
      line: 1,
      column: 1,
    });
  }
  const schema = fromKoreStyle(value.type ? value : { type: 'object', ...value });
  return { ok: true, value: { schema, wasConverted: !sameJson(schema, parsed.value.value) } };
}

/** People also paste a whole tool definition, or only the properties. */
function unwrapped(value: Json): Json {
  if (!isObject(value) || SCHEMA_KEYWORDS.some((keyword) => keyword in value)) return value;
  if (isObject(value.function)) return unwrapped(value.function);
  const inner =
    typeof value.name === 'string' && (value.inputSchema ?? value.input_schema ?? value.parameters);
  if (isObject(inner)) return inner;
  const members = Object.values(value);
  return members.length > 0 && members.every((member) => isObject(member) && 'type' in member)
    ? { type: 'object', properties: value }
    : value;
}

/** Kore.ai writes `"type": "enum"`, and marks a property with `"required": true` on the property itself. */
function fromKoreStyle(given: Schema): Schema {
  let schema = typeof given.required === 'boolean' ? without(given, 'required') : given;
  if (schema.type === 'enum') schema = withEnumType(schema);

  const marked = Object.entries(asObject(schema.properties))
    .filter(([, property]) => isObject(property) && property.required === true)
    .map(([name]) => name);
  if (marked.length > 0)
    schema = withKey(schema, 'required', [...new Set([...asArray(schema.required), ...marked])]);

  return mapChildren(schema, fromKoreStyle);
}

function withEnumType(schema: Schema): Schema {
  const keyword = VALUE_LISTS.find((candidate) => schema[candidate] !== undefined);
  const listed = keyword && schema[keyword];
  const values =
    typeof listed === 'string' ? listed.split(',').map((value) => value.trim()) : asArray(listed);
  if (!keyword || values.length === 0) return { ...schema, type: 'string' };
  const type = ['string', 'number', 'boolean'].find((kind) => values.every((value) => typeof value === kind));
  return { ...withKey(without(schema, keyword), 'type', type), enum: values };
}
