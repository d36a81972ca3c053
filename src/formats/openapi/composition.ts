// What a schema says together with those that it refers to and is composed of.
import { asArray, asObject, asText, isObject, sameJson, without } from '../../schema/json.ts';
import { branchesOf, partsOf, propertiesOf } from '../../schema/references.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import type { NamedSchema } from '../../source/parameters/reading.ts';
import { typesOf } from '../../source/parameters/schemas.ts';
import { OperationError, target } from './document.ts';
import { asType, withStandardSpelling } from './spelling.ts';

const MAX_PARTS = 1000;
/** Keywords of which a later one replaces an earlier one. */
const ANNOTATIONS = /^(title|description|default|examples?|deprecated|(read|write)Only|nullable|xml|x-.*)$/;

function nonNullBranches(schema: Schema): Json[] {
  return branchesOf(schema).filter((branch) => asObject(branch).type !== 'null');
}

/** A parent often lists its children under `oneOf`. In a child that would never end, so there it comes without them. */
export function allOfMembers(root: JsonObject, child: Schema): Json[] {
  const referred = (schema: Json): Schema | undefined => target(root, asText(asObject(schema).$ref));
  return asArray(child.allOf).map((member) => {
    const parent = referred(member);
    const listsChild = parent && nonNullBranches(parent).some((branch) => referred(branch) === child);
    return listsChild ? without(parent, 'anyOf', 'oneOf') : member;
  });
}

/** The schemas that a value other than null must all fit, the most general first. @throws OperationError */
export function conjunctsOf(root: JsonObject, schema: Json | undefined): Schema[] {
  const seen = new Set<Schema>();
  function visit(part: Json | undefined): Schema[] {
    if (!isObject(part) || seen.has(part)) return [];
    if (seen.add(part).size > MAX_PARTS)
      throw new OperationError(`One of its schemas is made of more than ${MAX_PARTS} parts.`);
    const branches = nonNullBranches(part);
    const inner = [target(root, asText(part.$ref)), ...allOfMembers(root, part)];
    return [...inner.concat(branches.length === 1 ? branches : []).flatMap(visit), part];
  }
  return visit(schema);
}

/** Whether its properties are all that it takes, and all of them together. */
export function isPlainObject(root: JsonObject, schema: Schema): boolean {
  const parts = conjunctsOf(root, schema);
  const takesOthers = (part: Schema): boolean =>
    Boolean(part.additionalProperties ?? part.patternProperties) ||
    nonNullBranches(part).length > 1 ||
    (part.$ref !== undefined && !target(root, asText(part.$ref)));
  return !parts.some(takesOthers) && propertiesOf(parts).size > 0;
}

/** The properties that the server sets, which a request leaves out. */
export function readOnlyNames(root: JsonObject, schema: Schema): string[] {
  const isReadOnly = (property: Json): boolean =>
    asType(
      'boolean',
      conjunctsOf(root, property).findLast((part) => 'readOnly' in part)?.readOnly ?? false,
    ) === true;
  return conjunctsOf(root, schema)
    .flatMap((part) => Object.entries(asObject(part.properties)))
    .flatMap(([name, property]) => (isReadOnly(property) ? name : []));
}

/** The fields that a request may have, each with all that any part says of it. */
export function writableFields(root: JsonObject, schema: Schema): NamedSchema[] {
  const parts = conjunctsOf(root, schema);
  const required = new Set(parts.flatMap((part) => asArray(part.required)).map(asText));
  const schemas = propertiesOf(parts);
  for (const name of required) if (name && !schemas.has(name)) schemas.set(name, []);
  for (const name of readOnlyNames(root, schema)) schemas.delete(name);
  return Array.from(schemas, ([name, each]) => ({
    name,
    schema: each.map(asObject).reduce(intersection, {}),
    isRequired: required.has(name),
  }));
}

/** A schema for what fits both: one object where they do not clash, which is easier for a model to read. */
export function intersection(first: Schema, second: Schema): Schema {
  const clashes = (key: string): boolean =>
    !ANNOTATIONS.test(key) && key in first && !sameJson(first[key], second[key]);
  const clashing = Object.entries(second).filter(([key]) => clashes(key));
  const merged = { ...first, ...without(second, ...clashing.map(([key]) => key)) };
  if (clashing.length === 0) return merged;
  return { ...merged, allOf: [...asArray(merged.allOf), Object.fromEntries(clashing)] };
}

/** Every type that any part or branch names or implies. */
export function possibleTypes(root: JsonObject, schema: Json | undefined): string[] {
  return partsOf([schema], root).flatMap((part) => [
    ...typesOf(withStandardSpelling(part)).filter((type) => type !== 'null'),
    ...((part.properties ?? part.additionalProperties) ? ['object'] : []),
    ...(part.items ? ['array'] : []),
  ]);
}

/** The schema of the items of whichever of its parts and branches are lists. */
export function itemsOf(root: JsonObject, schema: Json | undefined): Schema {
  return { anyOf: partsOf([schema], root).flatMap(({ items }) => items ?? []) };
}

/** Whether it may be an object, or a list of objects. */
export function holdsObjects(root: JsonObject, schema: Schema): boolean {
  return [schema, itemsOf(root, schema)].some((each) => possibleTypes(root, each).includes('object'));
}
