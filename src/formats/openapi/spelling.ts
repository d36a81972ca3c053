// Documents that are written by hand have `in: Query`, `type: String` or `required: "true"`. Each has one meaning.
import { asText, mapValues } from '../../schema/json.ts';
import type { Json, JsonObject } from '../../schema/types.ts';

const WORDS = new Map(
  'path query header cookie body formData string number integer boolean array object null file'
    .split(' ')
    .map((word) => [word.toLowerCase(), word]),
);
const FLAGS = ['required', 'explode', 'allowReserved', 'nullable', 'readOnly', 'uniqueItems'];

export const NUMBER_KEYWORDS =
  /^(m(in|ax)(imum|Length|Items|Properties|Contains)|exclusiveM(in|ax)imum|multipleOf)$/;

/** For a parameter, a request body or a schema. */
export function withStandardSpelling(object: JsonObject): JsonObject {
  return mapValues(object, (value, key) => {
    if (key === 'in' || key === 'type') return WORDS.get(asText(value).trim().toLowerCase()) ?? value;
    if (FLAGS.includes(key)) return asType('boolean', value);
    return NUMBER_KEYWORDS.test(key) ? asType('number', value) : value;
  });
}

/** The value with its quotes added or taken off, if that gives it the type. */
export function asType(type: string | undefined, value: Json): Json {
  if (typeof value === 'object') return value;
  const text = String(value);
  if (type === 'string') return text;
  if (type === 'boolean' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return (type === 'number' || type === 'integer') && /^-?\d{1,15}(\.\d+)?$/.test(text)
    ? Number(text)
    : value;
}
