import type { FuncKeywordDefinition } from 'ajv';
import { mapValues } from '../../schema/json.ts';
import { SCHEMA_MAPS } from '../../schema/subschemas.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { fromPythonPattern } from './python-pattern.ts';

const HOLD_DATA = ['default', 'const', 'enum', 'examples'];
const HOLD_NAMES = [...SCHEMA_MAPS, 'dependentRequired'];

/** People's patterns often hold escapes such as `\-`, which only the older syntax takes. */
export function lenientRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(fromPythonPattern(pattern), flags);
  } catch {
    return new RegExp(pattern);
  }
}

/** Ajv's own divides doubles exactly, by which 0.07 is no multiple of 0.01. */
export const decimalMultipleOf: FuncKeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  errors: false,
  validate(step: number, value: number): boolean {
    const times = value / step;
    return Math.abs(times - Math.round(times)) <= Math.abs(times) * 2 * Number.EPSILON;
  },
};

/** Ajv's format takes any whole number and any text. APIs send these as text, since JSON readers round them. */
export const int64Range: FuncKeywordDefinition = {
  keyword: 'int64',
  type: ['number', 'string'],
  errors: false,
  validate(_present: unknown, value: number | string): boolean {
    const isInteger = typeof value === 'number' ? Number.isInteger(value) : /^-?\d{1,19}$/.test(value);
    return isInteger && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
  },
};

/** Puts OpenAPI's `format: int64`, and a `nullable` with no `type` beside it, in words that Ajv has been taught. */
export function withExtrasSpelledOut(schema: Schema): Schema {
  // A reference may point under any keyword, such as OpenAPI's `components`, so all but data is entered.
  const spelledOut = mapValues(schema, (value, keyword) =>
    HOLD_DATA.includes(keyword) ? value : inside(value, HOLD_NAMES.includes(keyword)),
  );
  if (spelledOut.format === 'int64') spelledOut.int64 = true;
  const { nullable, ...rest } = spelledOut;
  if (nullable === undefined || rest.type !== undefined) return spelledOut;
  return nullable
    ? { anyOf: [rest, { type: 'null' }], ...(rest.default !== undefined && { default: rest.default }) }
    : rest;
}

function inside(value: Json, holdsNames = false): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => inside(item));
  return holdsNames ? mapValues(value, (child) => inside(child)) : withExtrasSpelledOut(value);
}
