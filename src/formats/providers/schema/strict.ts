import {
  asArray,
  asObject,
  asText,
  distinctJson,
  isObject,
  JSON_TYPES,
  without,
} from '../../../schema/json.ts';
import { ANNOTATIONS, merged } from '../../../schema/merge.ts';
import { declaredInputs, resolveReference } from '../../../schema/references.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import type { Reporter } from '../../writable.ts';
import { withFlatRoot } from './flat-root.ts';
import { orNull } from './nullable.ts';
import { withTargetsInDefs } from './references.ts';
import {
  impliedTypes,
  literalKeyword,
  literalsOf,
  saysSomething,
  sortKeywords,
  whyNotClosable,
} from './strict-keywords.ts';
import { limitsPassed, type StrictRules } from './strict-rules.ts';

/** Merging can unfold a schema that refers to itself without end. */
const MAX_PARTS = 20_000;
const MAX_DEPTH = 60;
const SCALARS = { type: ['string', 'number', 'boolean'] };

class NoStrictForm extends Error {}

/** A plain schema rewritten to a provider's strict rules, or `undefined` if it has no such form. */
export function strictSchema(plain: Schema, rules: StrictRules, report: Reporter): Schema | undefined {
  // They only count if the rewrite gets to its end.
  const notes: Parameters<Reporter>[] = [];
  try {
    const schema = new Rewrite(plain, rules, (...note) => notes.push(note)).run();
    const [limit] = limitsPassed([schema], rules);
    if (limit) throw new NoStrictForm(`it has ${limit}`);
    for (const note of notes) report(...note);
    return schema;
  } catch (error) {
    if (!(error instanceof NoStrictForm)) throw error;
    report('loss', `It has no strict form, since ${error.message}. It is written without strict mode.`);
    return undefined;
  }
}

class Rewrite {
  readonly #root: Schema;
  readonly #rules: StrictRules;
  readonly #report: Reporter;
  /** By name. One that is still being rewritten is `undefined`. */
  readonly #definitions = new Map<string, Schema | undefined>();
  #parts = 0;
  #depth = 0;

  constructor(plain: Schema, rules: StrictRules, report: Reporter) {
    // A branch would be sent null for the inputs of the other branches, and need not take that.
    if (
      rules.requiresAll &&
      declaredInputs(plain).size > Object.keys(asObject(merged(plain, plain).properties)).length
    )
      throw new NoStrictForm('its inputs are a choice between several objects');
    this.#root = withTargetsInDefs(withFlatRoot(plain, report));
    this.#rules = rules;
    this.#report = report;
  }

