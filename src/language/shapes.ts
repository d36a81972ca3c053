// What a JSON Schema says of a value's type, for both languages to declare.
import { JSON_TYPES, asArray, asText, isObject } from '../schema/json.ts';
import {
  allOfParts,
  branchesOf,
  otherPropertiesOf,
  partsOf,
  propertiesOf,
  resolveReference,
} from '../schema/references.ts';
import type { Json, Schema } from '../schema/types.ts';

export type Scalar = string | number | boolean | null;

export interface Field {
  name: string;
  shape: Shape;
  description: string;
  isRequired: boolean;
  hasDefault: boolean;
}

export interface ObjectShape {
  kind: 'object';
  /** An identifier that no other shape of its reader has. */
  name: string;
  fields: Field[];
  /** The schema speaks of other properties, or names none. */
  others: Shape | undefined;
  /** It forbids other properties. */
  isClosed: boolean;
}

export type Shape =
  | { kind: 'any' | 'string' | 'number' | 'integer' | 'boolean' | 'null' }
  | { kind: 'literal'; value: Scalar }
  | { kind: 'array'; items: Shape }
  | { kind: 'union'; options: Shape[] }
  | ObjectShape;

export const ANY: Shape = { kind: 'any' };

/** Unions of references can multiply without end. What is past this is `any`. */
const MAX_STEPS = 20_000;
const MAX_LITERALS = 500;

export class ShapeReader {
  /** All that it has made, to be declared by their names. */
  readonly objects: ObjectShape[] = [];
  readonly #known = new Map<Schema, Shape>();
  readonly #names = new Set<string>();
  #steps = 0;

  /** The root of a tool's inputs, or of a store, is an object whatever else it says. */
  readObject(root: Schema, name: string): ObjectShape {
    return this.#object(root, root, name);
  }

  read(schema: Json | undefined, root: Schema, name: string): Shape {
    if (!isObject(schema) || ++this.#steps > MAX_STEPS) return ANY;
    const known = this.#known.get(schema);
    if (known) return known;
    // A schema that leads back to itself other than through an object has no name to go by.
    this.#known.set(schema, ANY);
    const shape = this.#shapeOf(schema, root, name);
    this.#known.set(schema, shape);
    return shape;
  }

  #shapeOf(schema: Schema, root: Schema, name: string): Shape {
    const target = resolveReference(schema.$ref, root);
    if (target && !schema.properties && !schema.allOf)
      return this.read(target, root, asText(schema.$ref).replace(/.*\//, ''));

    const parts = requiredParts(schema, root);
    const first = (keyword: string): Json | undefined => parts.find((part) => keyword in part)?.[keyword];
    const orNull = (shape: Shape): Shape =>
      first('nullable') === true ? unionOf([shape, { kind: 'null' }]) : shape;
    const values = first('const') === undefined ? asArray(first('enum')) : [first('const')];
    if (values.length > 0 && values.length <= MAX_LITERALS && values.every(isScalar))
      return orNull(unionOf(values.map((value) => ({ kind: 'literal', value }))));

    const branches = parts.flatMap(branchesOf);
    const types = [first('type') ?? (first('properties') ? 'object' : [])].flat().map(asText);
    if (branches.length > 0 && (types.length === 0 || (types.includes('object') && !first('properties'))))
      return orNull(unionOf(branches.map((branch) => this.read(branch, root, name))));

    const ofType = (type: string): Shape => {
      if (type === 'object') return this.#object(schema, root, name);
      if (type !== 'array') return JSON_TYPES.includes(type) ? ({ kind: type } as Shape) : ANY;
      const isTuple = first('prefixItems') !== undefined || Array.isArray(first('items'));
      return isTuple ? ANY : { kind: 'array', items: this.read(first('items'), root, `${name} item`) };
    };
    return orNull(unionOf(types.map(ofType)));
  }

  /** The properties of its branches are optional fields. */
  #object(schema: Schema, root: Schema, name: string): ObjectShape {
    const [certain, all] = [requiredParts(schema, root), partsOf([schema], root)];
    const shape: ObjectShape = {
      kind: 'object',
      name: this.#freeName(name),
      fields: [],
      others: undefined,
      isClosed: certain.some((part) => part.additionalProperties === false && !part.patternProperties),
    };
    this.objects.push(shape);
    this.#known.set(schema, shape);

    const required = certain.flatMap((part) => asArray(part.required));
    const certainProperties = propertiesOf(certain);
    const conditional = certain.flatMap((part) => partsOf([part.then, part.else], root));
    const properties = propertiesOf([...all, ...conditional]);
    for (const key of required.map(asText)) if (!properties.has(key)) properties.set(key, []);
    for (const [key, schemas] of properties) {
      const said = schemas.filter(isObject).flatMap((each) => requiredParts(each, root));
      const options = certainProperties.get(key)?.slice(0, 1) ?? schemas;
      shape.fields.push({
        name: key,
        shape: unionOf(options.map((each) => this.read(each, root, key))),
        description: said.map((part) => asText(part.description)).find(Boolean) ?? '',
        isRequired: required.includes(key),
        hasDefault: certainProperties.has(key) && said.some((part) => 'default' in part),
      });
    }

    const others = all.flatMap(otherPropertiesOf);
    const isOpen = others.length > 0 || all.some((part) => part.additionalProperties === true);
    if (shape.fields.length === 0)
      shape.others = unionOf(others.map((each) => this.read(each, root, `${name} value`)));
    else if (isOpen) shape.others = ANY;
    return shape;
  }

  #freeName(words: string): string {
    const parts = words.match(/[A-Za-z][A-Za-z\d]*/g) ?? ['Value'];
    const base = parts.map((part) => part.charAt(0).toUpperCase() + part.slice(1)).join('');
    let name = base.replace(/^(None|True|False)$/, '$1Value');
    for (let count = 2; this.#names.has(name); count++) name = `${base}${count}`;
    this.#names.add(name);
    return name;
  }
}

function requiredParts(schema: Schema, root: Schema): Schema[] {
  return allOfParts(schema, (part) => resolveReference(part.$ref, root));
}

function isScalar(value: Json | undefined): value is Scalar {
  return value === null || (value !== undefined && typeof value !== 'object');
}

function unionOf(shapes: Shape[]): Shape {
  const options = [...new Set(shapes.flatMap((shape) => (shape.kind === 'union' ? shape.options : shape)))];
  if (options.some(({ kind }) => kind === 'any')) return ANY;
  return options.length > 1 ? { kind: 'union', options } : (options[0] ?? ANY);
}
