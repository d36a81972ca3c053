import { asArray, asObject, asText, isObject, own, without } from './json.ts';
import type { Json, Schema, Tool } from './types.ts';

/** The schema that a `$ref` such as `#/$defs/Address` points to inside `root`. */
export function resolveReference(reference: Json | undefined, root: Schema): Schema | undefined {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;
  let target: Json | undefined = root;
  for (const step of reference.split('/').slice(1)) {
    const key = decodeStep(step);
    target = Array.isArray(target) ? target[Number(key)] : own(asObject(target), key);
  }
  return isObject(target) ? target : undefined;
}

function decodeStep(step: string): string {
  try {
    return decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
  } catch {
    return step;
  }
}

/** The root's properties and those of its `oneOf`, `anyOf` and `allOf` branches, each with its schema. */
export function declaredInputs(root: Schema): Map<string, Schema> {
  const inputs = new Map<string, Schema>();
  // A set's iterator also visits what is added on the way, and a cycle of references ends by itself.
  const parts = new Set([root]);
  for (const part of parts) {
    for (const [name, schema] of Object.entries(asObject(part.properties))) {
      if (!inputs.has(name)) inputs.set(name, asObject(schema));
    }
    const branches = [part.allOf, part.anyOf, part.oneOf].flatMap(asArray);
    for (const branch of [resolveReference(part.$ref, root), ...branches])
      if (isObject(branch)) parts.add(branch);
  }
  return inputs;
}

export function metadataNames(tool: Tool): string[] {
  return Object.keys(tool.metadataInputs ?? {});
}

/** Every name that the code can read as an input. */
export function inputNames(tool: Tool): string[] {
  return [...new Set([...declaredInputs(tool.inputSchema).keys(), ...metadataNames(tool)])];
}

/** The input schema without any property that metadata fills, which a model can neither see nor set. */
export function schemaForModel(tool: Tool): Schema {
  const { inputSchema: schema } = tool;
  const hidden = metadataNames(tool).filter((name) => Object.hasOwn(asObject(schema.properties), name));
  if (hidden.length === 0) return schema;
  const required = asArray(schema.required).filter((name) => !hidden.includes(asText(name)));
  return { ...schema, properties: without(asObject(schema.properties), ...hidden), required };
}
