import { checkTool, newerVersionProblem } from '../tool/check.ts';
import { toolFileName, toolFileText } from '../tool/file.ts';
import { isObject } from '../tool/json.ts';
import { MAX_TOOLS_IN_FILE } from '../tool/limits.ts';
import type { Json, JsonObject } from '../tool/types.ts';
import type { Format, JsonFile, ReadResult } from './types.ts';

/** Each located problem costs a pass over the text, and nobody reads more than this many. */
const MAX_TOOLS_EXPLAINED = 50;

export const toolwright: Format = {
  read({ value, lineOf }) {
    if (Array.isArray(value) && isToolLike(value[0])) return readTools(value, (index) => [index], lineOf);
    if (!isToolLike(value)) return undefined;
    if ('backup' in value && !('name' in value))
      return { tools: [], problems: ['This is a backup. Restore it on the Data screen.'] };
    if ('tools' in value && !('inputSchema' in value)) return readCollection(value, lineOf);
    return readTools([value], () => [], lineOf);
  },

  write: (tools) => new File([toolFileText(tools)], toolFileName(tools), { type: 'application/json' }),
};

function isToolLike(value: Json | undefined): value is JsonObject {
  return isObject(value) && 'formatVersion' in value;
}

function readCollection(collection: JsonObject, lineOf: JsonFile['lineOf']): ReadResult {
  const { formatVersion = null, tools, ...others } = collection;
  const refuse = (problem: string): ReadResult => ({ tools: [], problems: [problem] });

  if (formatVersion !== 1) {
    const problem = newerVersionProblem(formatVersion) ?? '"formatVersion" must be 1.';
    return refuse(`Line ${lineOf(['formatVersion'])}: ${problem}`);
  }
  if (!Array.isArray(tools)) return refuse(`Line ${lineOf(['tools'])}: "tools" must be a list.`);
  if (tools.length === 0) return refuse('The list of tools is empty.');

  const versioned = tools.map((tool) => (isObject(tool) ? { formatVersion, ...tool } : tool));
  const result = readTools(versioned, (index) => ['tools', index], lineOf);
  const strays = Object.keys(others).filter((key) => key !== '$schema');
  if (strays.length > 0) result.problems.push(`Left out, as part of no tool: "${strays.join('", "')}".`);
  return result;
}

function readTools(
  values: Json[],
  pathOf: (index: number) => (string | number)[],
  lineOf: JsonFile['lineOf'],
): ReadResult {
  if (values.length > MAX_TOOLS_IN_FILE) {
    const [count, limit] = [values.length, MAX_TOOLS_IN_FILE].map((number) => number.toLocaleString('en-US'));
    return { tools: [], problems: [`The file holds ${count} tools; the limit is ${limit}.`] };
  }
  const result: ReadResult = { tools: [], problems: [] };
  let refused = 0;
  for (const [index, value] of values.entries()) {
    const checked = checkTool(value);
    if (checked.ok) result.tools.push(checked.value);
    else if (++refused <= MAX_TOOLS_EXPLAINED) {
      const which = values.length > 1 ? ` (${toolLabel(value, index)})` : '';
      for (const { path, message } of checked.error.slice(0, 10)) {
        result.problems.push(`Line ${lineOf([...pathOf(index), ...path])}${which}: ${message}`);
      }
    }
  }
  if (refused > MAX_TOOLS_EXPLAINED)
    result.problems.push(`${refused - MAX_TOOLS_EXPLAINED} more tools have problems.`);
  return result;
}

function toolLabel(value: Json, index: number): string {
  return isObject(value) && typeof value.name === 'string' && value.name
    ? value.name.slice(0, 60)
    : `tool ${index + 1}`;
}
