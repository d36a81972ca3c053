import type * as Zod from 'zod';
import type { Definition } from '../../tool/program.ts';
import type { Schema } from '../../tool/types.ts';
import { isObject } from '../json.ts';
import { requireModule } from './modules.ts';
import { isZodSchema, parseWithZod, toJsonSchema } from './zod.ts';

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

/** The arguments as `execute` is to get them. A metadata input that the schema does not have goes round it. */
export async function argumentsFor(
  object: ToolObject,
  input: Record<string, unknown>,
  metadataNames: string[],
): Promise<unknown> {
  const schema = parametersOf(object);
  if (!isZodSchema(schema)) return input;
  const { shape = {} } = schema as { shape?: object };
  const goesRound = ([name]: [string, unknown]): boolean => metadataNames.includes(name) && !(name in shape);
  const entries = Object.entries(input);
  const parsed = await parseWithZod(schema, Object.fromEntries(entries.filter((entry) => !goesRound(entry))));
  const metadata = entries.filter(goesRound);
  return metadata.length > 0 ? { ...(parsed as object), ...Object.fromEntries(metadata) } : parsed;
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
  if (isZodSchema(schema)) return toJsonSchema(requireModule('zod') as typeof Zod, schema, io);
  return isObject(schema) && !('~standard' in schema) ? schema : undefined;
}
