import { AROUND_TOOLS, TOOL_FRAMEWORKS } from '../schema/framework-modules.ts';
import { baseNameOf, pathIn } from '../schema/paths.ts';
import { usesFramework } from '../tool/frameworks.ts';
import { entryPointOf } from './entry-point.ts';
import { pythonImports, pythonModulePaths } from './python-imports.ts';
import { codeOf, modulesAmong } from '../tool/files.ts';
import type { Files, Tool } from '../tool/types.ts';
import { STANDARD_MODULES } from './python-standard-modules.ts';

/** The runtime's own modules, and a host application that its tools import but that cannot run here. */
const NEVER_FETCHED = new Set(['js', 'pyodide', 'pyodide_js', 'tool', 'open_webui']);

/** What a module needs without saying so: always, or if the source has a `sign` of the feature that needs it. */
const COMPANIONS: { of: string; module: string; sign?: RegExp }[] = [
  // Emscripten has no time zone data of its own.
  { of: 'zoneinfo', module: 'tzdata' },
  { of: 'pandas', module: 'tzdata' },
  { of: 'pydantic', module: 'email_validator', sign: /\b(EmailStr|NameEmail)\b/ },
  // Its constraints do nothing by themselves.
  { of: 'annotated_types', module: 'pydantic' },
  { of: 'bs4', module: 'lxml', sign: /["'](lxml|lxml-xml|xml)["']/ },
];

interface FileImports {
  imports: string[];
  own: Set<string>;
  /** The names that modules have once their folder is on `sys.path`. */
  nested: Set<string>;
}

const NO_FILES: Files = {};
const importsByFiles = new WeakMap<Files, FileImports>();

export function topOf(module: string): string {
  return module.split('.')[0] ?? '';
}

/** It is fetched for another's sake, so its name is no slip of the finger. */
export function isCompanion(module: string): boolean {
  return ['tzdata', 'email_validator', 'pydantic'].includes(module);
}

/** The modules that the code imports, or needs beside them, and that must come from a package. */
export function modulesToFetch(tool: Tool): string[] {
  const { source = '', files } = tool;
  const roots = entryPointOf(tool)?.roots;
  const isStoodIn = (module: string): boolean =>
    roots !== undefined &&
    (TOOL_FRAMEWORKS.python.test(module) ||
      AROUND_TOOLS.python.test(module) ||
      /^(aiohttp|google$)/.test(module));
  const isUnderRoot = (top: string): boolean =>
    !!roots?.some((root) => {
      const path = pathIn(root, top);
      return modulesAmong(files, 'python').some(
        ([each]) => each === `${path}.py` || each.startsWith(`${path}/`),
      );
    });
  const { imports, own, nested } = importsOfFiles(files);
  const imported = [...(source.includes('import') ? pythonImports(source) : []), ...imports];
  // A folder with no __init__.py is the project's only if code imports a module from it.
  const paths = files && source.includes('import') ? pythonModulePaths(source, '') : [];
  const named = new Set(paths.filter((path) => Object.hasOwn(files ?? {}, path)).map(topOfPath));
  const tops = imported.map(topOf);
  const companions = COMPANIONS.filter(
    ({ of, sign }) => tops.includes(of) && (sign?.test(codeOf(tool)) ?? true),
  );
  // The stand-ins have pydantic check the arguments, and httpx make the requests of aiohttp.
  const ofStandIns = [usesFramework(tool) && 'pydantic', roots && tops.includes('aiohttp') && 'httpx'];
  const needed = [
    ...companions.map(({ module }) => module),
    ...ofStandIns.filter((each) => typeof each === 'string'),
  ];
  return [...new Set([...imported, ...needed])].filter((module) => {
    const top = topOf(module);
    const isOwn = own.has(top) || named.has(top) || (nested.has(top) && codeOf(tool).includes('sys.path'));
    const isOfPython = top.startsWith('_') || STANDARD_MODULES.has(top) || NEVER_FETCHED.has(top);
    return !isOfPython && !isOwn && !isStoodIn(module) && !isUnderRoot(top);
  });
}

function topOfPath(path: string): string {
  return path.replace(/\/.*|\.py$/, '');
}

/** What the project's modules import, and the top-level names that they have themselves. */
function importsOfFiles(files: Files = NO_FILES): FileImports {
  let found = importsByFiles.get(files);
  if (!found) {
    const modules = modulesAmong(files, 'python');
    const names = modules.map(([path]) => path.replace(/(\/__init__)?\.py$/, ''));
    found = {
      imports: [...new Set(modules.flatMap(([, text]) => pythonImports(text)))],
      own: new Set([
        ...modules
          .flatMap(([path, text]) => pythonModulePaths(text, path))
          .filter((path) => Object.hasOwn(files, path))
          .map(topOfPath),
        ...names.filter((name) => !name.includes('/')),
      ]),
      nested: new Set(names.map(baseNameOf)),
    };
    importsByFiles.set(files, found);
  }
  return found;
}
