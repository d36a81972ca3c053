// What an engine must know to start the program of a tool that points into a file.
import { AROUND_TOOLS } from '../schema/framework-modules.ts';
import { baseNameOf, folderOf, foldersAbove } from '../schema/paths.ts';
import { fileEntryOf, startupOf } from '../tool/entry.ts';
import { codeOf, modulesAmong } from '../tool/files.ts';
import { startsServerOrAgent, usesFramework } from '../tool/frameworks.ts';
import type { EntryPoint } from '../tool/program.ts';
import type { Files, Tool } from '../tool/types.ts';
import { pythonImports } from './python-imports.ts';

const known = new WeakMap<Files, Map<string, EntryPoint>>();

export function entryPointOf(tool: Tool): EntryPoint | undefined {
  const entry = fileEntryOf(tool);
  if (!entry) return undefined;
  const { files = {}, packages = [] } = tool;
  const ofFiles = known.get(files) ?? new Map<string, EntryPoint>();
  known.set(files, ofFiles);
  const key = JSON.stringify([tool.entry, tool.startup, packages]);
  const found = ofFiles.get(key);
  if (found) return found;

  const { path: startupPath = entry.path, name: startupFunction } = startupOf(tool);
  const isPython = tool.language === 'python';
  const imported = isPython ? modulesAmong(files, 'python').flatMap(([, text]) => pythonImports(text)) : [];
  const ofFrameworks = imported.filter(
    (module) => AROUND_TOOLS.python.test(module) || /^google\.adk/.test(module),
  );
  const point = {
    ...entry,
    startupPath,
    ...(startupFunction && { startupFunction }),
    runsMain: usesFramework(tool) && startsServerOrAgent(codeOf(tool)),
    roots: isPython ? importRoots(files, startupPath, !!startupFunction) : [],
    frameworkModules: [...new Set(ofFrameworks.map((module) => module.replace(/\..*/, '')))],
    hasZod3: packages.some(isZod3),
  };
  ofFiles.set(key, point);
  return point;
}

/** The sandbox has the last release of Zod 3, which serves for any of them. */
export function isZod3(line: string): boolean {
  return /^zod@[~^]?3\b/.test(line.trim());
}

/** The folders on Python's path when it starts this file as a script, or as a module of its package. */
function importRoots(files: Files, path: string, isCalled = false): string[] {
  const content = files[path];
  const outermost = foldersAbove(path).find((folder) => Object.hasOwn(files, `${folder}/__init__.py`));
  const text = typeof content === 'string' ? content : '';
  const packageName = baseNameOf(outermost ?? folderOf(path));
  const isModule =
    /^[ \t]*from \./m.test(text) ||
    (outermost !== undefined && (isCalled || baseNameOf(path).startsWith('__'))) ||
    pythonImports(text).some((module) => module.startsWith(`${packageName}.`));
  const above = outermost === undefined ? [] : [folderOf(outermost)];
  const hasSrc = Object.keys(files).some((each) => each.startsWith('src/'));
  // Code in a folder often imports `src.tools` too.
  const isSrcPackage = Object.hasOwn(files, 'src/__init__.py');
  const source = hasSrc && !isSrcPackage ? ['src'] : [];
  return [...new Set([...(isModule ? [] : [folderOf(path)]), ...above, ...source, ''])];
}
