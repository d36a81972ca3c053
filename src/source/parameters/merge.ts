// A three-way merge of one field. What is as the code last gave it follows the code, and the rest is a person's.
import { asArray, asObject, isObject, own, sameJson, withKey, without } from '../../schema/json.ts';
import { COMBINING_KEYWORDS } from '../../schema/rows/read.ts';
import type { Json, Schema } from '../../schema/types.ts';
import type { Conflicts } from './conflicts.ts';
import type { NamedSchema } from './reading.ts';
import { fieldsByName, fieldsOf, fitsType, isGuess, typesOf, withFields } from './schemas.ts';

export interface Versions<Part> {
  /** What the code said when it was last read, if that is known. */
  base: Part | undefined;
  written: Part;
  found: Part;
}

const MERGED_APART = ['type', 'properties', 'required', 'description', 'default'];

export function mergeField(
  versions: Versions<NamedSchema>,
  parent: string[],
  conflicts: Conflicts,
): NamedSchema {
  const { base, written, found } = versions;
  const schemas = { base: base?.schema, written: written.schema, found: found.schema };
  const merge = new SchemaMerge(schemas, [...parent, found.name], conflicts);
  const isRequired = merge.isRequired(versions);
  return { name: found.name, isRequired, schema: merge.schema(isRequired) };
}

/** A schema without the keywords that say nothing of which values it takes. */
export function shapeOf(schema: Schema): Schema {
  return without(schema, 'description', 'default');
}

class SchemaMerge {
  readonly #base: Schema | undefined;
  readonly #written: Schema;
  readonly #found: Schema;
  readonly #path: string[];
  readonly #conflicts: Conflicts;
  /** There is no base, but nothing in the schema shows a person's hand, so older code is its likely source. */
  readonly #looksParsed: boolean;

  constructor({ base, written, found }: Versions<Schema>, path: string[], conflicts: Conflicts) {
    this.#base = base;
    this.#written =
      written.description === '' && found.description ? without(written, 'description') : written;
    this.#found = found;
    this.#path = path;
    this.#conflicts = conflicts;
    this.#looksParsed =
      !base &&
      (!written.description || written.description === found.description) &&
      Object.keys(without(written, 'type', 'description')).every((keyword) => Object.hasOwn(found, keyword));
  }

