import type { HideNamed } from '../../runtime/secrets.ts';
import { asObject, asText, isObject, without } from '../../tool/json.ts';
import { mapSchema } from '../../tool/subschemas.ts';
import type { Json, JsonObject, Tool } from '../../tool/types.ts';

/** These hold names and settings, where a mark would only break the tool. Code is redacted as code. */
const FIXED_FIELDS = new Set([
  'formatVersion',
  'name',
  'language',
  'source',
  'entry',
  'metadataInputs',
  'outputs',
  'limits',
  'namespaces',
]);
const LABELS: Record<string, string> = {
  inputSchema: 'inputs',
  outputSchema: 'output schema',
  parsed: 'inputs',
};
/** Where a person may have typed a value into a schema or a variable. The rest is structure. */
const TEXT_KEYS = ['title', 'description', '$comment'];
const VALUE_KEYS = ['default', 'example', 'examples', 'const', 'enum'];

/** Redacts all of a tool but its source. `hiderAt` gets the name of each part. */
export function redactFields(tool: Tool, hiderAt: (part: string) => HideNamed): Tool {
  const entries = (Object.entries(tool) as [string, Json][]).map(([field, value]) => {
    if (field !== 'tests' || !Array.isArray(value))
      return [field, redactField(field, value, hiderAt(LABELS[field] ?? field))];
    return [field, value.map((test, index) => hiderAt(`test ${index + 1}`)(test))];
  });
  return Object.fromEntries(entries) as Tool;
}

function redactField(field: string, value: Json, hide: HideNamed): Json {
  if (FIXED_FIELDS.has(field)) return value;
  if (field === 'parsed' && isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, redactField(key, part, hide)]),
    );
  if (/^(input|output)Schema$/.test(field)) return redactSchema(value, hide);
  if (field === 'stores' && Array.isArray(value))
    return value
      .map(asObject)
      .map((store) => (store.schema ? { ...store, schema: redactSchema(store.schema, hide) } : store));
  if (field === 'variables' && Array.isArray(value))
    return value.map(asObject).map((variable) => {
      // A secret has no default, though a draft may still hold one from before it was a secret.
      const kept = variable.secret ? without(variable, 'default') : variable;
      return redactTyped(kept, hide, asText(variable.name));
    });
  return hide(value);
}

function redactSchema(schema: Json, hide: HideNamed): Json {
  if (!isObject(schema)) return schema;
  return mapSchema(schema, (part) => {
    if (!isObject(part.properties)) return redactTyped(part, hide);
    // A default is known to be a credential by the name of its input.
    const named = Object.entries(part.properties).map(([name, input]): [string, Json] => [
      name,
      isObject(input) ? redactTyped(input, hide, name) : input,
    ]);
    return { ...redactTyped(part, hide), properties: Object.fromEntries(named) };
  });
}

function redactTyped(object: JsonObject, hide: HideNamed, name = ''): JsonObject {
  const entries = Object.entries(object).map(([key, value]): [string, Json] => {
    if (TEXT_KEYS.includes(key)) return [key, hide(value)];
    return [key, VALUE_KEYS.includes(key) ? hide(value, name) : value];
  });
  return Object.fromEntries(entries);
}
