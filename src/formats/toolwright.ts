import { asObject, asText, isObject } from '../schema/json.ts';
import type { Json, JsonObject } from '../schema/types.ts';
import { FileSet } from '../source/files/file-set.ts';
import { checkFiles } from '../tool/check-files.ts';
import { checkTool, newerVersionProblem } from '../tool/check.ts';
import { toolFileName, toolFileText } from '../tool/file.ts';
import type { Tool } from '../tool/types.ts';
import { fileStemOf, isDocument } from './project/layout.ts';
import { readEach } from './reading/read-each.ts';
import { refusal } from './reading/refusals.ts';
import { shareFiles, withSharedFiles } from './shared-files.ts';
import type { JsonFile, ProjectParts, ReadResult } from './types.ts';
import type { WritableFormat } from './writable.ts';

export const toolwright: WritableFormat = {
  label: 'Tool file',
  group: 'Toolwright',
  summary: 'The whole tool with its code and tests, to keep in a repository or to import again.',
  holdsProject: true,

  read({ value, lineOf }) {
    if (Array.isArray(value) && isToolLike(value[0])) return readTools(value, (index) => [index], lineOf);
    if (!isToolLike(value)) return undefined;
    if ('backup' in value && !('name' in value))
      return refusal('This is a backup. Restore it on the Settings screen.');
    if ('tools' in value && !('inputSchema' in value)) return readCollection(value, lineOf);
    return readTools([value], () => [], lineOf);
  },

  write(tools, { project } = {}) {
    const name = project?.name === undefined ? toolFileName(tools) : `${fileStemOf(project.name)}.tools.json`;
    return { file: new File([collectionText(tools, project)], name, { type: 'application/json' }) };
  },
};

function collectionText(given: Tool[], project?: ProjectParts): string {
  if (given.length === 1 && !project) return toolFileText(given);
  const { tools, files } = shareFiles(given, project?.files);
  return toolFileText(tools, { ...project, files });
}

function isToolLike(value: Json | undefined): value is JsonObject {
  return isObject(value) && 'formatVersion' in value;
}

export function readCollection(collection: JsonObject, lineOf: JsonFile['lineOf']): ReadResult {
  const { formatVersion = null, name, tools, files: written = {}, documents = {}, ...others } = collection;
  if (formatVersion !== 1) {
    const problem = newerVersionProblem(formatVersion) ?? '"formatVersion" must be 1.';
    return refusal(`Line ${lineOf(['formatVersion'])}: ${problem}`);
  }
  if (!Array.isArray(tools)) return refusal(`Line ${lineOf(['tools'])}: "tools" must be a list.`);
  if (tools.length === 0) return refusal('The list of tools is empty.');

  const files = checkFiles(written);
  if (!files.ok) return refusal(`Line ${lineOf(['files'])}: ${files.error}`);

  const set = new FileSet(files.value);
  const versioned = tools.map((tool) =>
    isObject(tool) ? withSharedFiles({ formatVersion, ...tool }, set) : tool,
  );
  const result = readTools(versioned, (index) => ['tools', index], lineOf);
  const named = Object.entries(asObject(documents));
  const texts = named.flatMap(([path, lines]) =>
    isDocument(path) ? [[path, [lines].flat().map(asText).join('\n')] as const] : [],
  );
  if (typeof name === 'string' || texts.length + Object.keys(files.value).length > 0)
    result.project = {
      name: asText(name) || undefined,
      files: files.value,
      documents: Object.fromEntries(texts),
    };
  const strays = [
    ...Object.keys(others),
    ...named.map(([path]) => path).filter((path) => !isDocument(path)),
  ].filter((key) => key !== '$schema');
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
