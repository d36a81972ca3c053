import { isObject } from '../../schema/json.ts';
import type { Schema } from '../../schema/types.ts';
import type { Definition } from '../../tool/program.ts';
import { toJsonSchema } from './zod/json-schema.ts';
import { asZodSchema, type ZodSchema } from './zod/schema.ts';

/** What `createTool({...})` or `tool({...})` made. `holder` is the variable or key that holds it. */
export interface ToolObject {
  holder: string;
  value: Record<string, unknown>;
}

/** Frameworks name a tool in different places. The first is the one to show. Each is made a valid tool name. */
export function namesOf({ value, holder }: ToolObject): string[] {
  return [value.name, value.id, holder]
    .filter((name): name is string => typeof name === 'string' && name !== '')
    .map((name) => name.replace(/[^\w$.-]+|^\./g, '_').slice(0, 128));
}

function parametersOf({ value }: ToolObject): unknown {
  return value.parameters ?? value.inputSchema;
}

export function zodSchemaOf(object: ToolObject): ZodSchema | undefined {
  return asZodSchema(parametersOf(object));
}

export function definitionOf(object: ToolObject): Definition {
  const { description, outputSchema } = object.value;
  return {
    name: namesOf(object)[0],
    description: typeof description === 'string' ? description : undefined,
    inputSchema: asJsonSchema(parametersOf(object), 'input'),
    outputSchema: asJsonSchema(outputSchema, 'output'),
  };
}

function asJsonSchema(schema: unknown, io: 'input' | 'output'): Schema | undefined {
  const zodSchema = asZodSchema(schema);
  if (zodSchema) return toJsonSchema(zodSchema, io);
  return isObject(schema) && !('~standard' in schema) ? schema : undefined;
}
