// One item from the bytes of its files.
import { parseSuite } from '../../agent/evaluation/suite-file.ts';
import { PROCEDURE_ENDING, SUITE_ENDING, TOOL_ENDING, stemOf } from '../../formats/project/layout.ts';
import {
  NOT_TEXT,
  UNMERGED,
  hasConflictMarkers,
  parsed,
  sourcePathOf,
  textOf,
  type Folder,
} from '../../formats/project/read.ts';
import { asArray, asObject, asText, isObject, without } from '../../schema/json.ts';
import type { ItemKind } from '../../storage/folder-link.ts';
import { contentOfBytes } from '../../text/file-content.ts';
import { checkTool } from '../../tool/check.ts';
import { blankItem, itemOf, suiteFields, toolFields, type FolderItem, type Item } from './items.ts';

export const ENDINGS = { tool: TOOL_ENDING, suite: SUITE_ENDING, procedure: PROCEDURE_ENDING, file: '' };

export function kindOf(path: string): ItemKind {
  const kinds = ['tool', 'suite', 'procedure'] as const;
  return kinds.find((kind) => !path.includes('/') && path.endsWith(ENDINGS[kind])) ?? 'file';
}

function stemIn(path: string): string {
  return path.slice(0, path.length - ENDINGS[kindOf(path)].length);
}

export function brokenItem(path: string, problem: string, files: Folder = new Map()): FolderItem {
  return { ...blankItem(kindOf(path), stemIn(path), problem), path, files };
}

/** The source that belongs beside this tool file, if the folder has it. */
export function sourceBeside(
  path: string,
  bytes: Uint8Array,
  folder: Pick<Folder, 'has'>,
): string | undefined {
  const file = parsed(bytes, path);
  return file.ok ? sourcePathOf(path, file.value.value, folder) : undefined;
}

/** `files` holds the file at `path` and, for a tool, its source. */
export function parseItem(path: string, files: Folder): FolderItem {
  const sourcePath = [...files.keys()].find((other) => other !== path);
  const item = read(path, files, sourcePath);
  return typeof item === 'string'
    ? { ...brokenItem(path, item, files), sourcePath }
    : { ...item, path, files, sourcePath };
}

/** Gives the problem, if there is one. */
function read(path: string, files: Folder, sourcePath: string | undefined): Item | string {
  const kind = kindOf(path);
  if (kind === 'file')
    return itemOf(kind, { content: contentOfBytes(path, files.get(path) ?? new Uint8Array()) }, path);
  const text = textOf(files.get(path));
  if (text === undefined) return NOT_TEXT;
  if (kind === 'procedure') return itemOf(kind, { name: stemOf(stemIn(path)), text });
  if (text.trim() === '') return 'The file is empty.';
  if (hasConflictMarkers(text)) return UNMERGED;
  if (kind === 'tool') return readTool(path, files, sourcePath);
  const suite = parseSuite(text, path);
  return suite.ok ? itemOf(kind, suiteFields(suite.value)) : suite.error;
}

function readTool(path: string, files: Folder, sourcePath: string | undefined): Item | string {
  const file = parsed(files.get(path), path);
  if (!file.ok) return file.error;
  const { value, problems, lineOf } = file.value;
  if (problems[0]) return problems[0];
  const source = sourcePath && textOf(files.get(sourcePath));
  if (sourcePath && source === undefined) return `${sourcePath}: ${NOT_TEXT}`;
  if (!isObject(value) || (value.tools && !value.inputSchema))
    return 'In a project folder, a tool file holds one tool.';
  if (Object.keys(asObject(value.files)).length > 0)
    return 'It holds files of its own. Move them from "files" into the folder, or use Import.';

  const checked = checkTool({
    ...without(value, 'files', 'attachedFiles'),
    ...(source !== undefined && { source }),
  });
  if (!checked.ok)
    return checked.error.map((error) => `Line ${lineOf(error.path)}: ${error.message}`).join('\n');
  return itemOf(
    'tool',
    toolFields({ tool: checked.value, attachedFiles: asArray(value.attachedFiles).map(asText) }),
  );
}
