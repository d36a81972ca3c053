import type { RedactNamed } from '../../runtime/secrets.ts';
import { isObject, sameJson, without } from '../../schema/json.ts';
import { mapSchema } from '../../schema/subschemas.ts';
import type { Json, JsonObject, Schema } from '../../schema/types.ts';
import type { StoredTool } from '../../storage/records.ts';
import { shownCode } from '../../tool/entry.ts';
import { hasTrait } from '../../tool/traits.ts';
import type { ParsedFields, Tool, Variable } from '../../tool/types.ts';

/** Gives what redacts one part of a tool, such as `inputs`. `effect` is for a value that gets no mark. */
type RedactAt = (part: string, effect?: string) => RedactNamed;

/** Where a person may have typed a value into a schema. The rest is structure. */
const TEXT_KEYS = ['title', 'description', '$comment'];
const VALUE_KEYS = ['example', 'examples', 'const', 'enum'];

export function toolsIn(records: StoredTool[]): Tool[] {
  return records.flatMap(({ draft, published }) => (published ? [draft.tool, published.tool] : draft.tool));
}

/** Where a tool shows which words it deals with. */
export function textsOf(tool: Tool): string[] {
  return [shownCode(tool) ?? '', tool.description ?? '', JSON.stringify(tool.inputSchema)];
}

/** Redacts all of a tool but its source and files. A variable whose default held a credential is left with no default. */
export function redactFields<Fields extends Tool | ParsedFields>(tool: Fields, redactAt: RedactAt): Fields {
  const { inputSchema, outputSchema, parsed, stores, variables, tests, ...others } = tool as Partial<Tool>;
  const free = Object.entries(others).filter(
    ([field]) => !['source', 'files'].includes(field) && hasTrait(field, 'freeText'),
  );
  const structured = Object.entries({
    inputSchema: inputSchema && redactSchema(inputSchema, 'inputs', redactAt),
    outputSchema: outputSchema && redactSchema(outputSchema, 'output schema', redactAt),
    parsed: parsed && redactFields(parsed, redactAt),
    stores: stores?.map((store) =>
      store.schema ? { ...store, schema: redactSchema(store.schema, 'stores', redactAt) } : store,
    ),
    variables: variables?.map((variable) => redactVariable(variable, redactAt)),
    tests: tests?.map((test, index) => redactAt(`test ${index + 1}`)(test)),
  });
  return {
    ...tool,
    ...Object.fromEntries(free.map(([field, value]) => [field, redactAt(field)(value)])),
    ...Object.fromEntries(structured.filter(([, value]) => value !== undefined)),
  };
}

function redactVariable(variable: Variable, redactAt: RedactAt): Variable {
  const { name, secret, description } = variable;
  const described = description ? { ...variable, description: redactAt('variables')(description) } : variable;
  const { default: value, ...bare } = described;
  // A secret has no default, though a draft may still hold one from before it was a secret.
  if (secret) return bare;
  const hide = redactAt(`default of ${name}`, `It is left out, and the tool asks for ${name}.`);
  return sameJson(hide(value, name), value) ? described : bare;
}

function redactSchema(schema: Schema, part: string, redactAt: RedactAt): Schema {
  const [hide, hideDefault] = [
    redactAt(part),
    redactAt(`defaults of the ${part}`, 'The default is left out.'),
  ];

  function redact(node: JsonObject, name?: string): JsonObject {
    const entries = Object.entries(node).map(([key, value]): [string, Json] => {
      if (TEXT_KEYS.includes(key)) return [key, hide(value)];
      return [key, VALUE_KEYS.includes(key) ? hide(value, name) : value];
    });
    // A mark as the default would be passed to the code as if it were the value.
    const isSafe = sameJson(hideDefault(node.default, name), node.default);
    return without(Object.fromEntries(entries), ...(isSafe ? [] : ['default']));
  }

  return mapSchema(schema, (node) => {
    if (!isObject(node.properties)) return redact(node);
    // A value may be known to be a credential only by the name of its input.
    const named = Object.entries(node.properties).map(([name, input]): [string, Json] => [
      name,
      isObject(input) ? redact(input, name) : input,
    ]);
    return { ...redact(node), properties: Object.fromEntries(named) };
  });
}
