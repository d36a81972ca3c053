import { asObject, asText } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';

export const MAY_HAVE_DEFINITIONS = /\b(parameters|input_schema|inputSchema)["']? ?:/;

/** Whether a literal is a tool's definition for a provider. */
export function isDefinition(value: Json | undefined): value is Json {
  const { name, parameters, input_schema, inputSchema } = asObject(value);
  const { type } = asObject(parameters ?? input_schema ?? inputSchema);
  return typeof name === 'string' && /^object$/i.test(asText(type));
}
