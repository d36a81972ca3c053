import { strToU8, zipSync } from 'fflate';
import { formatJson } from '../../schema/json.ts';
import { foldersAbove } from '../../schema/paths.ts';
import { FileSet } from '../../source/files/file-set.ts';
import { clashAmong, pathKey } from '../../tool/check-files.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { toolFileText } from '../../tool/file.ts';
import { bytesOfFile } from '../../tool/files.ts';
import { freeName } from '../../tool/name.ts';
import type { Files, Tool } from '../../tool/types.ts';
import { shareFiles } from '../shared-files.ts';
import type { WriteOptions, Written } from '../writable.ts';
import { MANIFEST, SOURCE_ENDINGS, TOOL_ENDING, TSCONFIG, fileStemOf, isDocument, stemOf } from './layout.ts';
import { typeFiles } from './type-files.ts';

/** The same tools give the same bytes. */
const FILE_TIME = new Date(2000, 0, 1);

export function writeProject(given: Tool[], { project = {} }: WriteOptions = {}): Written {
  const { tools, files } = shareFiles(given, project.files);
  const clash = clashAmong(Object.keys(files));
  if (clash) throw new Error(clash);
  const { name = 'Toolwright project', documents = {} } = project;
  const texts = new Map([[MANIFEST, manifestText(name)], ...Object.entries(documents)]);
  const taken = new Set(Object.keys(files).flatMap((path) => [...foldersAbove(path), path].map(pathKey)));
  for (const path of importedPaths(tools, files)) taken.add(pathKey(path));
  for (const [path, text] of typeFiles(tools, files, taken.has(TSCONFIG))) {
    if (!taken.has(path)) texts.set(path, text);
    taken.add(path);
  }

  for (const tool of tools) {
    const stem = freeName(stemOf(tool.name), (other) => taken.has(pathKey(other + TOOL_ENDING)));
    taken.add(pathKey(stem + TOOL_ENDING));
    const { source = '', ...definition } = tool;
    const path = placeForSource(tool, stem, (other) => taken.has(pathKey(other)));
    texts.set(stem + TOOL_ENDING, toolFileText([path ? definition : tool]));
    if (path) texts.set(path, source);
  }

  const entries = [
    ...Array.from(texts, ([path, text]) => [path, strToU8(text)] as const),
    ...Object.entries(files).map(([path, content]) => [path, bytesOfFile(content)] as const),
  ];
  const zip = zipSync(Object.fromEntries(entries), { mtime: FILE_TIME });
  return {
    file: new File([zip], `${fileStemOf(project.name)}.zip`, { type: 'application/zip' }),
    preview: entries.map(([path]) => path).join('\n'),
  };
}

export function manifestText(name: string): string {
  return `${formatJson({ formatVersion: 1, name })}\n`;
}

/** Nothing if the source stays in the tool file, as it does where a file of the project or an import has that name. */
export function placeForSource(
  tool: Tool,
  stem: string,
  isTaken: (path: string) => boolean,
): string | undefined {
  const path = sourcePathOf(tool, stem);
  const hasSource = tool.source !== undefined && tool.language && !fileEntryOf({ entry: tool.entry });
  return hasSource && !isTaken(path) && !isDocument(path) ? path : undefined;
}

/** What the tools would use if each source stood apart, as `import calendar` would find that of a tool named calendar. */
export function importedPaths(tools: Tool[], files: Files): string[] {
  const withSources = new FileSet({
    ...Object.fromEntries(tools.map((tool) => [sourcePathOf(tool, tool.name), ''])),
    ...files,
  });
  return tools.flatMap((tool) => withSources.usedBy(tool));
}

function sourcePathOf({ language }: Tool, stem: string): string {
  return stem + (language ? SOURCE_ENDINGS[language] : '');
}
