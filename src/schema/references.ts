import { asArray, asObject, isObject, own } from './json.ts';
import type { Json, Schema } from './types.ts';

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

/** The schemas themselves, what they refer to, and the branches of all these. */
export function partsOf(schemas: (Json | undefined)[], root: Schema): Schema[] {
  // A set's iterator also visits what is added on the way, and a cycle of references ends by itself.
  const parts = new Set(schemas.filter(isObject));
  for (const part of parts) {
    const branches = [part.allOf, part.anyOf, part.oneOf].flatMap(asArray);
    for (const branch of [resolveReference(part.$ref, root), ...branches]) {
      if (isObject(branch)) parts.add(branch);
    }
  }
  return [...parts];
}

/** The properties of the root and of its branches, each with its schema. */
export function declaredInputs(root: Schema): Map<string, Schema> {
  const inputs = new Map<string, Schema>();
  for (const part of partsOf([root], root)) {
    for (const [name, schema] of Object.entries(asObject(part.properties))) {
      if (!inputs.has(name)) inputs.set(name, asObject(schema));
    }
  }
  return inputs;
}
