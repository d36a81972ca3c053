import type * as Zod from 'zod';
import type * as Converter from 'zod-to-json-schema';
import type * as Zod3 from 'zod/v3';
import { DATE_TEXT } from '../../../schema/json.ts';
import type { Schema } from '../../../schema/types.ts';
import { builtInModule } from '../modules.ts';
import { isZod4, type ZodSchema } from './schema.ts';

type Direction = 'input' | 'output';

/** The JSON Schema of what a Zod schema takes or gives. Checks that it would get wrong are left to Zod. */
export function toJsonSchema(schema: ZodSchema, io: Direction): Schema {
  const { $schema: _dialect, ...converted } = isZod4(schema) ? fromZod4(schema, io) : fromZod3(schema, io);
  return converted;
}

function fromZod4(schema: Zod.ZodType, io: Direction): Schema {
  return (builtInModule('zod') as typeof Zod).toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type === 'date') Object.assign(jsonSchema, { anyOf: DATE_TEXT });
      if (def.type === 'default' && isComputed(() => def.defaultValue)) delete jsonSchema.default;
      const checks = (def.checks ?? []).map((check) => check._zod.def as { check: string; pattern?: RegExp });
      // JSON Schema can neither trim a text before it checks it, nor give a pattern flags.
      if (checks.some(({ check, pattern }) => check === 'overwrite' || /[ims]/.test(pattern?.flags ?? ''))) {
        for (const key of ['pattern', 'allOf', 'format', 'maxLength'])
          Reflect.deleteProperty(jsonSchema, key);
      }
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  }) as Schema;
}

function fromZod3(schema: Zod3.ZodSchema, io: Direction): Schema {
  const { zodToJsonSchema } = builtInModule('zod-to-json-schema') as typeof Converter;
  return zodToJsonSchema(schema, {
    pipeStrategy: io,
    effectStrategy: io === 'input' ? 'input' : 'any',
    strictUnions: true,
    applyRegexFlags: true,
    // Zod drops unknown keys and does not refuse them.
    removeAdditionalStrategy: 'strict',
    allowedAdditionalProperties: undefined,
    postProcess(converted, definition) {
      const { defaultValue } = definition as Partial<Zod3.ZodDefaultDef>;
      if (converted && defaultValue && isComputed(defaultValue)) delete converted.default;
      return converted;
    },
  }) as Schema;
}

/** Zod hides whether a default is a function, so it is asked for twice, the second time on another date. */
function isComputed(defaultValue: () => unknown): boolean {
  const first = JSON.stringify(defaultValue());
  const RealDate = Date;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values) => Reflect.construct(target, values.length > 0 ? values : [0]) as Date,
    get: (target, key) => (key === 'now' ? () => 0 : (Reflect.get(target, key) as unknown)),
  });
  try {
    return JSON.stringify(defaultValue()) !== first;
  } finally {
    globalThis.Date = RealDate;
  }
}
