import { mayTake } from './form-options.ts';
import {
  asArray,
  asObject,
  asText,
  DATE_TEXT,
  isObject,
  mapValues,
  own,
  sameJson,
  textOrJson,
  without,
} from './json.ts';
import { truncate } from './limits.ts';
import { MEDIA, mediaKindOf, type MediaKind } from './media.ts';
import { ANNOTATIONS, merged } from './merge.ts';
import { branchesOf } from './references.ts';
import type { Json, JsonObject, Schema } from './types.ts';

export interface Property {
  name: string;
  schema: Schema;
  required: boolean;
}

export interface Branch {
  label: string;
  schema: Schema;
}

type Control =
  | { kind: 'text' | 'number' | 'json' }
  | { kind: 'choice'; options: Json[]; titles?: string[] }
  | { kind: 'list'; leading: Schema[]; item: Schema }
  | { kind: 'object'; properties: Property[] }
  | { kind: 'union'; branches: Branch[] };

/** How a form asks for one value. It describes one level, so a recursive schema unfolds only as far as it is used. */
export type Field = Control & {
  /** All that is said of the value, also behind a reference or beside a null. */
  schema: Schema;
  typeLabel: string;
  description: string;
  default: Json | undefined;
  nullable: boolean;
  /** For text that stands for a file. With `isBase64` the schema asks for the bytes alone, not a data URL. */
  media?: { kind: MediaKind; isBase64: boolean };
};

/** Unions inside unions are followed this far; a cycle of them ends as a JSON field. */
const MAX_UNION_DEPTH = 8;
const MAX_LABEL_LENGTH = 60;

export function describeField(given: Schema, root: Schema, unionDepth = 0): Field {
  const schema = merged(given, root);
  const common = {
    schema,
    description: asText(schema.description),
    default: schema.default,
    nullable: false,
  };
  const alternatives = alternativesOf(schema, root);
  if (!alternatives) return { ...common, ...plainControl(schema, root) };
  if (unionDepth >= MAX_UNION_DEPTH) return { ...common, kind: 'json', typeLabel: 'any' };

  const others = alternatives.filter(({ type }) => type !== 'null');
  const nullable = others.length < alternatives.length;
  const [first] = others;
  if (first && (others.length === 1 || isDate(others)))
    return { ...describeField(first, root, unionDepth + 1), nullable };
  if (others.every((other) => other.const !== undefined)) {
    return {
      ...common,
      nullable,
      kind: 'choice',
      options: others.map((other) => other.const ?? null),
      titles: others.map((other) => asText(other.title)),
      typeLabel: 'enum',
    };
  }
  const branches = labelled(others, root);
  return { ...common, nullable, kind: 'union', branches, typeLabel: 'one of' };
}

/** Each branch of a union together with the rest of the schema, unless no value can fit both. */
function alternativesOf(schema: Schema, root: Schema): Schema[] | undefined {
  const keyword = ['oneOf', 'anyOf'].find((candidate) => asArray(schema[candidate]).length > 0);
  if (!keyword) {
    return Array.isArray(schema.type) && schema.type.length > 0 && !listedValues(schema)
      ? schema.type.map((type) => ({ ...schema, type }))
      : undefined;
  }
  const shared = without(schema, keyword, 'title');
  return asArray(schema[keyword])
    .map((branch) => branchOf(shared, merged(asObject(branch), root), root))
    .filter((branch) => !sameJson(branch.type, []))
    .filter((branch) => listedValues(branch)?.some((value) => mayTake(branch, value, root)) ?? true);
}

function branchOf(shared: Schema, branch: Schema, root: Schema): Schema {
  // The branch's own words win, and the shared properties come first.
  const rest = without(shared, ...ANNOTATIONS.filter((keyword) => keyword in branch));
  const combined = merged({ allOf: [rest, branch] }, root);
  if (!isObject(combined.properties)) return combined;
  // A tag may be narrowed by the branch, or stand behind a reference.
  const properties = mapValues(combined.properties, (property) => merged(asObject(property), root));
  return { ...combined, properties };
}

function listedValues(schema: Schema): Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

function plainControl(
  schema: Schema,
  root: Schema,
): Control & Pick<Field, 'typeLabel'> & Partial<Pick<Field, 'nullable' | 'media'>> {
  // Looking each value up in its own list would take quadratic time.
  const rest = without(schema, schema.const === undefined ? 'enum' : 'const');
  const values = listedValues(schema)?.filter((value) => mayTake(rest, value, root));
  if (values && schema.const !== undefined) return { kind: 'choice', options: values, typeLabel: 'fixed' };
  if (values) {
    const options = values.filter((value) => value !== null);
    return { kind: 'choice', options, typeLabel: 'enum', nullable: values.includes(null) };
  }
  const type = asText(schema.type) || (schema.properties ? 'object' : 'any');
  const kind = mediaKindOf(schema);
  if (kind && (type === 'string' || type === 'any')) {
    const media = { kind, isBase64: schema.contentEncoding === 'base64' };
    return { kind: 'text', typeLabel: MEDIA[kind].label, media };
  }
  if (type === 'string') return { kind: 'text', typeLabel: asText(schema.format) || type };
  if (type === 'number' || type === 'integer') return { kind: 'number', typeLabel: type };
  if (type === 'boolean')
    return {
      kind: 'choice',
      options: [true, false].filter((value) => mayTake(schema, value, root)),
      typeLabel: type,
    };
  if (type === 'array') {
    const leading = asArray(schema.prefixItems ?? schema.items).map(asObject);
    return { kind: 'list', leading, item: asObject(schema.items), typeLabel: type };
  }
  const properties = listProperties(schema);
  return type === 'object' && properties.length > 0
    ? { kind: 'object', properties, typeLabel: type }
    : { kind: 'json', typeLabel: type };
}