  run(): Schema {
    const schema = this.#rewrite({ ...this.#root, type: 'object', nullable: false }, '');
    const $defs = Object.fromEntries(this.#definitions) as Schema;
    return this.#definitions.size > 0 ? { ...schema, $defs } : schema;
  }

  /** `path` is like `order.lines[].price`, and empty for the root. */
  #rewrite(given: Json, path: string): Schema {
    if (++this.#parts > MAX_PARTS || ++this.#depth > MAX_DEPTH)
      throw new NoStrictForm('it is too large, or refers to itself');
    const schema = asObject(given);
    const strict =
      this.#reference(schema, path) ??
      this.#union(schema, path) ??
      this.#typed(merged(schema, this.#root), path);
    this.#depth--;
    return strict;
  }

  /** For a schema that is only a reference, with wording at most. */
  #reference(schema: Schema, path: string): Schema | undefined {
    const rest = without(schema, ...ANNOTATIONS);
    const [only, ...others] = Object.keys(rest).join() === 'allOf' ? asArray(rest.allOf) : [rest];
    if (others.length > 0 || !isObject(only) || Object.keys(only).join() !== '$ref') return undefined;

    const $ref = asText(only.$ref);
    const target = resolveReference($ref, this.#root);
    if (!target) return undefined;
    const name = $ref.replace('#/$defs/', '');
    const isRecursive = $ref === '#' || (this.#definitions.has(name) && !this.#definitions.get(name));
    if (isRecursive && !this.#rules.allowsRecursion) fail(path, 'refers to itself');
    if ($ref !== '#' && !this.#definitions.has(name)) {
      this.#definitions.set(name, undefined);
      this.#definitions.set(name, this.#rewrite(target, path));
    }
    const wording = this.#keywords(without(schema, '$ref', 'allOf'), [], path);
    const isBare = this.#rules.describesReferences || !saysSomething(wording);
    return { ...(isBare ? { $ref } : { anyOf: [{ $ref }] }), ...wording };
  }

  /** Whatever stands beside a union goes into each of its branches, since each is closed by itself. */
  #union(given: Schema, path: string): Schema | undefined {
    const schema = merged(given, this.#root);
    const keyword = ['anyOf', 'oneOf'].find((candidate) => Array.isArray(schema[candidate]));
    if (!keyword) return undefined;
    if (keyword === 'oneOf')
      this.#lose(path, '"oneOf" became "anyOf", which lets through a value that fits several branches.');

    const shared = without(schema, keyword, 'discriminator', ...ANNOTATIONS);
    const anyOf = asArray(schema[keyword])
      .filter((branch) => branch !== false)
      .map((branch) => (saysSomething(shared) ? { allOf: [shared, branch] } : asObject(branch)))
      .filter((branch) => impliedTypes(merged(branch, this.#root))?.length !== 0)
      .map((branch) => this.#rewrite(branch, path));
    if (anyOf.length === 0) fail(path, 'takes no value at all');
    const wording = Object.entries(schema).filter(([key]) => ANNOTATIONS.includes(key));
    return { anyOf, ...this.#keywords(Object.fromEntries(wording), [], path) };
  }

  #typed(schema: Schema, path: string): Schema {
    if (schema.$ref !== undefined) fail(path, 'has a reference that cannot be followed');
    const types = impliedTypes(schema) ?? fail(path, 'has no type, and so takes any value');
    if (types.length === 0 || !types.every((type) => JSON_TYPES.includes(asText(type))))
      fail(path, 'takes no value at all');
    if (literalsOf(schema)?.some((value) => value !== null && typeof value === 'object'))
      fail(path, 'has objects or lists among its fixed values');
    const isMixed = types.length > 1 && (types.includes('object') || types.includes('array'));
    if (isMixed && !this.#rules.mixesContainers) {
      const anyOf = types.map((type) => ({ type }));
      return this.#rewrite({ ...without(schema, 'type'), anyOf }, path);
    }
    return {
      type: types.length === 1 ? (types[0] ?? null) : types,
      ...literalKeyword(schema, types),
      ...this.#keywords(without(schema, 'patternProperties'), types, path),
      ...(types.includes('array') && { items: this.#items(schema, path) }),
      ...(types.includes('object') && this.#members(schema, path)),
    };
  }

  #items({ prefixItems, items }: Schema, path: string): Schema {
    const anyOf = distinctJson([...asArray(prefixItems), items].filter(saysSomething));
    if (anyOf.length === 0)
      this.#lose(
        path,
        'The list does not say what it holds, so it can now hold only text, numbers and booleans.',
      );
    return this.#rewrite(anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? SCALARS), `${path}[]`);
  }

  #members(schema: Schema, path: string): Schema {
    const obstacle = whyNotClosable(schema, path === '');
    if (obstacle) fail(path, obstacle);
    if (schema.additionalProperties)
      this.#lose(path, 'Properties beyond those listed can no longer be sent.');

    const { requiresAll } = this.#rules;
    const required = new Set(asArray(schema.required));
    const listed = Object.entries(asObject(schema.properties)).filter(([, property]) => property !== false);
    const properties = listed.map(([name, property]): [string, Schema] => {
      const strict = this.#rewrite(property, path ? `${path}.${name}` : name || '""');
      if (!requiresAll || required.has(name)) return [name, strict];
      this.#report('change', 'Optional inputs are required, and take null for "left out".');
      return [name, orNull(strict)];
    });
    return {
      properties: Object.fromEntries(properties),
      required: requiresAll ? listed.map(([name]) => name) : [...required],
      additionalProperties: false,
    };
  }

  #keywords(schema: Schema, types: Json[], path: string): Schema {
    const { kept, lost } = sortKeywords(schema, types, this.#rules);
    if (lost.length > 0)
      this.#lose(path, `Not enforced, and only told in the description: ${lost.join(', ')}.`);
    return kept;
  }

  #lose(path: string, text: string): void {
    this.#report('loss', path ? `${path}: ${text}` : text);
  }
}

function fail(path: string, cause: string): never {
  throw new NoStrictForm(`${path ? `"${path}"` : 'its root'} ${cause}`);
}
