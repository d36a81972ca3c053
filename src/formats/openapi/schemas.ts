import { limit, noteOn } from '../../source/adapt/notes.ts';
import type { Note } from '../../source/adapt/types.ts';
import { isPortablePattern } from '../../source/parameters/schemas.ts';
import { asArray, asObject, asText, isObject, without } from '../../tool/json.ts';
import { freeName } from '../../tool/name.ts';
import type { Json, JsonObject, Schema } from '../../tool/types.ts';
import { OperationError, target } from './document.ts';

const ONE_SCHEMA = [
  'items',
  'additionalProperties',
  'not',
  'if',
  'then',
  'else',
  'contains',
  'propertyNames',
];
const LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const MAPS = ['properties', 'patternProperties', 'dependentSchemas'];
const NUMBERS = /^(m(in|ax)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum|multipleOf)$/;
const TEXTS = ['title', 'description', 'format', 'pattern', 'contentMediaType'];
const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
/** A tool's inputs are for a model to read, and no model could read more. */
const MAX_SCHEMAS = 5000;
const MAX_DEPTH = 150;

/** Turns the schemas of one operation into JSON Schema that stands alone. */
export class Schemas {
  /** How many it has looked at. */
  count = 0;
  readonly #root: JsonObject;
  readonly #uses = new Map<string, number>();
  readonly #names = new Map<string, string>();
  readonly #missing: string[] = [];
  readonly #badPatterns: string[] = [];

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** What is used once is written in its place, and the rest goes under `$defs`. @throws OperationError */
  inputSchema(written: Schema, keepsDefault: (name: string) => boolean): Schema {
    this.#countUses(written, 0);
    const properties = Object.entries(asObject(written.properties)).map(([name, schema]) => [
      name,
      this.#converted(schema, keepsDefault(name)),
    ]);
    const definitions: [string, Json][] = [];
    // Converting one may name more, which the iterator then visits too.
    for (const [reference, name] of this.#names)
      definitions.push([name, this.#converted(target(this.#root, reference), false)]);
    return {
      ...written,
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) as JsonObject }),
      ...(definitions.length > 0 && { $defs: Object.fromEntries(definitions) }),
    };
  }

  get notes(): Note[] {
    return [
      ...noteOn(this.#missing, (list) => limit(`Any value passes for ${list}, which is not in this file.`)),
      ...noteOn(this.#badPatterns, (list) =>
        limit(`JavaScript cannot read the pattern ${list}, so it is not checked.`),
      ),
    ];
  }

  #countUses(schema: Json | undefined, depth: number): void {
    if (!isObject(schema)) return;
    if (++this.count > MAX_SCHEMAS || depth > MAX_DEPTH)
      throw new OperationError(
        `Its inputs are more than ${MAX_SCHEMAS} schemas, or nested more than ${MAX_DEPTH} deep.`,
      );
    if (typeof schema.$ref === 'string') {
      const uses = this.#uses.get(schema.$ref) ?? 0;
      this.#uses.set(schema.$ref, uses + 1);
      if (uses === 0) this.#countUses(target(this.#root, schema.$ref), depth + 1);
    }
    const inner = [
      ...[...ONE_SCHEMA, ...LISTS].flatMap((key) => schema[key]),
      ...MAPS.flatMap((key) => Object.values(asObject(schema[key]))),
    ];
    for (const each of inner) this.#countUses(each, depth + 1);
  }

  #converted(written: Json | undefined, keepsDefault: boolean): Json {
    if (!isObject(written)) return written === false ? false : {};
    const schema: Schema = {};
    for (const [key, value] of Object.entries(withNumericBounds(written))) {
      const kept = this.#keyword(key, value);
      // The branches of a oneOf often overlap, and are told apart by a discriminator that no validator reads.
      if (kept !== undefined) schema[key === 'oneOf' && !written.anyOf ? 'anyOf' : key] = kept;
    }
    const readOnly = Object.entries(asObject(written.properties)).flatMap(([name, each]) =>
      this.isReadOnly(each) ? name : [],
    );
    if (schema.required)
      schema.required = asArray(schema.required).filter((name) => !readOnly.includes(asText(name)));
    if (schema.properties) schema.properties = without(asObject(schema.properties), ...readOnly);
    if (written.example !== undefined) schema.examples ??= [written.example];

