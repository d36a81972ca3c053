// A JavaScript number holds 15 digits for certain, and a 64-bit id has up to 20. So such an input also takes text.
import { asArray, asObject, asText } from '../../schema/json.ts';
import { otherPropertiesOf, partsOf, propertiesOf, reachable } from '../../schema/references.ts';
import type { Json, Schema } from '../../schema/types.ts';
import { typesOf } from '../../source/parameters/schemas.ts';
import { claimName } from '../../tool/name.ts';
import { call, type Code, type Value } from './expressions.ts';
import { snakeCase } from './names.ts';

/** Unions can make the number of kinds of object grow exponentially. */
const MAX_TYPES = 5000;
/** Stands for the fields that an object does not name. */
const OTHERS = '*';

/** A kind of object within a value, and the kinds of its fields. A list has the kind of its items. */
interface ObjectType {
  name: string;
  parts: Schema[];
  fields: Map<string, ObjectType | 'int64' | 'other'>;
  parents: Set<ObjectType>;
}

export function namesId(name: string): boolean {
  return /(^|_)(ids?|snowflake|cursor)$/.test(snakeCase(name));
}

/** Many documents give an id no format, so there its name decides. */
export function isInt64(schema: Schema, name: string): boolean {
  const types = typesOf(schema).map((type) => type.trim().toLowerCase());
  if (types.includes('string') || schema.enum || schema.const !== undefined) return false;
  const { maximum } = schema;
  if (typeof maximum === 'number' && maximum <= Number.MAX_SAFE_INTEGER) return false;
  if (/^(u?int64|long)$/.test(asText(schema.format)))
    return types.includes('integer') || types.includes('number');
  return types.includes('integer') && !schema.format && (namesId(name) || typeof maximum === 'number');
}

export function withInt64Text(schema: Schema): Schema {
  return { ...schema, type: [...typesOf(schema), 'string'], pattern: digitsPattern(schema) };
}

/** Bounds do not apply to text. Beside one that no simple pattern says, only what no number can hold may be text. */
function digitsPattern({ minimum, exclusiveMinimum, multipleOf }: Schema): string {
  const least = typeof exclusiveMinimum === 'number' ? exclusiveMinimum + 1 : minimum;
  const sign = typeof least === 'number' && least >= Number.MIN_SAFE_INTEGER ? '' : '-?';
  if (multipleOf === undefined) {
    if (sign || least === 0) return `^${sign}(0|[1-9][0-9]*)$`;
    if (least === 1) return '^[1-9][0-9]*$';
  }
  return `^${sign}[1-9][0-9]{15,}$`;
}

/** Code that writes `value` as JSON, with a number wherever `schema` has a 64-bit integer. */
export function jsonCode(value: Value, schema: Json, root: Schema, name = ''): Code {
  const parts = withItems([schema], root);
  if (holdsInt64(parts, name)) return call('jsonWithInt64', value, {}, 'int64');
  const all = objectTypes(parts, root);
  const needed = new Set(all.filter(({ fields }) => [...fields.values()].includes('int64')));
  for (const { parents } of needed) parents.forEach((parent) => needed.add(parent));
  if (needed.size === 0) return call('JSON.stringify', value);

  const table = all
    .filter((type) => needed.has(type))
    .map(({ name, fields }): [string, Value] => {
      const named = Array.from(fields, ([field, type]): [string, string] => [
        field,
        typeof type === 'string' ? type : needed.has(type) ? type.name : 'other',
      ]);
      const hasOthers = named.some(([field, type]) => field === OTHERS && type !== 'other');
      return [name, Object.fromEntries(named.filter(([, type]) => hasOthers || type !== 'other'))];
    });
  return call('jsonWithInt64', value, Object.fromEntries(table));
}

/** Where text is allowed too, it stays text. */
function holdsInt64(parts: Schema[], name: string): boolean {
  return parts.some((part) => isInt64(part, name)) && !parts.some((part) => typesOf(part).includes('string'));
}

/** The schemas with their branches, and the items of the lists among them. */
function withItems(schemas: Json[], root: Schema): Schema[] {
  return reachable(partsOf(schemas, root), (part) =>
    partsOf([part.items, ...asArray(part.prefixItems)], root),
  );
}

/** Each kind once, however the schemas refer to each other. The first is that of the whole value. */
function objectTypes(rootParts: Schema[], root: Schema): ObjectType[] {
  const types = new Map<string, ObjectType>();
  const numbers = new Map<Schema, number>();
  const names = new Set(['int64', 'other']);

  function typeOf(field: string, all: Schema[]): ObjectType | undefined {
    const parts = all.filter((part) => part.properties ?? otherPropertiesOf(part).length > 0);
    if (parts.length === 0) return undefined;
    for (const part of parts) if (!numbers.has(part)) numbers.set(part, numbers.size);
    const key = parts.map((part) => numbers.get(part)).join();
    if (!types.has(key) && types.size < MAX_TYPES) {
      const name = claimName(snakeCase(field) || 'item', names);
      types.set(key, { name, parts, fields: new Map(), parents: new Set() });
    }
    return types.get(key);
  }

  typeOf('root', rootParts);
  for (const type of types.values()) {
    const fields = propertiesOf(type.parts).set(OTHERS, type.parts.flatMap(otherPropertiesOf));
    for (const [field, schemas] of fields) {
      const writable = schemas.filter((schema) => asObject(schema).readOnly !== true);
      const parts = withItems(writable, root);
      const inner = typeOf(field, parts);
      inner?.parents.add(type);
      type.fields.set(field, inner ?? (holdsInt64(parts, field) ? 'int64' : 'other'));
    }
  }
  return [...types.values()];
}
