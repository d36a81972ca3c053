// Arguments at the edges of what a schema allows, where code most often breaks.
import { describeField, tagsOf, type Field } from './form.ts';
import { asArray, asObject, asText, isObject, own, withKey } from './json.ts';
import type { Json, JsonObject, Schema } from './types.ts';

export interface EdgeCase<Value = JsonObject> {
  name: string;
  arguments: Value;
}

export const MAX_EDGE_CASES = 200;
const MAX_DEPTH = 3;
/** Longer bounds are not tried, since a schema may allow gigabytes. */
const MAX_LENGTH = 10_000;

const TEXT_OF_FORMAT = new Map([
  ['date', '2028-02-29'],
  ['date-time', '2028-02-29T23:59:59Z'],
  ['time', '23:59:59Z'],
  ['email', 'name@example.com'],
  ['uri', 'https://example.com/'],
  ['uuid', '00000000-0000-4000-8000-000000000000'],
]);

type Variant = [label: string, value: Json];

/** Each case differs from `usual` in one place. What `usual` lacks of the required inputs is made up. */
export function edgeCases(root: Schema, usual: JsonObject): EdgeCase[] {
  const base = { ...asObject(sampleOf(root, root, 0)), ...usual };
  const cases = new Map([[JSON.stringify(base), { name: 'the usual values', arguments: base }]]);
  for (const { name, arguments: value } of casesWithin(root, root, base, '', 0)) {
    const text = JSON.stringify(value);
    if (isObject(value) && !cases.has(text)) cases.set(text, { name, arguments: value });
    if (cases.size === MAX_EDGE_CASES) break;
  }
  return [...cases.values()];
}

function* casesWithin(
  schema: Schema,
  root: Schema,
  usual: Json,
  path: string,
  depth: number,
): Generator<EdgeCase<Json>> {
  const field = describeField(schema, root);
  if (path && field.nullable) yield { name: `${path} is null`, arguments: null };
  for (const [label, value] of path ? edgesOf(field, root, usual) : [])
    yield { name: `${path} is ${label}`, arguments: value };
  if (depth === MAX_DEPTH) return;

  if (field.kind === 'union') {
    for (const { schema: branch, label } of field.branches) {
      const sample = sampleOf(branch, root, depth);
      yield { name: `${path || 'the input'} is ${label}`, arguments: sample };
      yield* casesWithin(branch, root, sample, path, depth + 1);
    }
  } else if (field.kind === 'list' && field.leading.length === 0) {
    const [first = sampleOf(field.item, root, depth), ...rest] = asArray(usual);
    for (const inner of casesWithin(field.item, root, first, `${path}[0]`, depth + 1))
      yield { ...inner, arguments: [inner.arguments, ...rest] };
  } else if (field.kind === 'object') {
    const object = asObject(usual);
    for (const { name, schema: property, required } of field.properties) {
      const at = path ? `${path}.${name}` : name;
      if (!required) yield { name: `${at} is left out`, arguments: withKey(object, name, undefined) };
      const value = own(object, name) ?? sampleOf(property, root, depth);
      for (const inner of casesWithin(property, root, value, at, depth + 1))
        yield { ...inner, arguments: withKey(object, name, inner.arguments) };
    }
  }
}

function edgesOf(field: Field, root: Schema, usual: Json): Variant[] {
  const { schema } = field;
  if (field.kind === 'choice') return field.options.map((option) => [JSON.stringify(option), option]);
  if (field.kind === 'number') return numberEdges(schema, field.typeLabel === 'integer');
  if (field.kind === 'text') return field.media ? [] : textEdges(schema);
  if (field.kind === 'json') return [['an empty object', {}]];
  if (field.kind !== 'list' || field.leading.length > 0) return [];
  const item = asArray(usual)[0] ?? sampleOf(field.item, root, 1);
  return lengthsOf(schema.minItems, schema.maxItems, 1).map((length) => [
    length === 0 ? 'empty' : `a list of ${length}`,
    Array<Json>(length).fill(item),
  ]);
}

function numberEdges(schema: Schema, isInteger: boolean): Variant[] {
  const [low, high] = boundsOf(schema, isInteger);
  const wanted = [low, high, 0, -1, ...(isInteger ? [] : [0.1]), Math.min(high, 1_000_000)];
  return wanted
    .filter((value) => Number.isFinite(value) && value >= low && value <= high)
    .map((value) => [`${value}`, value]);
}

function boundsOf(schema: Schema, isInteger: boolean): [number, number] {
  const step = isInteger ? 1 : 0.001;
  const bound = (keyword: string, otherwise: number): number =>
    typeof schema[keyword] === 'number' ? schema[keyword] : otherwise;
  return [
    Math.max(bound('minimum', -Infinity), bound('exclusiveMinimum', -Infinity) + step),
    Math.min(bound('maximum', Infinity), bound('exclusiveMaximum', Infinity) - step),
  ];
}

function textEdges(schema: Schema): Variant[] {
  const formatted = TEXT_OF_FORMAT.get(asText(schema.format));
  if (formatted) return [[formatted, formatted]];
  const sized = lengthsOf(schema.minLength, schema.maxLength).map((length): Variant => [
    length === 0 ? 'empty' : `text of length ${length}`,
    'a'.repeat(length),
  ]);
  if (schema.pattern) return sized.slice(0, 1);
  return [...sized, ['only a space', ' '], ['text with quotes and accents', `"Å" ü's 😀`]];
}

function lengthsOf(least: Json | undefined, most: Json | undefined, ...others: number[]): number[] {
  const [low, high] = [Number(least ?? 0), Number(most ?? Infinity)];
  return [low, ...others, high].filter(
    (length) =>
      Number.isInteger(length) && length >= Math.max(low, 0) && length <= Math.min(high, MAX_LENGTH),
  );
}

/** A plain value that the schema is likely to allow. */
function sampleOf(given: Schema, root: Schema, depth: number): Json {
  const field = describeField(given, root);
  const { schema } = field;
  const stated = asArray(schema.examples)[0] ?? field.default;
  if (stated !== undefined && stated !== null) return stated;
  if (depth > MAX_DEPTH) return null;
  const inner = (part: Schema): Json => sampleOf(part, root, depth + 1);
  switch (field.kind) {
    case 'choice':
      return field.options[0] ?? null;
    case 'number': {
      const [low, high] = boundsOf(schema, field.typeLabel === 'integer');
      return Math.min(Math.max(1, low), high);
    }
    case 'text':
      return (
        TEXT_OF_FORMAT.get(field.typeLabel) ?? 'a'.repeat(lengthsOf(schema.minLength, undefined)[0] || 1)
      );
    case 'list':
      return field.leading.length > 0
        ? field.leading.map(inner)
        : Array<Json>(lengthsOf(schema.minItems, undefined)[0] || 1).fill(inner(field.item));
    case 'object': {
      const required = field.properties.filter((property) => property.required);
      return {
        ...Object.fromEntries(required.map(({ name, schema }) => [name, inner(schema)])),
        ...tagsOf(schema),
      };
    }
    case 'union':
      return inner(field.branches[0]?.schema ?? {});
    case 'json':
      return {};
  }
}
