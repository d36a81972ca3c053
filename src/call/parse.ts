import type { Analysis } from '../source/parameters/analyze.ts';
import { changesBetween } from '../source/parameters/changes.ts';
import { definitionFor, fieldsFrom } from '../tool/definition.ts';
import type { Attempt, Tool } from '../tool/types.ts';
import { analyzeTool } from './compiler.ts';
import { readDefinitions } from './definitions.ts';

export interface Parsed {
  /** What to lay over the tool. */
  fields: Partial<Tool>;
  changes: Analysis['changes'];
}

/** The Parse button: a tool's parameters from its code. */
export async function parseTool(tool: Tool): Promise<Attempt<Parsed>> {
  const definitions = await readDefinitions(tool);
  if (!definitions.ok) return definitions;
  const definition = definitionFor(tool, definitions.value);
  if (definition) {
    const fields = fieldsFrom(definition);
    return {
      ok: true,
      value: { fields, changes: changesBetween(tool.inputSchema, fields.inputSchema ?? tool.inputSchema) },
    };
  }
  const analysis = await analyzeTool(tool);
  if (!analysis.ok) return analysis;
  const { inputSchema, description, changes } = analysis.value;
  return { ok: true, value: { fields: { inputSchema, ...(description && { description }) }, changes } };
}
