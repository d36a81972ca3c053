// Files that came together, in a zip or picked at once. Their code is read as whole projects, and the rest one by one.
import { baseNameOf, folderOf, foldersAbove } from '../../schema/paths.ts';
import { groupByName } from '../../source/parameters/reading.ts';
import { contentOfBytes } from '../../text/file-content.ts';
import { pathProblem } from '../../tool/check-files.ts';
import { languageOfFile } from '../../tool/files.ts';
import { importsFramework } from '../../tool/frameworks.ts';
import { MAX_TOOLS_IN_FILE } from '../../tool/limits.ts';
import type { FileContent } from '../../tool/types.ts';
import { NOT_FOR_TOOLS } from '../code/project.ts';
import { readCode } from '../code/read.ts';
import type { ReadResult, ReadServices } from '../types.ts';
import { servicesAmong } from './beside.ts';
import type { FilePart } from './join.ts';
import { holdsNoTool } from './refusals.ts';

export type ReadFile = (file: File, services: ReadServices) => Promise<ReadResult>;

const MANIFESTS = /(^|\/)(package\.json|pyproject\.toml|requirements\.txt)$/;

/** Gives a part for each file that has a tool or a problem, and the paths of the files that no tool has a use for. */
export async function readFolder(
  files: File[],
  services: ReadServices,
  read: ReadFile,
  mayHoldTools: (path: string) => boolean,
): Promise<{ parts: FilePart[]; skipped: string[] }> {
  const paths = new Set(files.map(({ name }) => name));
  // TypingMind's plugin takes the code beside it.
  const isCode = (path: string): boolean =>
    !!languageOfFile(path) &&
    !(baseNameOf(path) === 'implementation.js' && paths.has(path.replace(/[^/]*$/, 'plugin.json')));

  const parts: FilePart[] = [];
  const servicesFor = servicesAmong(files, services);
  let count = 0;
  for (const file of files.filter(
    ({ name }) => !languageOfFile(name) && mayHoldTools(name) && !MANIFESTS.test(name),
  )) {
    services.signal?.throwIfAborted();
    const result = await read(file, servicesFor(file));
    if (!holdsNoTool(result)) parts.push({ ...result, place: file.name });
    if ((count += result.tools.length) > MAX_TOOLS_IN_FILE) break;
  }

  const used = new Set([...paths].filter((path) => languageOfFile(path) && !isCode(path)));
  const withTools = new Set(parts.flatMap(({ tools, place }) => (tools.length > 0 ? place : [])));
  const others = files.some(({ name }) => isCode(name))
    ? files.filter(({ name }) => !withTools.has(name))
    : [];
  const entries = await Promise.all(
    others.map(
      async (file) =>
        [file.name, contentOfBytes(file.name, new Uint8Array(await file.arrayBuffer()))] as const,
    ),
  );
  const rootOf = rootFinder(entries);
  for (const [root, placed] of groupByName(entries.map((entry) => ({ name: rootOf(entry), entry })))) {
    const own = placed.map(({ entry }) => entry);
    const project = own
      .map(([path, content]) => [path.slice(root.length), content] as const)
      .filter(([path]) => !pathProblem(path));
    const modules = project
      .map(([path]) => path)
      .filter((path) => isCode(root + path) && mayHoldTools(root + path));
    for (const part of modules.length > 0
      ? await readCode(Object.fromEntries(project), modules, services)
      : []) {
      parts.push({ ...part, place: root + part.place });
      for (const path of part.tools.flatMap((tool) => Object.keys(tool.files ?? {}))) used.add(root + path);
    }
    for (const [path, content] of own.filter(([path]) => isCode(path) && mayHoldTools(path))) {
      const problem =
        typeof content === 'string' ? pathProblem(path.slice(root.length)) : 'It is not UTF-8 text.';
      if (problem) parts.push({ tools: [], problems: [problem], place: path });
    }
  }

  for (const [place, text] of entries) {
    if (
      /\.[jt]sx$/.test(place) &&
      typeof text === 'string' &&
      /\btool\(/.test(text) &&
      importsFramework(text, false)
    )
      parts.push({
        tools: [],
        problems: ['Files with JSX are not read. Move its tools to a .ts or .js file.'],
        place,
      });
  }

  // A tool's data need not be valid as a file of tools.
  const kept = parts.filter(({ tools, place }) => tools.length > 0 || isCode(place) || !used.has(place));
  const told = new Set(kept.map(({ place }) => place));
  return { parts: kept, skipped: [...paths].filter((path) => !told.has(path) && !used.has(path)) };
}

/** A project starts at its manifest. A folder that is zipped whole has its name before every path. */
function rootFinder(
  entries: (readonly [string, FileContent])[],
): (entry: readonly [string, FileContent]) => string {
  const paths = entries.map(([path]) => path);
  const roots = new Set(
    paths.filter((path) => MANIFESTS.test(path) && !NOT_FOR_TOOLS.test(`${folderOf(path)}/x`)).map(folderOf),
  );
  const [top = ''] = foldersAbove(paths[0] ?? '');
  const isPackage =
    top === 'src' ||
    paths.includes(`${top}/__init__.py`) ||
    entries.some(
      ([, text]) =>
        typeof text === 'string' &&
        [`from ${top}.`, `from ${top} `, `import ${top}.`].some((each) => text.includes(each)),
    );
  const outermost = top && !isPackage && paths.every((path) => path.startsWith(`${top}/`)) ? `${top}/` : '';
  return ([path]) => {
    const root = foldersAbove(path).findLast(
      (folder) => roots.has(folder) && !paths.includes(`${folder}/__init__.py`),
    );
    return root === undefined ? outermost : `${root}/`;
  };
}
