// Compares what code returns or stores with a schema. The value becomes JSON first, so a type checker's own
// assignability would refuse a Date for a string, and a string for an enum.
import type { ObjectShape, Scalar, Shape } from './shapes.ts';
import type { Mark, Span } from './types.ts';

export type JsonKind = 'string' | 'number' | 'boolean' | 'null' | 'array' | 'object';

/** What is certain of an expression's JSON. With no `kind`, nothing is. */
export interface Value extends Span {
  kind?: JsonKind;
  literal?: Scalar;
  items?: Value[];
  fields?: Map<string, Value>;
  /** It has no other fields than these. */
  isWhole?: boolean;
}

const NOUNS: Record<JsonKind | 'integer', string> = {
  string: 'a string',
  number: 'a number',
  integer: 'an integer',
  boolean: 'a boolean',
  null: 'null',
  array: 'an array',
  object: 'an object',
};
const MOST_LISTED = 6;

export function checkResult(value: Value, shape: Shape): Mark[] {
  // The schema describes what such a result holds, and not its wrapping.
  const mayBeContent = [value, ...(value.items ?? [])].some(
    (each, index) => each.fields?.has(index === 0 ? 'content' : 'type') ?? false,
  );
  const isWrapping = mayBeContent && !fitsAsItIs(value, shape);
  return isWrapping ? [] : marksOf(value, shape, 'The output schema', 'the result');
}

/** A write is merged into the record, so it need not have the required fields. */
export function checkWrite(value: Value, shape: ObjectShape, store: string): Mark[] {
  return marksOf({ ...value, isWhole: false }, shape, `The schema of the store ${store}`, 'the record');
}

function fitsAsItIs({ kind, fields }: Value, shape: Shape): boolean {
  if (kind === 'array') return shape.kind === 'array';
  return ['string', 'number', 'boolean'].includes(fields?.get('content')?.kind ?? '');
}

function marksOf(value: Value, shape: Shape, schema: string, whole: string): Mark[] {
  function compare(each: Value, expected: Shape, path: string): Mark[] {
    if (!each.kind || expected.kind === 'any') return [];
    const mark = (message: string): Mark => ({ from: each.from, to: each.to, severity: 'warning', message });
    const options = expected.kind === 'union' ? expected.options : [expected];
    const fitting = options.filter((option) => mayHold(option, each));
    const [only] = fitting;
    if (!only) {
      const actual = each.literal === undefined ? NOUNS[each.kind] : JSON.stringify(each.literal);
      return [mark(`${schema} expects ${listOf(options)} for ${path || whole}, but this is ${actual}.`)];
    }
    if (fitting.length > 1) return [];
    if (only.kind === 'array')
      return (each.items ?? []).flatMap((item) => compare(item, only.items, `${path}[]`));
    if (only.kind !== 'object' || !each.fields) return [];

    const { fields } = each;
    const pathOf = (key: string): string => (path ? `${path}.${key}` : key);
    const missing = only.fields.filter(
      ({ name, isRequired }) => each.isWhole && isRequired && !fields.has(name),
    );
    return [
      ...missing.map(({ name }) => mark(`${schema} requires ${pathOf(name)}, which is missing here.`)),
      ...[...fields].flatMap(([key, inner]) => {
        const field = only.fields.find(({ name }) => name === key);
        if (!field && only.isClosed && inner.kind)
          return { ...mark(`${schema} does not allow ${pathOf(key)}.`), from: inner.from, to: inner.to };
        const innerShape = field?.shape ?? only.others;
        return innerShape ? compare(inner, innerShape, pathOf(key)) : [];
      }),
    ];
  }
  return compare(value, shape, '');
}

function mayHold(shape: Shape, { kind, literal }: Value): boolean {
  if (shape.kind === 'integer')
    return kind === 'number' && (literal === undefined || Number.isInteger(literal));
  if (shape.kind !== 'literal') return shape.kind === kind;
  if (shape.value === null) return kind === 'null';
  return typeof shape.value === kind && (literal === undefined || literal === shape.value);
}

function listOf(options: Shape[]): string {
  const words = options.map((shape) =>
    shape.kind === 'literal' ? JSON.stringify(shape.value) : NOUNS[shape.kind as JsonKind],
  );
  const listed =
    words.length > MOST_LISTED ? [...words.slice(0, MOST_LISTED), 'another of its values'] : words;
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(new Set(listed));
}
