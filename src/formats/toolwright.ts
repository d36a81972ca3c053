import { isObject } from '../schema/json.ts';
import type { Json, JsonObject } from '../schema/types.ts';
import { checkTool, newerVersionProblem } from '../tool/check.ts';
import { toolFileName, toolFileText } from '../tool/file.ts';
import { readEach } from './reading/read-each.ts';
import { refusal } from './reading/refusals.ts';
import type { JsonFile, ReadResult } from './types.ts';
import type { WritableFormat } from './writable.ts';

export const toolwright: WritableFormat = {
  label: 'Tool file',
  group: 'Toolwright',
  summary: 'The whole tool with its code and tests, to keep in a repository or to import again.',

  read({ value, lineOf }) {
    if (Array.isArray(value) && isToolLike(value[0])) return readTools(value, (index) => [index], lineOf);
    if (!isToolLike(value)) return undefined;
    if ('backup' in value && !('name' in value))
      return refusal('This is a backup. Restore it on the Settings screen.');
    if ('tools' in value && !('inputSchema' in value)) return readCollection(value, lineOf);
    return readTools([value], () => [], lineOf);
  },

  write: (tools) => ({
    file: new File([toolFileText(tools)], toolFileName(tools), { type: 'application/json' }),
  }),
};

function isToolLike(value: Json | undefined): value is JsonObject {
  return isObject(value) && 'formatVersion' in value;
}

function readCollection(collection: JsonObject, lineOf: JsonFile['lineOf']): ReadResult {
  const { formatVersion = null, tools, ...others } = collection;
  if (formatVersion !== 1) {
    const problem = newerVersionProblem(formatVersion) ?? '"formatVersion" must be 1.';
    return refusal(`Line ${lineOf(['formatVersion'])}: ${problem}`);
  }
  if (!Array.isArray(tools)) return refusal(`Line ${lineOf(['tools'])}: "tools" must be a list.`);
  if (tools.length === 0) return refusal('The list of tools is empty.');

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
  return readEach(
    values.map((value, index) => ({ value, path: pathOf(index) })),
    lineOf,
    checkTool,
  );
}
