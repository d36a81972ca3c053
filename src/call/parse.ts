import { sameJson } from '../schema/json.ts';
import type { Result } from '../schema/types.ts';
import { changesBetween, type Change } from '../source/parameters/changes.ts';
import type { Choices, Conflict } from '../source/parameters/conflicts.ts';
import { usesZod } from '../tool/argument-checker.ts';
import { definitionFor, fieldsFrom, withoutDeleted } from '../tool/definition.ts';
import { fileEntryOf } from '../tool/entry.ts';
import { usesFramework } from '../tool/frameworks.ts';
import type { Definition } from '../tool/program.ts';
import type { RunError, Tool } from '../tool/types.ts';
import { analyzeTool } from './compiler.ts';
import { readDefinitions } from './definitions.ts';
import { followedFields } from './follow-code.ts';
import { fieldsOfFrameworkTool } from './follow-framework.ts';
import { askPerson, type MayDownload } from './packages/consent.ts';

export interface Parsed {
  /** What to lay over the tool. A field that is `undefined` is to be removed. */
  fields: Partial<Tool>;
  changes: Change[];
  conflicts: Conflict[];
}

/** The Parse button: a tool's parameters from its code. */
export async function parseTool(
  tool: Tool,
  choices?: Choices,
  mayDownload = askPerson,
): Promise<Result<Parsed, RunError>> {
  const defined = await (fileEntryOf(tool)
    ? fieldsOfFrameworkTool(tool, undefined, mayDownload)
    : fieldsOfToolObject(tool, mayDownload));
  if (!defined.ok) return defined;
  if (defined.value) {
    const fields = defined.value;
    const changes = changesBetween(tool, { ...tool, ...fields });
    return { ok: true, value: { fields, changes, conflicts: [] } };
  }
  const analysis = await analyzeTool(tool, choices);
  if (!analysis.ok) return analysis;
  const { inputSchema, outputSchema, description, parsed, changes, conflicts, problem } = analysis.value;
  if (problem) return { ok: false, error: { kind: 'unavailable', message: problem } };
  const fields = { inputSchema, outputSchema, parsed, ...(description && { description }) };
  return { ok: true, value: { fields, changes, conflicts } };
}

async function fieldsOfToolObject(
  tool: Tool,
  mayDownload: MayDownload,
): Promise<Result<Partial<Tool> | undefined, RunError>> {
  const definitions = await readDefinitions(tool, mayDownload);
  if (!definitions.ok) return definitions;
  const definition = definitionFor(tool, definitions.value);
  return { ok: true, value: definition && renewedFields(tool, definition) };
}

/** What to lay over a tool that points into a file. `earlierCode` is that file before the edit. */
export async function fieldsOfFileEntry(
  tool: Tool,
  earlierCode?: string,
): Promise<Result<Partial<Tool>, RunError>> {
  const defined = await fieldsOfFrameworkTool(tool, earlierCode);
  if (!defined.ok) return defined;
  return {
    ok: true,
    value: defined.value ?? (tool.parsed && !usesFramework(tool) ? await followedFields(tool) : {}),
  };
}

/** What to lay over a tool whose code was edited. The earlier code shows which parts of the tool came from it. */
export async function fieldsAfterEdit(
  tool: Tool,
  earlierSource: string,
): Promise<Result<Partial<Tool>, RunError>> {
  const isRecorded = sameJson(tool.parsed?.inputSchema, tool.inputSchema);
  const before = isRecorded ? undefined : await fieldsBeforeRun({ ...tool, source: earlierSource }, true);
  const learnt = before?.ok ? before.value : {};
  const known = { ...tool, ...learnt };

  const definitions = await readDefinitions(known);
  if (!definitions.ok) return definitions;
  const definition = definitionFor(tool, definitions.value) ?? definitions.value[0];
  const fields = definition ? renewedFields(known, definition) : await followedFields(known);
  return { ok: true, value: { ...learnt, ...fields } };
}

/** What to lay over a tool whose code was not edited here. A name that the person typed holds. */
export async function fieldsBeforeRun(
  tool: Tool,
  startsRecord = false,
): Promise<Result<Partial<Tool>, RunError>> {
  const definitions = await readDefinitions(tool);
  if (!definitions.ok) return definitions;
  const definition = definitionFor(tool, definitions.value);
  const keepsRecord = startsRecord || tool.parsed !== undefined;
  if (!definition) return { ok: true, value: keepsRecord ? await followedFields(tool) : {} };
  const fields = { ...withoutDeleted(tool, definition), ...fieldsFrom({ ...definition, name: undefined }) };
  return { ok: true, value: keepsRecord ? fields : { ...fields, parsed: undefined } };
}

function renewedFields(tool: Tool, definition: Definition): Partial<Tool> {
  // The inputs of a Zod tool cannot be edited, so they are the code's with or without a record.
  const isZod = usesZod(tool);
  const recorded = isZod ? { ...tool, parsed: { ...tool.parsed, inputSchema: tool.inputSchema } } : tool;
  return { ...withoutDeleted(recorded, definition), ...fieldsFrom(definition) };
}
