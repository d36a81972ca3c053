import type * as Zod from 'zod';
import type { Schema } from '../../tool/types.ts';
import { RuleError } from '../job.ts';
import { quote } from '../json.ts';
import { formatPath } from '../path.ts';

const DATE_TEXT = [
  { type: 'string', format: 'date-time' },
  { type: 'string', format: 'iso-date-time' },
  { type: 'string', format: 'date' },
];

/** Where the definition of a Zod schema keeps the schemas inside it. */
const CHILD_KEYS = 'shape element innerType options items rest left right valueType catchall in'.split(' ');

export function isZodSchema(value: unknown): value is Zod.ZodType {
  return typeof value === 'object' && value !== null && '_zod' in value;
}

/** Applies Zod's own checks, defaults and transforms. @throws RuleError */
export async function parseWithZod(schema: Zod.ZodType, input: unknown): Promise<unknown> {
  takeDatesAsText(schema, new Set());
  const parsed = await schema.safeParseAsync(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => {
    const steps = path.map((step) => (typeof step === 'number' ? step : String(step)));
    const sent = steps.reduce(
      (value, step) => (Object(value) as Record<string | number, unknown>)[step],
      input,
    );
    return `- ${formatPath(steps) || 'arguments'}: ${message}${sent === undefined ? '' : `, got ${quote(sent)}`}`;
  });
  throw new RuleError('arguments', ['Invalid arguments:', ...faults].join('\n'));
}

/** JSON has no dates, so each `z.date()` of the parameters is made to read its text. */
function takeDatesAsText(node: unknown, seen: Set<unknown>): void {
  if (typeof node !== 'object' || node === null || seen.has(node)) return;
  seen.add(node);
  if (!isZodSchema(node)) return Object.values(node).forEach((child) => takeDatesAsText(child, seen));

  const { def, innerType } = node._zod as { def: { type?: string }; innerType?: unknown };
  if (def.type === 'date') {
    const run = node._zod.run.bind(node._zod);
    node._zod.run = (payload, context) => {
      if (typeof payload.value === 'string' && /^\d{4}-\d\d-\d\d/.test(payload.value))
        payload.value = new Date(payload.value);
      return run(payload, context);
    };
  }
  for (const key of CHILD_KEYS) takeDatesAsText((def as Record<string, unknown>)[key], seen);
  // A lazy schema keeps what it stands for here.
  takeDatesAsText(innerType, seen);
}

/** The JSON Schema of what a Zod schema takes or gives. Checks that it would get wrong are left to Zod. */
export function toJsonSchema(zod: typeof Zod, schema: Zod.ZodType, io: 'input' | 'output'): Schema {
  const { $schema: _dialect, ...converted } = zod.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type === 'date') Object.assign(jsonSchema, { anyOf: DATE_TEXT });
      if (def.type === 'default' && isComputed(def)) delete jsonSchema.default;
      const checks = (def.checks ?? []).map((check) => check._zod.def as { check: string; pattern?: RegExp });
      // JSON Schema can neither trim a text before it checks it, nor give a pattern flags.
      if (checks.some(({ check, pattern }) => check === 'overwrite' || /[ims]/.test(pattern?.flags ?? ''))) {
        for (const key of ['pattern', 'allOf', 'format', 'maxLength'])
          Reflect.deleteProperty(jsonSchema, key);
      }
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return converted as Schema;
}

/** Zod hides whether a default is a function, so it is asked for twice, the second time on another date. */
function isComputed(def: { defaultValue: unknown }): boolean {
  const first = JSON.stringify(def.defaultValue);
  const RealDate = Date;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values) => Reflect.construct(target, values.length > 0 ? values : [0]) as Date,
    get: (target, key) => (key === 'now' ? () => 0 : (Reflect.get(target, key) as unknown)),
  });
  try {
    return JSON.stringify(def.defaultValue) !== first;
  } finally {
    globalThis.Date = RealDate;
  }
}
