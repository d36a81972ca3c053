import { declaredInputs } from '../../tool/inputs.ts';
import { asArray, asObject, isObject, own, withKey, without } from '../../tool/json.ts';
import { isStarterInput } from '../../tool/starters.ts';
import type { Json, Schema } from '../../tool/types.ts';
import type { Field } from './reading.ts';
import { fieldsOf, fitsType, isGuess, typesOf } from './schemas.ts';

const COMBINING_KEYWORDS = ['$ref', 'anyOf', 'oneOf', 'allOf', 'const', 'not'];

/** Adds what the code says of an object's fields to what its schema already says. */
export function mergeFields(object: Schema, fields: Field[]): Schema {
  const properties = new Map(Object.entries(asObject(object.properties)));
  const required = new Set(asArray(object.required));
  const declared = declaredInputs(object);

  for (const { name, schema, isRequired } of fields) {
    const written = properties.get(name);
    if (!declared.has(name)) {
      properties.set(name, schema);
      if (isRequired) required.add(name);
    } else if (isObject(written)) {
      if (isBare(written) && !isRequired && schema.default !== undefined) required.delete(name);
      properties.set(name, mergeSchema(written, schema, required.has(name)));
    }
  }
  return withMembers(object, properties, required);
}

/** Drops those of the inputs that hold no work of a person's, and that nothing else in the schema names. */
export function withoutBareInputs(root: Schema, names: string[]): Schema {
  const properties = new Map(Object.entries(asObject(root.properties)));
  const required = new Set(asArray(root.required));
  const rules = JSON.stringify(without(root, 'type', 'properties', 'required'));
  const hasReferences = JSON.stringify(root).includes('"#/properties/');
  for (const name of names) {
    const schema = properties.get(name);
    const holdsNoWork = isObject(schema) && (isBare(schema) || isStarterInput(schema));
    if (!holdsNoWork || hasReferences || rules.includes(JSON.stringify(name))) continue;
    properties.delete(name);
    required.delete(name);
  }
  return withMembers(root, properties, required);
}

function withMembers(object: Schema, properties: Map<string, Json>, required: Set<Json>): Schema {
  let result = object;
  if (properties.size > 0 || isObject(object.properties))
    result = withKey(result, 'properties', Object.fromEntries(properties));
  if (required.size > 0 || Array.isArray(object.required))
    result = withKey(result, 'required', [...required]);
  return result;
}

function isBare(schema: Schema): boolean {
  return Object.entries(schema).every(([key, value]) => key === 'type' || (key === 'description' && !value));
}

function mergeSchema(written: Schema, found: Schema, isRequired: boolean): Schema {
  let merged = written;
  if (!isCombined(written) && !(found.anyOf && written.type !== undefined)) {
    if (!contradicts(written, found)) merged = mergeShape(written, found);
    else if (!isGuess(found)) merged = mergeShape(retyped(written, found), found);
  }
  if (!merged.description && found.description) merged = { ...merged, description: found.description };
  if (
    merged.default === undefined &&
    found.default !== undefined &&
    !isRequired &&
    allows(merged, found.default)
  )
    merged = { ...merged, default: found.default };
  return merged;
}

function isCombined(schema: Schema): boolean {
  return COMBINING_KEYWORDS.some((keyword) => keyword in schema);
}

function allows(schema: Schema, value: Json): boolean {
  return fitsType(value, schema) && (!schema.enum || asArray(schema.enum).includes(value));
}

/** A narrower or wider type, such as `integer` for `number`, is the person's choice. */
function contradicts(written: Schema, found: Schema): boolean {
  if (written.type === undefined) return asArray(written.enum).some((value) => !fitsType(value, found));
  const kinds = (schema: Schema): string[] =>
    typesOf(schema).flatMap((type) => (type === 'null' ? [] : type === 'integer' ? 'number' : type));
  return kinds(found).length > 0 && !kinds(written).some((kind) => kinds(found).includes(kind));
}

/** Values of the old type would leave the input impossible to fill. */
function retyped(written: Schema, found: Schema): Schema {
  let schema = withKey(written, 'type', found.type);
  if (!asArray(schema.enum).every((value) => fitsType(value, found))) schema = without(schema, 'enum');
  return schema.default === undefined || fitsType(schema.default, found)
    ? schema
    : without(schema, 'default');
}

function mergeShape(written: Schema, found: Schema): Schema {
  let merged = mergeFields(written, fieldsOf(found));
  for (const [keyword, value] of Object.entries(
    without(found, 'properties', 'required', 'description', 'default'),
  )) {
    const current = own(written, keyword);
    if (current === undefined) merged = withKey(merged, keyword, value);
    else if (isObject(current) && isObject(value))
      merged = withKey(merged, keyword, mergeSchema(current, value, true));
  }
  return merged;
}
