// A tool as a model, a provider or an MCP client is shown it.
import { NON_NULL_TYPES, without } from '../schema/json.ts';
import { mapSchema } from '../schema/subschemas.ts';
import type { JsonObject, Schema } from '../schema/types.ts';
import { schemaForModel } from './inputs.ts';
import type { Tool } from './types.ts';

export interface OfferedTool {
  name: string;
  description?: string;
  inputSchema: Schema;
  /** Of what the model gets, which with `outputs` or `batch` is not what the code returns. */
  outputSchema?: Schema;
}

/** Keywords that only mean something at the root of a schema. */
const OF_THE_ROOT = ['$schema', '$defs', 'definitions'];
/** The start of a reference to the root, or to a part of it that moves with it. */
const INTO_THE_ROOT = /^#(?=$|\/(?!\$defs\/|definitions\/))/;

export function offered(tool: Tool): OfferedTool {
  const inputSchema = { type: 'object', ...schemaForModel(tool) };
  const outputSchema = routedSchema(tool) ?? tool.outputSchema;
  return {
    name: tool.name,
    ...(tool.description && { description: tool.description }),
    inputSchema: tool.batch ? batchInput(inputSchema) : inputSchema,
    ...(outputSchema && { outputSchema: tool.batch ? batchOutput(outputSchema) : outputSchema }),
  };
}

/** No output is required, since a path may find nothing. */
function routedSchema({ outputs = [] }: Tool): Schema | undefined {
  const named = outputs.filter(({ name }) => name !== '');
  if (named.length === 0) return undefined;
  const properties = named
    .filter(({ route }) => route !== 'artifacts')
    .map(({ name, type = '' }) => [
      name,
      NON_NULL_TYPES.includes(type.toLowerCase()) ? { type: type.toLowerCase() } : {},
    ]);
  return { type: 'object', properties: Object.fromEntries(properties) as JsonObject };
}

function batchInput(schema: Schema): Schema {
  return nest(schema, '/properties/items/items', (items) => ({
    type: 'object',
    properties: { items: { type: 'array', description: 'The arguments of each call.', items } },
    required: ['items'],
  }));
}

function batchOutput(schema: Schema): Schema {
  return nest(schema, '/items/properties/output', (output) => ({
    type: 'array',
    items: { type: 'object', properties: { output, error: { type: 'string' } } },
  }));
}

/** Puts a schema inside another at `pointer`, with its references still finding their targets. */
function nest(schema: Schema, pointer: string, wrap: (inner: Schema) => Schema): Schema {
  const inner = mapSchema(schema, (part) =>
    typeof part.$ref === 'string' ? { ...part, $ref: part.$ref.replace(INTO_THE_ROOT, `#${pointer}`) } : part,
  );
  const hoisted = Object.entries(inner).filter(([key]) => OF_THE_ROOT.includes(key));
  return { ...wrap(without(inner, '$id', ...OF_THE_ROOT)), ...Object.fromEntries(hoisted) };
}
