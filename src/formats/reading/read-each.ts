import { isObject } from '../../schema/json.ts';
import type { Result, Json } from '../../schema/types.ts';
import type { FieldProblem } from '../../tool/check.ts';
import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import type { Tool } from '../../tool/types.ts';
import type { JsonFile, ReadResult } from '../types.ts';
import { tooManyTools } from './refusals.ts';

/** Each located problem costs a pass over the text, and nobody reads more than this many. */
const MAX_TOOLS_EXPLAINED = 50;

/** A value, and where it is in its file. */
export interface FileEntry {
  value: Json;
  path: (string | number)[];
}

/** Makes a tool of each entry. One that fails gives its line and cause, and does not stop the others. */
export function readEach(
  entries: FileEntry[],
  lineOf: JsonFile['lineOf'],
  toTool: (value: Json) => Result<Tool, FieldProblem[]>,
): ReadResult {
  if (entries.length > MAX_TOOLS_IN_FILE) return tooManyTools(entries.length);

  const result: ReadResult = { tools: [], problems: [] };
  let refused = 0;
  for (const [index, entry] of entries.entries()) {
    const tool = toTool(entry.value);
    if (tool.ok) result.tools.push(tool.value);
    else if (++refused <= MAX_TOOLS_EXPLAINED) {
      const which = entries.length > 1 ? ` (${labelOf(entry.value, index)})` : '';
      for (const { path, message } of tool.error.slice(0, 10)) {
        result.problems.push(`Line ${lineOf([...entry.path, ...path])}${which}: ${message}`);
      }
    }
  }
  if (refused > MAX_TOOLS_EXPLAINED)
    result.problems.push(`${refused - MAX_TOOLS_EXPLAINED} more tools have problems.`);
  return result;
}

function labelOf(value: Json, index: number): string {
  return isObject(value) && typeof value.name === 'string' && value.name
    ? value.name.slice(0, 60)
    : `tool ${index + 1}`;
}
