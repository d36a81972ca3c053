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

  const { def, innerType } = node._zod as { def: { type?: string; coerce?: boolean }; innerType?: unknown };
  if (def.type === 'date') def.coerce = true;
  for (const key of [
    'shape',
    'element',
    'innerType',
    'options',
    'items',
    'rest',
    'left',
    'right',
    'valueType',
    'catchall',
    'in',
  ]) {
    takeDatesAsText((def as Record<string, unknown>)[key], seen);
  }
  // A lazy schema keeps what it stands for here.
  takeDatesAsText(innerType, seen);
}

/** The JSON Schema of what a Zod schema takes or gives. It must refuse nothing that Zod would take. */
export function toJsonSchema(zod: typeof Zod, schema: Zod.ZodType, io: 'input' | 'output'): Schema {
  const { $schema: _dialect, ...converted } = zod.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def, bag } = zodSchema._zod;
      if (def.type === 'date') Object.assign(jsonSchema, { anyOf: DATE_TEXT });
      // A JSON Schema pattern has no flags.
      const patterns = [...((bag.patterns as Set<RegExp> | undefined) ?? [])];
      if (patterns.some(({ flags }) => /[ims]/.test(flags)))
        for (const key of ['pattern', 'allOf']) Reflect.deleteProperty(jsonSchema, key);
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return converted as Schema;
}
