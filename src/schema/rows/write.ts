import { asArray, asObject, isObject, sameJson, withKey, without } from '../json.ts';
import { MEDIA, mediaKindOf } from '../media.ts';
import type { Json, Schema } from '../types.ts';
import { COMBINING_KEYWORDS, facetsOf, mediaOf, valuesOf, type Facets } from './read.ts';
import { propertyName, type Row, type RowType } from './row.ts';
import { readDefault, readValues } from './values-text.ts';

export type RowProblems = Map<Row, Partial<Record<'name' | 'values' | 'default', string>>>;

const NUMBER_KEYWORDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

/** Keywords that make no sense once a row has another type. */
const KEYWORDS_OF: Record<RowType, string[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'format', 'contentEncoding', 'contentMediaType'],
  number: NUMBER_KEYWORDS,
  integer: NUMBER_KEYWORDS,
  boolean: [],
  enum: ['enum'],
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems', 'contains'],
  object: [
    'properties',
    'required',
    'additionalProperties',
    'patternProperties',
    'minProperties',
    'maxProperties',
  ],
  any: [],
  custom: [...COMBINING_KEYWORDS, 'enum'],
};

/** Writes rows over the schema that they came from. A part with a problem is left out, and the rest is written. */
export function schemaFromRows(rows: Row[], base: Schema): { schema: Schema; problems: RowProblems } {
  const problems: RowProblems = new Map();
  return { schema: withProperties(base, rows, true, problems), problems };
}

function withProperties(schema: Schema, rows: Row[], areInputs: boolean, problems: RowProblems): Schema {
  const properties = new Map<string, Json>();
  const required: Json[] = [];
  for (const row of rows) {
    const name = propertyName(row, areInputs);
    const written = writeRow(row, problems);
    if (name === '' && row.source.name !== '') note(problems, row, 'name', 'It needs a name.');
    else if (properties.has(name)) note(problems, row, 'name', `Another row is named ${name}.`);
    else {
      properties.set(name, written);
      if (row.required) required.push(name);
    }
  }

  const before = asArray(schema.required);
  const hadRow = asObject(schema.properties);
  // A name may be required without having a row.
  required.push(
    ...before.filter(
      (name) => typeof name !== 'string' || !(Object.hasOwn(hadRow, name) || properties.has(name)),
    ),
  );
  const isSameSet =
    required.every((name) => before.includes(name)) && before.every((name) => required.includes(name));

  const isUntouched = properties.size === 0 && Object.keys(hadRow).length === 0;
  const written = isUntouched ? schema : { ...schema, properties: Object.fromEntries(properties) };
  return isSameSet ? written : withKey(written, 'required', required.length > 0 ? required : undefined);
}

function writeRow(row: Row, problems: RowProblems): Json {
  const was = facetsOf(row.source.schema);
  const core = writeCore(row, was, problems);
  const isReshaped =
    row.type !== was.type || row.valuesText !== was.valuesText || row.nullable !== was.nullable;

  let schema = asObject(row.source.schema);
  if (!was.union) schema = isReshaped ? withNull(core, row.nullable) : core;
  else if (!row.nullable || row.type === 'any') schema = { ...core, ...without(schema, was.union) };
  else
    schema = withKey(
      schema,
      was.union,
      asArray(schema[was.union]).map((branch) => (branch === was.core ? core : branch)),
    );

  if (row.description !== was.description)
    schema = withKey(schema, 'description', row.description || undefined);
  if (row.defaultText !== was.defaultText || isReshaped) {
    const read = readDefault(row.defaultText, row.type, row.nullable, valuesOf(core));
    if (!read.ok) note(problems, row, 'default', read.error);
    schema = withKey(schema, 'default', read.ok ? read.value : undefined);
  }
  // `true` and `false` are schemas too.
  return !isObject(row.source.schema) && sameJson(schema, {}) && !isReshaped ? row.source.schema : schema;
}

function writeCore(row: Row, was: Facets, problems: RowProblems): Schema {
  let { core } = was;
  if (row.type !== was.type) {
    const outdated = KEYWORDS_OF[was.type].filter((keyword) => !KEYWORDS_OF[row.type].includes(keyword));
    core = withKey(without(core, ...outdated), 'type', row.type === 'any' ? undefined : row.type);
  }
  const media = mediaOf(row);
  if (row.type === 'string' && row.media && media !== mediaKindOf(core))
    core = withKey(core, 'contentMediaType', media && MEDIA[media].mediaType);
  if (row.type === 'object') return withProperties(core, row.properties, false, problems);
  if (row.type === 'array') return row.item ? { ...core, items: writeRow(row.item, problems) } : core;
  if (row.type !== 'enum' || (was.type === 'enum' && row.valuesText === was.valuesText)) return core;

  const wasNumeric =
    was.type === 'number' || was.type === 'integer' || typeof valuesOf(was.core)[0] === 'number';
  const values = readValues(row.valuesText, wasNumeric);
  if (values.length === 0) {
    note(problems, row, 'values', 'Type the values, with commas between them.');
    return withKey({ ...core, type: 'string' }, 'enum', undefined);
  }
  const numberType = values.every(Number.isInteger) ? 'integer' : 'number';
  return { ...core, type: typeof values[0] === 'string' ? 'string' : numberType, enum: values };
}

function withNull(schema: Schema, nullable: boolean): Schema {
  const types = [schema.type ?? []].flat().filter((type) => type !== 'null');
  if (nullable && types.length > 0) types.push('null');
  const typed = withKey(schema, 'type', types.length > 1 ? types : types[0]);
  return schema.enum === undefined
    ? typed
    : { ...typed, enum: [...valuesOf(schema), ...(nullable ? [null] : [])] };
}

function note(problems: RowProblems, row: Row, part: 'name' | 'values' | 'default', message: string): void {
  problems.set(row, { ...problems.get(row), [part]: message });
}
