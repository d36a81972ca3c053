import { asObject, isObject } from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import type { Definition } from '../../tool/program.ts';
import { asStandardSchema, jsonSchemaOf, type StandardSchema } from './standard-schema.ts';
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

/** The schema that checks the arguments itself, if the tool has one. */
export function schemaOf(object: ToolObject): ZodSchema | StandardSchema | undefined {
  return asZodSchema(parametersOf(object)) ?? asStandardSchema(parametersOf(object));
}

export function definitionOf(object: ToolObject): Definition {
  const { description, outputSchema, title, timeoutMs } = object.value;
  const annotations = {
    ...(typeof title === 'string' && { title }),
    ...asObject(object.value.annotations as Json),
  };
  return {
    name: namesOf(object)[0],
    description: typeof description === 'string' ? description : undefined,
    inputSchema: asJsonSchema(parametersOf(object), 'input'),
    outputSchema: asJsonSchema(outputSchema, 'output'),
    annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    timeoutMs: typeof timeoutMs === 'number' ? timeoutMs : undefined,
  };
}

function asJsonSchema(schema: unknown, io: 'input' | 'output'): Schema | undefined {
  const zodSchema = asZodSchema(schema);
  if (zodSchema) return toJsonSchema(zodSchema, io);
  const standard = asStandardSchema(schema);
  if (standard) return jsonSchemaOf(standard, io);
  return isObject(schema) ? schema : undefined;
}
