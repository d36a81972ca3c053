// What each provider's strict mode takes.
import { asArray, asObject } from '../../../schema/json.ts';
import { subschemas } from '../../../schema/subschemas.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import { BOUNDS } from './plain.ts';

export interface StrictRules {
  /** Every property is required, and null stands for one that is left out. */
  requiresAll: boolean;
  allowsRecursion: boolean;
  /** A `$ref` may have a description beside it. */
  describesReferences: boolean;
  /** A list of types may have `object` or `array` in it. */
  mixesContainers: boolean;
  keeps: (keyword: string, value: Json) => boolean;
  limits: Limit[];
}

interface Limit {
  /** What is counted, in the plural. */
  of: string;
  most: number;
  count: (schema: Schema) => number;
}

const FORMATS: Json[] = [
  'date-time',
  'time',
  'date',
  'duration',
  'email',
  'hostname',
  'ipv4',
  'ipv6',
  'uuid',
];
/** Backreferences, lookaround, word boundaries and long repeats, which a grammar cannot follow. */
const HARD_PATTERN = /\\[1-9bBk]|\(\?<?[=!]|\{\d*,?\d{3,},?\}/;

export const OPENAI_STRICT: StrictRules = {
  requiresAll: true,
  allowsRecursion: true,
  describesReferences: false,
  mixesContainers: true,
  keeps: (keyword, value) =>
    (BOUNDS.test(keyword) && typeof value === 'number') ||
    isSimplePattern(keyword, value) ||
    (keyword === 'format' && FORMATS.includes(value)),
  limits: [
    { of: 'properties', most: 5000, count: total((part) => propertyNames(part).length) },
    { of: 'levels of nesting', most: 10, count: depthOf },
    { of: 'enum values', most: 1000, count: total((part) => asArray(part.enum).length) },
    {
      of: 'characters of names and enum values',
      most: 120_000,
      count: total((part) => textLength([...propertyNames(part), ...asArray(part.enum), part.const ?? ''])),
    },
    {
      of: 'characters in enums of over 250 values',
      most: 15_000,
      count: total((part) => (asArray(part.enum).length > 250 ? textLength(asArray(part.enum)) : 0)),
    },
  ],
};

/** Its limits hold for all the strict tools of a request together. */
export const ANTHROPIC_STRICT: StrictRules = {
  requiresAll: false,
  allowsRecursion: false,
  describesReferences: true,
  mixesContainers: false,
  keeps: (keyword, value) =>
    keyword === 'default' ||
    isSimplePattern(keyword, value) ||
    (keyword === 'format' && [...FORMATS, 'uri'].includes(value)) ||
    (keyword === 'minItems' && (value === 0 || value === 1)),
  limits: [
    { of: 'strict tools', most: 20, count: () => 1 },
    {
      of: 'optional inputs',
      most: 24,
      count: total((part) => propertyNames(part).length - asArray(part.required).length),
    },
    {
      of: 'inputs with a choice of types',
      most: 16,
      count: total(({ anyOf, type }) => Number(anyOf !== undefined || Array.isArray(type))),
    },
  ],
};

/** Each limit that these schemas pass together, in words. */
export function limitsPassed(schemas: Schema[], { limits }: StrictRules): string[] {
  return limits.flatMap(({ of, most, count }) => {
    const found = schemas.reduce((sum, schema) => sum + count(schema), 0);
    return found > most
      ? `${found.toLocaleString('en-US')} ${of}, where the limit is ${most.toLocaleString('en-US')}`
      : [];
  });
}

function isSimplePattern(keyword: string, value: Json): boolean {
  return keyword === 'pattern' && typeof value === 'string' && !HARD_PATTERN.test(value);
}

function total(count: (part: Schema) => number): Limit['count'] {
  return (schema) => subschemas(schema).reduce((sum, part) => sum + count(part), 0);
}

function propertyNames({ properties }: Schema): string[] {
  return Object.keys(asObject(properties));
}

function textLength(values: Json[]): number {
  return values.filter((value) => typeof value === 'string').join('').length;
}

function depthOf({ properties, items, anyOf, $defs }: Schema): number {
  const deepest = (parts: Json[]): number =>
    parts.reduce<number>((most, part) => Math.max(most, depthOf(asObject(part))), 0);
  const beside = deepest([...asArray(anyOf), ...Object.values(asObject($defs)), ...(items ? [items] : [])]);
  return Math.max(beside, properties ? 1 + deepest(Object.values(asObject(properties))) : 0);
}
