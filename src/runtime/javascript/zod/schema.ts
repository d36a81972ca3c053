import type * as Zod from 'zod';
import type * as Zod3 from 'zod/v3';
import { isObject } from '../../../schema/json.ts';
import { builtInModule } from '../modules.ts';

export type ZodSchema = Zod.ZodType | Zod3.ZodSchema;

export function isZod4(value: unknown): value is Zod.ZodType {
  return isObject(value) && '_zod' in value;
}

export function isZod3(value: unknown): value is Zod3.ZodSchema {
  return isObject(value) && '_def' in value && '_parse' in value;
}

/** The Zod schema that a tool's parameters are, if any. The MCP SDK takes an object's fields in place of the object. */
export function asZodSchema(value: unknown): ZodSchema | undefined {
  if (isZod4(value) || isZod3(value)) return value;
  const fields: unknown[] = isObject(value) ? Object.values(value) : [];
  if (fields.length === 0) return undefined;
  if (fields.every(isZod4)) return (builtInModule('zod') as typeof Zod).object(value as Zod.ZodRawShape);
  if (fields.every(isZod3)) return (builtInModule('zod/v3') as typeof Zod3).object(value as Zod3.ZodRawShape);
  if (!fields.some(isZod3) || !fields.some(isZod4)) return undefined;
  throw new TypeError('The parameters mix schemas of Zod 3 and Zod 4. Import all of them from one version.');
}

/** The names of an object schema's fields, also behind a transform or refinement. */
export function fieldNames(schema: ZodSchema): string[] {
  const { shape, _def: definition } = schema as unknown as { shape?: object; _def?: Record<string, unknown> };
  if (shape) return Object.keys(shape);
  return [definition?.in, definition?.out, definition?.schema, definition?.innerType].flatMap((inner) =>
    isZod4(inner) || isZod3(inner) ? fieldNames(inner) : [],
  );
}
