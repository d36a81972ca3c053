import { asArray, asText } from '../../schema/json.ts';
import { partsOf, propertiesOf } from '../../schema/references.ts';
import type { Json, Schema } from '../../schema/types.ts';

/** An input, or a property at any depth inside one. */
export interface InputField {
  name: string;
  /** The names from the input down to this field. */
  path: string[];
  /** Every schema that speaks of the value: its own, those that it refers to, and their branches. */
  parts: Schema[];
  /** The same for the items, if it is a list. */
  itemParts: Schema[];
  description: string;
  parent?: InputField;
}

/** The inputs first, then each level below. A definition that is used twice is entered once. */
export function fieldsOf(root: Schema): InputField[] {
  const entered = new Set<Schema>();

  function fieldsIn(parts: Schema[], parent?: InputField): InputField[] {
    const fresh = parts.filter((part) => !entered.has(part));
    for (const part of fresh) entered.add(part);
    // `false` forbids a property, so there is nothing to describe.
    const allowed = [...propertiesOf(fresh)].filter(([, schemas]) =>
      schemas.some((schema) => schema !== false),
    );
    return allowed.map(([name, schemas]) => readField(name, schemas, root, parent));
  }

  // A set's iterator also visits what is added on the way.
  const fields = new Set(fieldsIn(partsOf([root], root)));
  for (const field of fields) {
    for (const child of fieldsIn([...field.parts, ...field.itemParts], field)) fields.add(child);
  }
  return [...fields];
}

export function typesOf(parts: Schema[]): Json[] {
  return parts.flatMap((part) => part.type ?? []);
}

export function hasKeyword(parts: Schema[], ...keywords: string[]): boolean {
  return parts.some((part) => keywords.some((keyword) => Object.hasOwn(part, keyword)));
}

/** Whether the schema names null as a value, as opposed to not ruling it out. */
export function isNullable(parts: Schema[]): boolean {
  const listsNull = parts.some((part) => part.const === null || asArray(part.enum).includes(null));
  return listsNull || typesOf(parts).includes('null');
}

function readField(name: string, schemas: Json[], root: Schema, parent?: InputField): InputField {
  const parts = partsOf(schemas, root);
  const items = parts.flatMap((part) => [part.items, part.prefixItems].flat());
  const itemParts = partsOf(items, root);
  const descriptions = [...parts, ...itemParts].map((part) => asText(part.description));
  const path = [...(parent?.path ?? []), name];
  return { name, path, parts, itemParts, description: descriptions.join(' ').trim(), parent };
}
