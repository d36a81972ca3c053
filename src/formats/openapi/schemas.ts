import { fromPythonPattern } from '../../runtime/schema/python-pattern.ts';
import { asArray, asObject, asText, isObject, mapValues, without } from '../../schema/json.ts';
import { childrenOf, ONE_SCHEMA, SCHEMA_LISTS, SCHEMA_MAPS } from '../../schema/subschemas.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import { limit, noteOn } from '../../source/survey/notes.ts';
import type { Note } from '../../source/survey/types.ts';
import { isPortablePattern } from '../../source/parameters/schemas.ts';
import { claimName } from '../../tool/name.ts';
import { isInt64, withInt64Text } from '../http/int64.ts';
import { allOfMembers, conjunctsOf, intersection, readOnlyNames } from './composition.ts';
import { OperationError, target } from './document.ts';
import { inStandardForm, nullable, plainKeyword, withDefault } from './keywords.ts';
import { withStandardSpelling } from './spelling.ts';

/** Keywords that hold schemas and are not carried over. */
const DROPPED = [
  'additionalItems',
  'unevaluatedItems',
  'unevaluatedProperties',
  'dependencies',
  '$defs',
  'definitions',
];
/** Their schemas describe the same object as the one that holds them. */
const IN_PLACE = ['allOf', 'anyOf', 'oneOf', 'then', 'else'];
const MAX_SCHEMAS = 50_000;
const MAX_DEPTH = 150;
/** A longer chain of references goes on under `$defs`. */
const MAX_INLINED = 12;

/** Where a schema stands. */
interface Site {
  /** Of the input or property that it describes. */
  name: string;
  keepsDefault?: boolean;
  /** The properties that other parts of the same object call read-only. */
  readOnly?: string[];
  /** The references on the way here that are written in their place. */
  inlined: string[];
}

/** Turns the schemas of one operation into JSON Schema that stands alone. */
export class Schemas {
  /** How many it has converted. */
  count = 0;
  readonly #root: JsonObject;
  readonly #uses = new Map<string, number>();
  readonly #names = new Map<string, string>();
  readonly #takenNames = new Set<string>();
  readonly #missing: string[] = [];
  readonly #badPatterns: string[] = [];

  constructor(root: JsonObject) {
    this.#root = root;
  }

  /** What is used once is written in its place, and the rest goes under `$defs`. @throws OperationError */
  inputSchema(written: Schema, keepsDefault: (name: string) => boolean): Schema {
    // Each of these loops may add references, which its iterator then visits too.
    this.#countUses(written, 0);
    for (const reference of this.#uses.keys()) this.#countUses(target(this.#root, reference), 0);
    const properties = mapValues(asObject(written.properties), (schema, name) =>
      this.#converted(schema, { name, keepsDefault: keepsDefault(name), inlined: [] }),
    );
    const definitions: [string, Json][] = [];
    for (const [reference, name] of this.#names)
      definitions.push([
        name,
        this.#converted(target(this.#root, reference), { name: '', inlined: [reference] }),
      ]);
    return {
      ...written,
      ...(Object.keys(properties).length > 0 && { properties }),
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
    if (depth > MAX_DEPTH) throw new OperationError(`Its inputs are nested more than ${MAX_DEPTH} deep.`);
    if (typeof schema.$ref === 'string') this.#uses.set(schema.$ref, (this.#uses.get(schema.$ref) ?? 0) + 1);
    for (const child of childrenOf(without(schema, ...DROPPED))) this.#countUses(child, depth + 1);
  }

  #converted(original: Json | undefined, given: Site): Json {
    if (!isObject(original)) return original === false ? false : {};
    const written = withStandardSpelling(original);
    if (++this.count > MAX_SCHEMAS)
      throw new OperationError(`Its inputs are more than ${MAX_SCHEMAS.toLocaleString('en-US')} schemas.`);
    const isReferenceAlone =
      written.$ref !== undefined && !written.required && !written.properties && !written.allOf;
    const readOnly = [
      ...(given.readOnly ?? []),
      ...(isReferenceAlone ? [] : readOnlyNames(this.#root, original)),
    ];
    const site = { ...given, readOnly };
    const standard = {
      ...without(inStandardForm(written), ...DROPPED),
      allOf: allOfMembers(this.#root, original),
      required: asArray(written.required).filter(
        (name) => typeof name === 'string' && !readOnly.includes(name),
      ),
      ...(isObject(written.properties) && { properties: without(written.properties, ...readOnly) }),
    };

    let schema: Schema = {};
    for (const [key, value] of Object.entries(standard)) {
      const kept = this.#keyword(key, value, site);
      // The branches of a oneOf often overlap, and are told apart by a discriminator that no validator reads.
      if (kept !== undefined) schema[key === 'oneOf' && !written.anyOf ? 'anyOf' : key] = kept;
    }
    if (isInt64(written, site.name)) schema = withInt64Text(schema);
    if (typeof written.$ref === 'string') schema = intersection(this.#referred(written.$ref, site), schema);
    const isNullable = written.nullable === true || written['x-nullable'] === true;
    return withDefault(isNullable ? nullable(schema) : schema, written.default, site.keepsDefault === true);
  }

  #keyword(key: string, value: Json, { name, readOnly, inlined }: Site): Json | undefined {
    const site = { name, inlined, ...(IN_PLACE.includes(key) && { readOnly }) };
    const inner = (schema: Json, at: Site = site): Json =>
      schema === true ? true : this.#converted(schema, at);
    if (ONE_SCHEMA.includes(key))
      return inner(value, key === 'additionalProperties' ? { name: '', inlined } : site);
    if (SCHEMA_LISTS.includes(key))
      return asArray(value).length > 0 ? asArray(value).map((each) => inner(each)) : undefined;
    if (SCHEMA_MAPS.includes(key))
      return mapValues(asObject(value), (each, field) =>
        inner(each, { name: key === 'properties' ? field : '', inlined }),
      );
    if (key === 'pattern' && !isPortablePattern(fromPythonPattern(asText(value))))
      return void this.#badPatterns.push(asText(value));
    return plainKeyword(key, value);
  }

  #referred(reference: string, site: Site): Schema {
    const found = target(this.#root, reference);
    if (found === undefined) {
      this.#missing.push(reference);
      return {};
    }
    const canInline = site.inlined.length < MAX_INLINED && !site.inlined.includes(reference);
    if (canInline && (this.#uses.get(reference) === 1 || this.#dependsOn(site, found)))
      return asObject(this.#converted(found, { ...site, inlined: [...site.inlined, reference] }));
    return { $ref: `#/$defs/${this.#nameOf(reference)}` };
  }

  /** Whether a shared schema means something else here than in its other places. */
  #dependsOn({ name, readOnly = [] }: Site, shared: Schema): boolean {
    if (isInt64(shared, name) || isInt64(asObject(shared.items), name)) return true;
    if (readOnly.length === 0) return false;
    const known = readOnlyNames(this.#root, shared);
    return conjunctsOf(this.#root, shared)
      .flatMap((part) => [...asArray(part.required).map(asText), ...Object.keys(asObject(part.properties))])
      .some((field) => readOnly.includes(field) && !known.includes(field));
  }

  #nameOf(reference: string): string {
    const last = reference.slice(reference.lastIndexOf('/') + 1).replace(/[^\w.-]/g, '_');
    const name = this.#names.get(reference) ?? claimName(last, this.#takenNames);
    this.#names.set(reference, name);
    return name;
  }
}
