import { asArray, asObject, asText, isObject, without } from '../../schema/json.ts';
import { resolveReference } from '../../schema/references.ts';
import type { Json, JsonObject } from '../../schema/types.ts';
import { withStandardSpelling } from './spelling.ts';

export interface Operation {
  /** In capitals. */
  method: string;
  path: string;
  /** With the parameters and servers of its path. */
  fields: JsonObject;
}

/** Why one operation cannot be a tool. The others are still read. */
export class OperationError extends Error {}

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'query', 'trace'];
const MAX_HOPS = 20;

/** What a `$ref` points to, if that is in this document. */
export function target(root: JsonObject, reference: string): JsonObject | undefined {
  return reference === '#' ? undefined : resolveReference(reference, root);
}

/** Follows references to an object. What stands beside a reference wins. @throws OperationError */
export function resolved(root: JsonObject, value: Json | undefined): JsonObject {
  let object = asObject(value);
  for (let hops = 0; typeof object.$ref === 'string'; hops++) {
    const found = target(root, object.$ref);
    if (hops === MAX_HOPS) throw new OperationError(`${object.$ref} refers to itself.`);
    if (found === undefined)
      throw new OperationError(`${object.$ref} is not in this file. Bundle the document into one file.`);
    object = { ...found, ...without(object, '$ref') };
  }
  return object;
}

/** @throws OperationError */
export function operationsOn(root: JsonObject, path: string, value: Json): Operation[] {
  const item = resolved(root, value);
  return Object.entries(item).flatMap(([method, fields]) => {
    if (!METHODS.includes(method.toLowerCase()) || !isObject(fields)) return [];
    const parameters = [...asArray(item.parameters), ...asArray(fields.parameters)];
    const servers = [fields, item, root].map((each) => asArray(each.servers)).find((list) => list.length > 0);
    return { method: method.toUpperCase(), path, fields: { ...fields, parameters, servers: servers ?? [] } };
  });
}

/** Of two with one name and place, the operation's own wins. @throws OperationError */
export function parametersOf(root: JsonObject, { fields }: Operation): JsonObject[] {
  const all = asArray(fields.parameters).map((each) => withStandardSpelling(resolved(root, each)));
  return [...new Map(all.map((each) => [`${asText(each.in)} ${asText(each.name)}`, each])).values()];
}
