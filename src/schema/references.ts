// The schemas that speak of one value, through `$ref`, `allOf` and unions.
import { asArray, asObject, isObject, own } from './json.ts';
import type { Json, Schema } from './types.ts';

type MaybeSchema = Json | undefined;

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
    return keyOfStep(decodeURIComponent(step));
  } catch {
    return step;
  }
}

/** The key that one step of a JSON pointer names. */
export function keyOfStep(step: string): string {
  return step.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** The schemas, and all that `next` leads to from them, each once and the nearest first. */
export function reachable(schemas: MaybeSchema[], next: (part: Schema) => MaybeSchema[]): Schema[] {
  // A set's iterator also visits what is added on the way, and a cycle of references ends by itself.
  const parts = new Set(schemas.filter(isObject));
  for (const part of parts) for (const other of next(part).filter(isObject)) parts.add(other);
  return [...parts];
}

/** The schema and all that a value must fit with it, through `$ref` and `allOf`. */
export function allOfParts(schema: Schema, targetOf: (part: Schema) => Schema | undefined): Schema[] {
  return reachable([schema], (part) => [targetOf(part), ...asArray(part.allOf)]);
}

/** The schemas themselves, what they refer to, and the branches of all these. */
export function partsOf(schemas: MaybeSchema[], root: Schema): Schema[] {
  return reachable(schemas, (part) => [
    resolveReference(part.$ref, root),
    ...asArray(part.allOf),
    ...branchesOf(part),
  ]);
}

export function branchesOf({ anyOf, oneOf }: Schema): Json[] {
  return [...asArray(anyOf), ...asArray(oneOf)];
}

/** Each property with its schemas, since several parts may declare the same one. */
export function propertiesOf(parts: Schema[]): Map<string, Json[]> {
  const properties = new Map<string, Json[]>();
  for (const [name, schema] of parts.flatMap((part) => Object.entries(asObject(part.properties)))) {
    if (!properties.has(name)) properties.set(name, []);
    properties.get(name)?.push(schema);
  }
  return properties;
}

/** The schemas for the properties that a schema does not name. */
export function otherPropertiesOf({ additionalProperties, patternProperties }: Schema): Schema[] {
  return [additionalProperties, ...Object.values(asObject(patternProperties))].filter(isObject);
}

/** The properties of the root and of its branches, each with its first schema. */
export function declaredInputs(root: Schema): Map<string, Schema> {
  const inputs = propertiesOf(partsOf([root], root));
  return new Map(Array.from(inputs, ([name, [schema]]) => [name, asObject(schema)]));
}
