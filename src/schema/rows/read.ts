import { asArray, asObject, asText, isObject } from '../json.ts';
import { mediaKindOf, type MediaKind } from '../media.ts';
import type { Json, Schema } from '../types.ts';
import type { Row, RowType } from './row.ts';
import { showDefault, showValues } from './values-text.ts';

export const COMBINING_KEYWORDS = ['$ref', 'anyOf', 'oneOf', 'allOf', 'const', 'not'];
const PLAIN_TYPES: RowType[] = ['string', 'number', 'integer', 'boolean', 'array', 'object'];

/** What one row shows of a schema, its children aside. */
export interface Facets extends Pick<
  Row,
  'type' | 'nullable' | 'description' | 'defaultText' | 'valuesText'
> {
  /** The schema that holds the type: the schema itself, or `T` of `anyOf: [T, {type: "null"}]`. */
  core: Schema;
  /** The keyword of such a union with null. */
  union?: string;
}

export function rowsFromSchema(schema: Schema): Row[] {
  const required = asArray(schema.required);
  return Object.entries(asObject(schema.properties)).map(([name, property]) =>
    readRow(name, property, required.includes(name)),
  );
}

export function readRow(name: string, schema: Json, required: boolean): Row {
  const { core, union: _union, ...shown } = facetsOf(schema);
  return {
    ...shown,
    name,
    required,
    properties: shown.type === 'object' ? rowsFromSchema(core) : [],
    item: shown.type === 'array' && core.items !== undefined ? readRow('', core.items, true) : undefined,
    source: { name, schema },
  };
}

export function facetsOf(source: Json): Facets {
  const schema = asObject(source);
  const { core, union } = withoutNullBranch(schema);
  const type = isObject(source) ? typeOf(core) : 'custom';
  const allowsNull =
    type === 'enum' ? asArray(core.enum).includes(null) : asArray(core.type).includes('null');
  return {
    core,
    union,
    type,
    nullable: union !== undefined || allowsNull,
    description: asText(schema.description),
    defaultText: showDefault(schema.default, type),
    valuesText: type === 'enum' ? showValues(valuesOf(core)) : '',
  };
}

export function mediaOf({ type, media, source }: Row): MediaKind | undefined {
  if (type !== 'string' || media === 'none') return undefined;
  return media ?? mediaKindOf(facetsOf(source.schema).core);
}

export function valuesOf(schema: Schema): Json[] {
  return asArray(schema.enum).filter((value) => value !== null);
}

function withoutNullBranch(schema: Schema): Pick<Facets, 'core' | 'union'> {
  for (const union of ['anyOf', 'oneOf']) {
    const branches = asArray(schema[union]);
    const [core, ...others] = branches.filter((branch) => asObject(branch).type !== 'null');
    if (branches.length === 2 && others.length === 0 && isObject(core) && schema.type === undefined) {
      if (!['any', 'custom'].includes(typeOf(core))) return { core, union };
    }
  }
  return { core: schema };
}

function typeOf(schema: Schema): RowType {
  const [type, ...others] = [schema.type ?? []].flat().filter((name) => name !== 'null');
  if (others.length > 0) return 'custom';
  if (schema.enum !== undefined) {
    const values = valuesOf(schema);
    const isUniform = ['string', 'number'].some((kind) => values.every((value) => typeof value === kind));
    return isUniform && values.length > 0 ? 'enum' : 'custom';
  }
  if (schema.type === undefined)
    return COMBINING_KEYWORDS.some((keyword) => keyword in schema) ? 'custom' : 'any';
  return PLAIN_TYPES.find((plain) => plain === type) ?? 'custom';
}
