import { asArray, asObject, isObject } from '../../schema/json.ts';
import { allOfParts, propertiesOf } from '../../schema/references.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import { quote } from '../invalid-arguments.ts';
import { formatPath, type Path } from '../path.ts';
import type { CompiledSchema } from './compiled-schema.ts';
import { lenientRegExp } from './dialect-extras.ts';

export interface Filled {
  value: Json;
  warnings: string[];
}

/** Fills defaults at every depth, and drops each `null` that stands for an optional property left out. */
export function fillDefaults(schema: CompiledSchema, value: Json): Filled {
  const filler = new Filler(schema, true);
  return { value: filler.fill(value, schema.root, []), warnings: [...filler.warnings.values()] };
}

/** Drops those nulls, and leaves the defaults to the code. */
export function dropNulls(schema: CompiledSchema, value: Json): Json {
  return new Filler(schema, false).fill(value, schema.root, []);
}

class Filler {
  /** By schema, so that a bad default warns once and not for each item of a list. */
  readonly warnings = new Map<Schema, string>();
  readonly #schema: CompiledSchema;
  readonly #addsDefaults: boolean;
  /** Defaults now being filled in. A recursive schema would otherwise nest its default for ever. */
  readonly #filling: Set<Schema>;

  constructor(schema: CompiledSchema, addsDefaults: boolean, filling = new Set<Schema>()) {
    this.#schema = schema;
    this.#addsDefaults = addsDefaults;
    this.#filling = filling;
  }

  /** Never changes `value`, so that the branches of a union can each be tried on it. */
  fill(value: Json, schema: Json | undefined, path: Path): Json {
    if (typeof value !== 'object' || value === null || !isObject(schema)) return value;
    const parts = this.#partsOf(schema);
    const required = new Set(parts.flatMap((part) => asArray(part.required)));
    let filled: Json = value;
    for (const part of parts) {
      if (Array.isArray(filled)) filled = this.#fillItems(filled, part, path);
      else if (isObject(filled)) filled = this.#fillProperties(filled, part, required, path);
    }
    for (const part of parts) {
      filled = this.#fillUnion(filled, asArray(part.anyOf), path);
      filled = this.#fillUnion(filled, asArray(part.oneOf), path);
      if (part.if !== undefined) {
        filled = this.fill(filled, this.#schema.accepts(part.if, filled) ? part.then : part.else, path);
      }
    }
    return filled;
  }

  #partsOf(schema: Schema): Schema[] {
    return allOfParts(schema, (part) => this.#schema.target(part));
  }

  #fillItems(items: Json[], schema: Schema, path: Path): Json[] {
    const leading = asArray(schema.prefixItems ?? schema.items);
    const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
    return items.map((item, index) => this.fill(item, leading[index] ?? rest, [...path, index]));
  }

  #fillProperties(object: JsonObject, schema: Schema, required: Set<Json>, path: Path): JsonObject {
    const properties = new Map(Object.entries(asObject(schema.properties)));
    const filled = new Map<string, Json>();
    for (const [name, value] of Object.entries(object)) {
      const property = properties.get(name);
      const isOptional = property !== undefined && !required.has(name);
      if (value === null && isOptional && !this.#schema.accepts(property, null)) continue;
      filled.set(name, this.fill(value, property ?? this.#undeclared(name, schema), [...path, name]));
    }
    for (const [name, property] of properties) {
      if (!this.#addsDefaults || filled.has(name) || !isObject(property)) continue;
      const value = this.#defaultOf(property, [...path, name]);
      if (value !== undefined) filled.set(name, value);
    }
    return Object.fromEntries(filled);
  }

  #undeclared(name: string, schema: Schema): Json | undefined {
    const patterns = Object.entries(asObject(schema.patternProperties));
    return (
      patterns.find(([pattern]) => lenientRegExp(pattern, 'u').test(name))?.[1] ?? schema.additionalProperties
    );
  }

  #defaultOf(property: Schema, path: Path): Json | undefined {
    const given = this.#partsOf(property).find((part) => part.default !== undefined)?.default;
    if (given === undefined || this.#filling.has(property)) return undefined;
    this.#filling.add(property);
    const value = this.fill(given, property, path);
    this.#filling.delete(property);
    if (this.#schema.accepts(property, value)) return value;
    if (this.warnings.has(property)) return undefined;
    const shown = quote(given);
    this.warnings.set(
      property,
      `The default of ${formatPath(path)}, ${shown}, breaks its own schema and was ignored.`,
    );
    return undefined;
  }

  #countKnown(value: Json, branch: Json): number {
    if (!isObject(value) || !isObject(branch)) return 0;
    const names = [...propertiesOf(this.#partsOf(branch)).keys()];
    return names.filter((name) => Object.hasOwn(value, name)).length;
  }

  /** Takes the branch that fits as sent and declares most of it; else one that fits once filled; else the nearest, for the report. */
  #fillUnion(value: Json, branches: Json[], path: Path): Json {
    const [fitting] = branches
      .filter((branch) => this.#schema.accepts(branch, value))
      .sort((one, other) => this.#countKnown(value, other) - this.#countKnown(value, one));
    if (fitting !== undefined) return this.fill(value, fitting, path);

    let nearest = { branch: undefined as Json | undefined, issues: Infinity };
    for (const branch of branches) {
      const trial = new Filler(this.#schema, this.#addsDefaults, this.#filling).fill(value, branch, path);
      const errors = this.#schema.errors(branch, trial);
      const isOtherKind = errors.some(
        ({ keyword, instancePath }) => keyword === 'const' || (keyword === 'type' && !instancePath),
      );
      if (!isOtherKind && errors.length < nearest.issues) nearest = { branch, issues: errors.length };
    }
    return this.fill(value, nearest.branch, path);
  }
}