function listProperties(schema: Schema): Property[] {
  const required = asArray(schema.required);
  return Object.entries(asObject(schema.properties)).map(([name, property]) => ({
    name,
    schema: asObject(property),
    required: required.includes(name),
  }));
}

/** The properties with one allowed value, such as `kind: "card"`, which tell the branches of a union apart. */
export function tagsOf(schema: Schema): JsonObject {
  const tags = listProperties(schema).flatMap(({ name, schema: property }) => {
    const [value, ...others] = property.const === undefined ? asArray(property.enum) : [property.const];
    return value !== undefined && others.length === 0 ? [[name, value] as const] : [];
  });
  return Object.fromEntries(tags);
}

function isDate(branches: Schema[]): boolean {
  const forms = branches.map(({ type, format }) => ({ type, format }));
  return sameJson(forms, DATE_TEXT);
}

/** Each branch gets the first kind of label that tells it from all the others. */
function labelled(branches: Schema[], root: Schema): Branch[] {
  const labels = branches.map((branch) => labelsFor(branch, root));
  const isTelling = (label: string, kind: number): boolean =>
    label !== '' && labels.filter((others) => others[kind] === label).length === 1;
  return branches.map((schema, index) => ({
    label: labels[index]?.find(isTelling) ?? `option ${index + 1}`,
    schema,
  }));
}

/** The best first. A kind of label that does not apply is empty. */
function labelsFor(schema: Schema, root: Schema): string[] {
  const listed = (values: Json[], prefix = ''): string =>
    values.length > 0 ? prefix + truncate(values.map(textOrJson).join(', '), MAX_LABEL_LENGTH) : '';
  const media = mediaKindOf(schema);
  const tags = Object.values(tagsOf(schema));
  const type = asText(schema.type);
  const itemType = asText(merged(asObject(schema.items), root).type);
  const details = [
    isDate(branchesOf(schema).map(asObject)) ? 'date-time' : asText(schema.format),
    listed(asArray(schema.enum)),
    itemType && `array of ${itemType}`,
    listed(Object.keys(asObject(schema.properties)), 'with '),
    asText(schema.pattern) && `matching ${asText(schema.pattern)}`,
  ];
  return [
    asText(schema.title),
    media ? MEDIA[media].label : '',
    listed(tags.slice(0, 1)),
    listed(tags),
    schema.const === undefined ? '' : JSON.stringify(schema.const),
    type,
    listed(asArray(schema.required), 'with '),
    details.find(Boolean) ?? type,
    truncate(asText(schema.description), MAX_LABEL_LENGTH),
  ];
}

/** How well a value suits a branch; negative if it cannot be of that branch. */
export function branchFit({ schema }: Branch, value: Json): number {
  const type = Array.isArray(value) ? 'array' : typeof value;
  const wanted =
    schema.type === 'integer' ? 'number' : (schema.type ?? (schema.properties ? 'object' : type));
  if (![wanted].flat().includes(type)) return -1;
  if (schema.const !== undefined || schema.enum) {
    return [schema.const, ...asArray(schema.enum)].some((option) => sameJson(option, value)) ? 1 : -1;
  }
  if (!isObject(value)) return 0;
  if (Object.entries(tagsOf(schema)).some(([name, tag]) => !sameJson(own(value, name) ?? tag, tag)))
    return -1;
  const given = listProperties(schema).filter(({ name }) => Object.hasOwn(value, name));
  return given.length + given.filter(({ required }) => required).length;
}

/** What a value becomes when the person picks another branch: its tags, and the properties that both have. */
export function valueForBranch({ schema }: Branch, value: Json | undefined): Json | undefined {
  const names = listProperties(schema).map(({ name }) => name);
  const kept = Object.entries(asObject(value)).filter(([name]) => names.includes(name));
  const object = { ...Object.fromEntries(kept), ...tagsOf(schema) };
  return Object.keys(object).length > 0 ? object : schema.const;
}

/** An item of a list cannot be left out, so it has this while its field is empty. */
export function emptyItem(field: Field): Json {
  if (field.kind === 'text') return '';
  if (field.kind === 'list') return [];
  if (field.kind === 'object') return {};
  return field.kind === 'choice' ? (field.options[0] ?? null) : null;
}
