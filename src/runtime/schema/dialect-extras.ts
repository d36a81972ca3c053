import type { FuncKeywordDefinition } from 'ajv';
import type { Json, Schema } from '../../tool/types.ts';

const HOLD_DATA = ['default', 'const', 'enum', 'examples'];
const HOLD_NAMES = ['properties', 'patternProperties', '$defs', 'definitions'];

/** People's patterns often hold escapes such as `\-`, which only the older syntax takes. */
export function lenientRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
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

/** Ajv takes OpenAPI's `nullable` only beside a `type`. Elsewhere it is spelled out as a union. */
export function withNullableSpelledOut(schema: Schema): Schema {
  const children = Object.entries(schema).map(([keyword, value]) => [
    keyword,
    HOLD_DATA.includes(keyword) ? value : inside(value, HOLD_NAMES.includes(keyword)),
  ]);
  const whole = Object.fromEntries(children) as Schema;
  const { nullable, ...rest } = whole;
  if (nullable === undefined || rest.type !== undefined) return whole;
  return nullable
    ? { anyOf: [rest, { type: 'null' }], ...(rest.default !== undefined && { default: rest.default }) }
    : rest;
}

function inside(value: Json, holdsNames = false): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => inside(item));
  if (!holdsNames) return withNullableSpelledOut(value);
  return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, inside(child)]));
}
