import { isObject, without } from '../schema/json.ts';
import { mapSchema } from '../schema/subschemas.ts';
import type { Schema } from '../schema/types.ts';
import { fileEntryOf } from './entry.ts';
import { codeOf } from './files.ts';
import { usesFramework } from './frameworks.ts';
import type { Tool } from './types.ts';

/** A line with which a Python source has its annotations, and not its schema, check the arguments. */
const ANNOTATIONS_DIRECTIVE = '# toolwright: check arguments by annotations';

export function usesZod(tool: Pick<Tool, 'source' | 'files'>): boolean {
  return /['"`](zod(\/v[34])?|@kikoyu\/core)['"`]/.test(codeOf(tool));
}

/** Whether the code's own types may take the place of the input schema. Only running the code shows if they do. */
export function mayCheckItsArguments(tool: Tool): boolean {
  const { language, source = '' } = tool;
  if (fileEntryOf(tool)) return usesFramework(tool);
  if (language === 'javascript' || language === 'typescript') return usesZod(tool);
  return language === 'python' && source.includes(ANNOTATIONS_DIRECTIVE) && !hasRulesByHand(tool);
}

/** A limit or a default that a person put in the schema is unknown to the code, so the schema must apply it. */
function hasRulesByHand({ inputSchema, parsed }: Tool): boolean {
  return parsed?.inputSchema !== undefined && rulesOf(inputSchema) !== rulesOf(parsed.inputSchema);
}

/** The same text for schemas that differ only in their notes and their order. */
function rulesOf(schema: Schema): string {
  const rules = mapSchema(schema, (part) => {
    const { required } = part;
    const rest = without(part, 'description', 'title', 'examples', 'required');
    return Array.isArray(required) && required.length > 0 ? { ...rest, required: required.toSorted() } : rest;
  });
  return JSON.stringify(rules, (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
