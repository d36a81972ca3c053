import { asText, isObject, without } from '../../schema/json.ts';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import { checkTool, type FieldProblem } from '../../tool/check.ts';
import { nameProblem, validName } from '../../tool/name.ts';
import type { Tool } from '../../tool/types.ts';
import { readEach } from '../reading/read-each.ts';
import type { ImportNote, JsonFile, ReadResult } from '../types.ts';
import { findEntries, withoutRepeats } from './entries.ts';
import { readInputSchema } from './schema/input.ts';
import { fromOpenApiStyle } from './schema/openapi-style.ts';

const INPUT_KEYS = [
  'inputSchema',
  'input_schema',
  'parametersJsonSchema',
  'parameters_json_schema',
  'parameters',
];
const OUTPUT_KEYS = [
  'outputSchema',
  'output_schema',
  'responseJsonSchema',
  'response_json_schema',
  'response',
];
/** They say how one provider is to treat a tool in one request. */
const REQUEST_OPTIONS = ['strict', 'cache_control', 'defer_loading', 'allowed_callers', 'behavior'];

/** Whether a definition is in a provider's form. `under` is the key that holds it, or holds its list. */
export type Recognise = (definition: JsonObject, under: string | undefined) => boolean;

/**
 * A reader for files with at least one definition that it recognises. The providers differ only in their wrappers and
 * key names, so it then reads them all, even from a list that mixes providers.
 */
export function definitionReader(recognises: Recognise): (file: JsonFile) => ReadResult | undefined {
  return ({ value, lineOf }) => {
    const entries = findEntries(value);
    if (!entries.some((entry) => isObject(entry.value) && recognises(entry.value, entry.under)))
      return undefined;

    const notes: ImportNote[] = [];
    const result = readEach(withoutRepeats(entries), lineOf, (definition) => {
      const changes: string[] = [];
      const tool = toolFrom(definition, changes);
      if (tool.ok)
        notes.push(...changes.map((text) => ({ tool: tool.value.name, kind: 'change', text }) as const));
      return tool;
    });
    return { ...result, notes };
  };
}

function toolFrom(given: Json, changes: string[]): Result<Tool, FieldProblem[]> {
  if (!isObject(given)) return checkTool(given);
  // SDKs write null for a field that is not set.
  const definition = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const inputKey = INPUT_KEYS.find((key) => key in definition);
  const outputKey = OUTPUT_KEYS.find((key) => key in definition);
  const builtIn = inputKey ? undefined : builtInKind(definition);
  if (builtIn) {
    const message = `"${builtIn}" is not a function with a schema, but a feature of its provider, so it is left out.`;
    return failure([{ path: [], message }]);
  }

  const inputSchema = readInputSchema(inputKey && definition[inputKey], changes);
  if (!inputSchema.ok) return failure([{ path: inputKey ? [inputKey] : [], message: inputSchema.error }]);
  const output = outputKey && definition[outputKey];
  const options = REQUEST_OPTIONS.filter((key) => definition[key]);
  if (options.length > 0) changes.push(`Left out, as belonging to a request: "${options.join('", "')}".`);

  return checkTool({
    formatVersion: 1,
    ...without(definition, 'type', ...INPUT_KEYS, ...OUTPUT_KEYS, ...REQUEST_OPTIONS),
    name: usableName(definition.name, changes),
    inputSchema: inputSchema.value,
    ...(output && { outputSchema: isObject(output) ? fromOpenApiStyle(output) : output }),
  });
}

/** Such as `{"type": "web_search"}` or `{"googleSearch": {}}`. */
function builtInKind(definition: JsonObject): string | undefined {
  const type = asText(definition.type);
  if (type) return type === 'function' ? undefined : type.slice(0, 60);
  const [only, ...others] = Object.keys(definition);
  return only && others.length === 0 && isObject(definition[only]) ? only.slice(0, 60) : undefined;
}

function usableName(name: Json | undefined, changes: string[]): Json | undefined {
  const problem = typeof name === 'string' && name.trim() && nameProblem(name);
  if (!problem) return name;
  changes.push(`Renamed from "${name.slice(0, 200)}". ${problem}`);
  return validName(name);
}
