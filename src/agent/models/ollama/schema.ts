// Ollama reads a tool into a fixed structure, and silently drops every keyword that has no place in it.
import { asArray, asObject, asText, isObject, mapValues, withKey, without } from '../../../schema/json.ts';
import { BOOKKEEPING, merged } from '../../../schema/merge.ts';
import { subschemas } from '../../../schema/subschemas.ts';
import type { Json, JsonObject, Schema } from '../../../schema/types.ts';

const READ = ['type', 'description', 'enum', 'const', 'anyOf', 'oneOf', 'items', 'properties', 'required'];
const NOT_WORTH_SAYING = [...BOOKKEEPING, 'title', 'discriminator'];
/** Schemas that refer to each other grow without end when they are written out. */
const MOST_REFERENCES_DEEP = 8;
const MOST_PARTS = 500;

/** A function of Chat Completions, with references written out and the other constraints in the descriptions. */
export function ollamaFunction(definition: JsonObject): JsonObject {
  const root = asObject(definition.parameters);
  let schema = readable(root, root, 1);
  for (let depth = 2; depth <= MOST_REFERENCES_DEEP; depth++) {
    const deeper = readable(root, root, depth);
    if (subschemas(deeper).length > MOST_PARTS) break;
    schema = deeper;
  }
  const description = [definition.description, schema.description].map(asText).filter(Boolean).join('\n');
  return { ...definition, description, parameters: { ...without(schema, 'description'), type: 'object' } };
}

function readable(given: Json, root: Schema, depth: number, followed: string[] = []): Schema {
  const combined = merged(asObject(given), root);
  const references = [given, ...asArray(asObject(given).allOf)].flatMap(
    (part) => asText(asObject(part).$ref) || [],
  );
  const isTooDeep = references.some((reference) => followed.length >= depth || followed.includes(reference));
  const inner = (part: Json): Schema => readable(part, root, depth, [...followed, ...references]);

  const { properties, items, required } = isTooDeep ? {} : combined;
  const branches = isTooDeep ? [] : asArray(combined.anyOf ?? combined.oneOf).map(inner);
  const constraints = isTooDeep ? '' : constraintsInWords(combined, inner);
  const keywords = {
    type: combined.type ?? typeOfAll(branches),
    description: [asText(combined.description), constraints].filter(Boolean).join(' ') || undefined,
    enum: combined.const === undefined ? combined.enum : [combined.const],
    anyOf: branches.length > 0 ? branches : undefined,
    items: items === undefined ? undefined : inner(items),
    properties: isObject(properties) ? mapValues(properties, inner) : undefined,
    required,
  };
  return Object.entries(keywords).reduce<Schema>((schema, [key, value]) => withKey(schema, key, value), {});
}

/** Many chat templates show an input's type and not its branches. */
function typeOfAll(branches: Schema[]): Json | undefined {
  if (branches.some(({ type }) => type === undefined)) return undefined;
  const types = [...new Set(branches.flatMap(({ type }) => type ?? []))];
  return types.length > 1 ? types : types[0];
}

function constraintsInWords(combined: Schema, inner: (part: Json) => Schema): string {
  const said = Object.entries(without(combined, ...READ, ...NOT_WORTH_SAYING)).map(([keyword, value]) => {
    if (keyword === 'prefixItems') return `${keyword}: ${JSON.stringify(asArray(value).map(inner))}`;
    const isSchemaOfValues = keyword === 'additionalProperties' && isObject(value);
    return `${keyword}: ${JSON.stringify(isSchemaOfValues ? inner(value) : value)}`;
  });
  return said.length > 0 ? `(${said.join(', ')})` : '';
}