    const whole =
      typeof written.$ref === 'string'
        ? { ...this.#referred(written.$ref, keepsDefault), ...schema }
        : schema;
    return withDefault(written.nullable === true ? nullable(whole) : whole, written.default, keepsDefault);
  }

  /** The server sets such a field, so a request leaves it out. */
  isReadOnly(schema: Json): boolean {
    const { readOnly, $ref } = asObject(schema);
    return (readOnly ?? target(this.#root, asText($ref))?.readOnly) === true;
  }

  /** Gives `undefined` for a keyword that is OpenAPI's own, or that would make the whole schema invalid. */
  #keyword(key: string, value: Json): Json | undefined {
    const inner = (schema: Json): Json => (schema === true ? true : this.#converted(schema, false));
    if (ONE_SCHEMA.includes(key)) return inner(value);
    if (LISTS.includes(key)) return asArray(value).length > 0 ? asArray(value).map(inner) : undefined;
    if (MAPS.includes(key))
      return Object.fromEntries(Object.entries(asObject(value)).map(([name, each]) => [name, inner(each)]));
    if (NUMBERS.test(key)) return typeof value === 'number' ? value : undefined;
    if (key === 'pattern' && !isPortablePattern(asText(value)))
      return void this.#badPatterns.push(asText(value));
    if (TEXTS.includes(key)) return asText(value) || undefined;
    if (key === 'type')
      return [value].flat().every((type) => TYPES.includes(asText(type))) ? value : undefined;
    if (['required', 'enum', 'examples'].includes(key))
      return asArray(value).length > 0 ? [...new Set(asArray(value))] : undefined;
    return key === 'const' || (value === true && ['uniqueItems', 'deprecated'].includes(key))
      ? value
      : undefined;
  }

  #referred(reference: string, keepsDefault: boolean): Schema {
    const found = target(this.#root, reference);
    if (found === undefined) this.#missing.push(reference);
    if (found === undefined || this.#uses.get(reference) === 1)
      return asObject(this.#converted(found, keepsDefault));
    const last = reference.slice(reference.lastIndexOf('/') + 1).replace(/[^\w.-]/g, '_');
    const name =
      this.#names.get(reference) ?? freeName(last, (taken) => [...this.#names.values()].includes(taken));
    this.#names.set(reference, name);
    return { $ref: `#/$defs/${name}` };
  }
}

/** In OpenAPI 3.0, `exclusiveMinimum: true` only says what `minimum` means. */
function withNumericBounds(schema: Schema): Schema {
  const { minimum = null, maximum = null } = schema;
  return {
    ...schema,
    ...(schema.exclusiveMinimum === true && { exclusiveMinimum: minimum, minimum: null }),
    ...(schema.exclusiveMaximum === true && { exclusiveMaximum: maximum, maximum: null }),
  };
}

function nullable(schema: Schema): Schema {
  const { type, enum: values } = schema;
  if (!type)
    return schema.$ref || schema.allOf || schema.anyOf ? { anyOf: [schema, { type: 'null' }] } : schema;
  const withNull = (list: Json, item: Json): Json[] => [...new Set([list, item].flat())];
  return { ...schema, type: withNull(type, 'null'), ...(values ? { enum: withNull(values, null) } : {}) };
}

/** A default here is filled in and sent, which in an update would overwrite what is stored. So most are only told. */
function withDefault(schema: Schema, value: Json | undefined, isKept: boolean): Schema {
  if (value === undefined || value === null) return schema;
  if (isKept) return { ...schema, default: value };
  return {
    ...schema,
    description: `${asText(schema.description).trim()} Default: ${JSON.stringify(value)}.`.trim(),
  };
}
