// The part of a strict rewrite that looks at one schema, and not at those inside it.
import { asArray, asObject, asText, hasType, isObject, typeOf } from '../../../schema/json.ts';
import { ANNOTATIONS, BOOKKEEPING, typesOf } from '../../../schema/merge.ts';
import type { Json, Schema } from '../../../schema/types.ts';
import type { StrictRules } from './strict-rules.ts';

/** The rewrite deals with these itself. */
const STRUCTURE = [
  'type',
  'nullable',
  'enum',
  'const',
  'title',
  'description',
  'items',
  'discriminator',
  'properties',
  'required',
  'additionalProperties',
  'unevaluatedProperties',
];
const OF_NUMBERS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf', 'format'];
const BY_TYPE: Record<string, string[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'format', 'contentEncoding', 'contentMediaType'],
  number: OF_NUMBERS,
  integer: OF_NUMBERS,
  array: ['minItems', 'maxItems', 'uniqueItems', 'prefixItems', 'contains', 'minContains', 'maxContains'],
  object: [
    'minProperties',
    'maxProperties',
    'propertyNames',
    'dependentRequired',
    'dependentSchemas',
    'dependencies',
  ],
};
const OF_SOME_TYPE = Object.values(BY_TYPE).flat();

/** The types that a schema takes, told from its other keywords if need be. `undefined` if it takes any value. */
export function impliedTypes(schema: Schema): Json[] | undefined {
  const declared = typesOf(schema);
  const literals = literalsOf(schema);
  if (literals)
    return (declared ?? [...new Set(literals.map(typeOf))]).filter((type) =>
      literals.some((value) => hasType(value, type)),
    );
  if (declared) return declared;
  if (isObject(schema.properties)) return ['object'];
  return schema.items === undefined ? undefined : ['array'];
}

/** The `enum` or `const` of a schema, with only the values of these types. */
export function literalKeyword(schema: Schema, types: Json[]): Schema {
  if (schema.const !== undefined) return { const: schema.const };
  const values = literalsOf(schema)?.filter((value) => types.some((type) => hasType(value, type)));
  return values ? { enum: values } : {};
}

export function literalsOf(schema: Schema): Json[] | undefined {
  if (schema.const === undefined) return Array.isArray(schema.enum) ? schema.enum : undefined;
  return asArray(schema.enum ?? [schema.const]).filter((value) => value === schema.const);
}

/**
 * The wording of a schema, and those of its rules that strict mode takes. The others move into the description, where
 * the model can still read them, and those that restrict a value are named in `lost`.
 */
export function sortKeywords(
  schema: Schema,
  types: Json[],
  rules: StrictRules,
): { kept: Schema; lost: string[] } {
  const applies = (keyword: string): boolean =>
    !OF_SOME_TYPE.includes(keyword) || types.some((type) => BY_TYPE[asText(type)]?.includes(keyword));
  const entries = Object.entries(schema).filter(
    ([keyword, value]) =>
      !STRUCTURE.includes(keyword) && !BOOKKEEPING.includes(keyword) && applies(keyword) && value !== null,
  );
  const moved = entries.filter((entry) => !rules.keeps(...entry));
  const inWords = moved.map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`).join(', ');
  const description = [asText(schema.description), inWords && `(${inWords})`].filter(Boolean).join(' ');
  return {
    kept: {
      ...(typeof schema.title === 'string' && { title: schema.title }),
      ...(description && { description }),
      ...Object.fromEntries(entries.filter((entry) => rules.keeps(...entry))),
    },
    lost: moved.map(([keyword]) => keyword).filter((keyword) => !ANNOTATIONS.includes(keyword)),
  };
}

/** Why an object cannot be closed to all but the properties that it lists, if it cannot. Follows the object's name. */
export function whyNotClosable(schema: Schema, isRoot: boolean): string | undefined {
  const properties = asObject(schema.properties);
  const others = schema.additionalProperties ?? schema.unevaluatedProperties;
  const listsNothing = Object.keys(properties).length === 0;
  // A root that says nothing is how a tool with no inputs is usually written.
  const isOpen = others === undefined ? !isRoot : others !== false;
  if (saysSomething(others) || saysSomething(schema.patternProperties) || (listsNothing && isOpen))
    return 'is a free-form dictionary';

  const conditional = [schema.then, schema.else, ...Object.values(asObject(schema.dependentSchemas))].map(
    asObject,
  );
  const unlisted = [
    ...asArray(schema.required).map(asText),
    ...conditional.flatMap((part) => Object.keys(asObject(part.properties))),
  ].find((name) => !Object.hasOwn(properties, name) || properties[name] === false);
  return unlisted === undefined ? undefined : `needs "${unlisted}", which is not among its properties`;
}

/** False for `true`, `{}` and the like, which take any value. */
export function saysSomething(schema: Json | undefined): schema is Schema {
  return isObject(schema) && Object.keys(schema).length > 0;
}
