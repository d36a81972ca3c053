import { strToU8, zipSync } from 'fflate';
import { formatJson } from '../../schema/json.ts';
import { foldersAbove } from '../../schema/paths.ts';
import { FileSet } from '../../source/files/file-set.ts';
import { DEVICE_NAME, clashAmong, pathKey } from '../../tool/check-files.ts';
import { toolFileText } from '../../tool/file.ts';
import { bytesOfFile } from '../../tool/files.ts';
import { freeName } from '../../tool/name.ts';
import type { Tool } from '../../tool/types.ts';
import { shareFiles } from '../shared-files.ts';
import type { WriteOptions, Written } from '../writable.ts';
import { MANIFEST, SOURCE_ENDINGS, TOOL_ENDING, fileStemOf, isDocument } from './layout.ts';

/** The same tools give the same bytes. */
const FILE_TIME = new Date(2000, 0, 1);

export function writeProject(given: Tool[], { project = {} }: WriteOptions = {}): Written {
  const { tools, files } = shareFiles(given, project.files);
  const clash = clashAmong(Object.keys(files));
  if (clash) throw new Error(clash);
  const { name = 'Toolwright project', documents = {} } = project;
  const texts = new Map([
    [MANIFEST, `${formatJson({ formatVersion: 1, name })}\n`],
    ...Object.entries(documents),
  ]);
  const taken = new Set(Object.keys(files).flatMap((path) => [...foldersAbove(path), path].map(pathKey)));
  // As `import calendar` would find the source of a tool named calendar.
  const withSources = new FileSet({
    ...Object.fromEntries(tools.map((tool) => [sourcePathOf(tool, tool.name), ''])),
    ...files,
  });
  for (const path of tools.flatMap((tool) => withSources.usedBy(tool))) taken.add(pathKey(path));

  for (const tool of tools) {
    const stem = freeName(tool.name.replace(DEVICE_NAME, '_$&'), (other) =>
      taken.has(pathKey(other + TOOL_ENDING)),
    );
    taken.add(pathKey(stem + TOOL_ENDING));
    const { source, ...definition } = tool;
    const path = sourcePathOf(tool, stem);
    // Where a file of the project or an import has that name, the source stays in the tool file.
    const standsApart =
      source !== undefined && tool.language && !taken.has(pathKey(path)) && !isDocument(path);
    texts.set(stem + TOOL_ENDING, toolFileText([standsApart ? definition : tool]));
    if (standsApart) texts.set(path, source);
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

function sourcePathOf({ language }: Tool, stem: string): string {
  return stem + (language ? SOURCE_ENDINGS[language] : '');
}
