import { asText, isObject, without } from '../schema/json.ts';
import { declaredInputs, partsOf } from '../schema/references.ts';
import { mapSchema } from '../schema/subschemas.ts';
import type { Schema } from '../schema/types.ts';
import type { Tool } from './types.ts';

export function metadataNames(tool: Tool): string[] {
  return Object.keys(tool.metadataInputs ?? {});
}

/** Every name that the code can read as an input. */
export function inputNames(tool: Tool): string[] {
  return [...new Set([...declaredInputs(tool.inputSchema).keys(), ...metadataNames(tool)])];
}

/** The input schema without any property that metadata fills, which a model can neither see nor set. */
export function schemaForModel(tool: Tool): Schema {
  const hidden = metadataNames(tool);
  if (hidden.length === 0) return tool.inputSchema;
  const parts = new Set(partsOf([tool.inputSchema], tool.inputSchema));
  return mapSchema(tool.inputSchema, (part, original) => {
    if (!parts.has(original)) return part;
    const { properties, required } = part;
    return {
      ...part,
      ...(isObject(properties) && { properties: without(properties, ...hidden) }),
      ...(Array.isArray(required) && { required: required.filter((name) => !hidden.includes(asText(name))) }),
    };
  });
}
