// Where OpenAPI's schemas differ from JSON Schema, and what real documents get wrong.
import { asArray, asText, isObject, JSON_TYPES, without } from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { fitsType, typesOf } from '../../source/parameters/schemas.ts';
import { asType, NUMBER_KEYWORDS } from './spelling.ts';

const TEXTS = ['title', 'description', 'format', 'pattern', 'contentMediaType'];

/** For a keyword that holds no schema. `undefined` if it is OpenAPI's own, or would make the whole schema invalid. */
export function plainKeyword(key: string, value: Json): Json | undefined {
  if (NUMBER_KEYWORDS.test(key)) return typeof value === 'number' ? value : undefined;
  if (TEXTS.includes(key)) return asText(value) || undefined;
  if (key === 'type')
    return [value].flat().every((type) => JSON_TYPES.includes(asText(type))) ? value : undefined;
  if (isRounded(value)) return undefined;
  if (['required', 'enum', 'examples'].includes(key))
    return asArray(value).length > 0 ? [...new Set(asArray(value))] : undefined;
  if (key === 'dependentRequired')
    return isObject(value) && Object.values(value).every(Array.isArray) ? value : undefined;
  return key === 'const' || (value === true && ['uniqueItems', 'deprecated'].includes(key))
    ? value
    : undefined;
}

/** Such a number lost its last digits when the document was read, and may be another thing's id now. */
function isRounded(value: Json): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(isRounded);
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

export function inStandardForm(schema: Schema): Schema {
  const { minimum = null, maximum = null, example } = schema;
  return withFittingEnum({
    ...(example !== undefined && { examples: [example] }),
    ...schema,
    // In OpenAPI 3.0, `exclusiveMinimum: true` only says what `minimum` means.
    ...(schema.exclusiveMinimum === true && { exclusiveMinimum: minimum, minimum: null }),
    ...(schema.exclusiveMaximum === true && { exclusiveMaximum: maximum, maximum: null }),
    ...(schema.format === 'binary' && {
      description: `The bytes, in base64. ${asText(schema.description)}`.trim(),
    }),
  });
}

/** An enum that no value of the type could fit: that of a list's items, or one whose quotes are missing or extra. */
function withFittingEnum(schema: Schema): Schema {
  const values = asArray(schema.enum);
  if (values.every((value) => value === null || fitsType(value, schema))) return schema;
  if (schema.type === 'array')
    return {
      ...without(schema, 'enum'),
      items: { enum: values, ...(isObject(schema.items) && schema.items) },
    };
  return { ...schema, enum: values.map((value) => fitted(value, schema)) };
}

function fitted(value: Json, schema: Schema): Json {
  return fitsType(value, schema) ? value : asType(typesOf(schema)[0], value);
}

export function nullable(schema: Schema): Schema {
  const { type, enum: values } = schema;
  if (schema.$ref ?? schema.allOf ?? schema.anyOf) {
    const { description } = schema;
    return {
      anyOf: [without(schema, 'description'), { type: 'null' }],
      ...(description ? { description } : {}),
    };
  }
  const withNull = (list: Json, item: Json): Json[] => [...new Set([list, item].flat())];
  return {
    ...schema,
    ...(type ? { type: withNull(type, 'null') } : {}),
    ...(values ? { enum: withNull(values, null) } : {}),
  };
}

/** A default here is filled in and sent, which in an update would overwrite what is stored. So most are only told. */
export function withDefault(schema: Schema, value: Json | undefined, isKept: boolean): Schema {
  if (value === undefined || value === null || isRounded(value)) return schema;
  const typed = fitted(value, schema);
  if (isKept && fitsType(typed, schema)) return { ...schema, default: typed };
  return {
    ...schema,
    description: `${asText(schema.description).trim()} Default: ${JSON.stringify(value)}.`.trim(),
  };
}
