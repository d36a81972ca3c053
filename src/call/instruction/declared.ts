import { mayTake } from '../../schema/form-options.ts';
import { asArray, asObject, isObject, own } from '../../schema/json.ts';
import { merged } from '../../schema/merge.ts';
import { resolveReference } from '../../schema/references.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';

/** An answer without the keys that its schema does not declare, at any depth, and the paths of those. */
export function declaredPart(answer: JsonObject, root: Schema): { value: JsonObject; dropped: string[] } {
  const dropped: string[] = [];

  function prune(value: Json, schemas: (Json | undefined)[], path: string): Json {
    if (typeof value !== 'object' || value === null) return value;
    const parts = partsFor(value, schemas, root);
    if (Array.isArray(value))
      return value.map((item, index) => prune(item, itemSchemas(parts, index), `${path}[${index}]`));

    const entries = Object.entries(value).flatMap(([key, child]): [string, Json][] => {
      const place = path ? `${path}.${key}` : key;
      if (isDeclared(key, parts)) return [[key, prune(child, propertySchemas(parts, key), place)]];
      dropped.push(place);
      return [];
    });
    return Object.fromEntries(entries);
  }
  return { value: asObject(prune(answer, [root], '')), dropped };
}

/** The schemas that may apply to a value. A branch of a union that the value cannot be of is not among them. */
function partsFor(value: Json, schemas: (Json | undefined)[], root: Schema): Schema[] {
  const parts = new Set(schemas.filter(isObject));
  for (const part of parts) {
    const branches = [part.anyOf, part.oneOf].flatMap(asArray).filter(isObject);
    const others = [
      resolveReference(part.$ref, root),
      part.then,
      part.else,
      ...asArray(part.allOf),
      ...Object.values(asObject(part.dependentSchemas)),
      ...branches.filter((branch) => mayBeOf(merged(branch, root), value, root)),
    ];
    for (const other of others) if (isObject(other)) parts.add(other);
  }
  return [...parts];
}

function mayBeOf(branch: Schema, value: Json, root: Schema): boolean {
  if (!mayTake(branch, value, root)) return false;
  if (!isObject(value)) return true;
  const fits = ([key, child]: [string, Json]): boolean =>
    mayTake(merged(asObject(own(asObject(branch.properties), key)), root), child, root);
  const has = (name: Json): boolean => typeof name !== 'string' || Object.hasOwn(value, name);
  return asArray(branch.required).every(has) && Object.entries(value).every(fits);
}

/** An object with no properties, or one that provides for others, takes any key. */
function isDeclared(key: string, parts: Schema[]): boolean {
  if (parts.every(({ properties }) => Object.keys(asObject(properties)).length === 0)) return true;
  return parts.some(
    (part) =>
      Object.hasOwn(asObject(part.properties), key) ||
      asArray(part.required).includes(key) ||
      [part.additionalProperties, part.unevaluatedProperties, part.patternProperties].some(Boolean),
  );
}

function propertySchemas(parts: Schema[], key: string): (Json | undefined)[] {
  return parts.flatMap(
    (part) =>
      own(asObject(part.properties), key) ?? [
        part.additionalProperties,
        ...Object.values(asObject(part.patternProperties)),
      ],
  );
}

function itemSchemas(parts: Schema[], index: number): (Json | undefined)[] {
  return parts.map(
    ({ prefixItems, items, additionalItems }) =>
      asArray(prefixItems ?? items)[index] ?? (Array.isArray(items) ? additionalItems : items),
  );
}