  isRequired({ base, written, found }: Versions<NamedSchema>): boolean {
    if (written.isRequired === found.isRequired || written.isRequired === base?.isRequired)
      return found.isRequired;
    // Code that does not check for a missing value is no proof that one must be given.
    if (found.isRequired || found.schema.default === undefined) return written.isRequired;
    const conflict = { subject: 'required', written: true, inCode: false, path: this.#path };
    return !this.#conflicts.usesCode({ ...conflict, isOpen: !base, usesCode: this.#looksParsed });
  }

  schema(isRequired: boolean): Schema {
    const isCombined = [this.#written, this.#found].some((schema) =>
      COMBINING_KEYWORDS.some((keyword) => keyword in schema),
    );
    const shaped = isCombined ? this.#wholeShape() : this.#shape();
    const described = withKey(shaped, 'description', this.#keyword('description', { isOpen: false }));
    return withKey(described, 'default', this.#default(shaped, isRequired));
  }

  /** Unions and references cannot be merged keyword by keyword. */
  #wholeShape(): Schema {
    const [base, written, inCode] = [shapeOf(this.#base ?? {}), shapeOf(this.#written), shapeOf(this.#found)];
    if (sameJson(written, inCode)) return this.#written;
    if (sameJson(written, base)) return inCode;
    if (Object.keys(inCode).length === 0 || isGuess(this.#found)) return this.#written;
    const isOpen = this.#base !== undefined && !sameJson(base, inCode);
    const conflict = { path: this.#path, subject: 'shape', written, inCode, isOpen, usesCode: false };
    return this.#conflicts.usesCode(conflict) ? inCode : this.#written;
  }

  #shape(): Schema {
    let merged = withKey(this.#written, 'type', this.#type());
    // What the code says of one type has no place in a schema that keeps another.
    if (contradicts(merged, this.#found)) return merged;
    const keywords = Object.keys(without({ ...this.#found, ...this.#written }, ...MERGED_APART));
    for (const keyword of keywords)
      merged = withKey(merged, keyword, keyword === 'enum' ? this.#enum(merged) : this.#inner(keyword));
    const fields = this.#fields();
    const isEmptied = fields.length === 0 && fieldsOf(merged).length > 0;
    return isEmptied ? without(merged, 'properties', 'required') : withFields(merged, fields);
  }

  #type(): Json | undefined {
    const { type } = this.#written;
    if (isGuess(this.#found) && !sameJson(type, this.#base?.type)) return type;
    if (contradicts(this.#written, this.#found)) return this.#keyword('type', { isUnfit: true });
    // A narrower or wider type, such as `integer` for `number`, is the person's choice.
    return this.#keyword('type', { isOpen: this.#base !== undefined, usesCode: false });
  }

  #enum(typed: Schema): Json | undefined {
    const holds = (schema: Schema, value: Json): boolean => asArray(schema.enum).includes(value);
    const isDropped = (value: Json): boolean =>
      this.#found.enum !== undefined &&
      !holds(this.#found, value) &&
      (!this.#base || holds(this.#base, value));
    const values = asArray(this.#written.enum).filter((value) => value !== null);
    const isRetyped = !sameJson(typed.type, this.#written.type);
    const isUnfit = values.some((value) => isDropped(value) || (isRetyped && !fitsType(value, typed)));
    return this.#keyword('enum', { isUnfit });
  }

  #default(shaped: Schema, isRequired: boolean): Json | undefined {
    const written = this.#written.default;
    if (isRequired && written === undefined) return undefined;
    const found = this.#found.default;
    const isUnfit = written !== undefined && allows(this.#written, written) && !allows(shaped, written);
    const value = this.#keyword('default', { isUnfit });
    // The function's own default applies in place of one that a narrower schema would refuse.
    return value === found && found !== undefined && !allows(shaped, found) ? undefined : value;
  }

  /** A keyword that may hold a schema, such as `items`. */
  #inner(keyword: string): Json | undefined {
    const [base, written, found] = this.#versionsOf(keyword);
    if (!isObject(written) || sameJson(written, base) || !(isObject(found) || isObject(base)))
      return this.#keyword(keyword);
    const versions = { base: isObject(base) ? base : undefined, written, found: asObject(found) };
    return new SchemaMerge(versions, [...this.#path, keyword], this.#conflicts).schema(true);
  }

  #fields(): NamedSchema[] {
    const [bases, founds] = [fieldsByName(this.#base ?? {}), fieldsByName(this.#found)];
    const kept = fieldsOf(this.#written).flatMap((written) => {
      const [base, found] = [bases.get(written.name), founds.get(written.name)];
      founds.delete(written.name);
      if (found) return mergeField({ base, written, found }, this.#path, this.#conflicts);
      if (!base) return written;
      if (sameJson(base.schema, written.schema)) return [];
      const removal = { subject: 'removal', written: written.schema, inCode: undefined, isOpen: true };
      const path = [...this.#path, written.name];
      return this.#conflicts.usesCode({ ...removal, path, usesCode: true }) ? [] : written;
    });
    return [...kept, ...founds.values()];
  }

  /** `isUnfit`: what is written cannot work with the rest of what the code now says. */
  #keyword(
    subject: string,
    { isUnfit = false, isOpen = true, usesCode = this.#looksParsed } = {},
  ): Json | undefined {
    const [base, written, inCode] = this.#versionsOf(subject);
    if (sameJson(written, inCode) || sameJson(written, base)) return inCode;
    if (inCode === undefined && !isUnfit) return written;
    const isNew = !sameJson(base, inCode) || inCode === undefined;
    const decision = { isOpen: isNew && isOpen, usesCode: isNew && (isUnfit || usesCode) };
    const conflict = { path: this.#path, subject, written, inCode, ...decision };
    return this.#conflicts.usesCode(conflict) ? inCode : written;
  }

  #versionsOf(keyword: string): (Json | undefined)[] {
    return [this.#base ?? {}, this.#written, this.#found].map((schema) => own(schema, keyword));
  }
}

function allows(schema: Schema, value: Json): boolean {
  return fitsType(value, schema) && (!schema.enum || asArray(schema.enum).includes(value));
}

function contradicts(written: Schema, found: Schema): boolean {
  const kinds = (schema: Schema): string[] =>
    typesOf(schema).flatMap((type) => (type === 'null' ? [] : type === 'integer' ? 'number' : type));
  const [ours, theirs] = [kinds(written), kinds(found)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((kind) => theirs.includes(kind));
}
