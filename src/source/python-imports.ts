// Finds imports in one pass over the text, so that it can run on the page before each new tool's first run.
import { foldersAbove, pathBeside, pathIn } from '../schema/paths.ts';

const STRING_OR_COMMENT =
  /#.*|"""(?:\\[^]|[^\\])*?(?:"""|$)|'''(?:\\[^]|[^\\])*?(?:'''|$)|"(?:\\[^]|[^\\"\n])*"?|'(?:\\[^]|[^\\'\n])*'?/g;
const DOTTED_NAME = /^[A-Za-z_]\w*(?:\.\w+)*/;
const FROM_IMPORT = /^from\s*([\w.]+?)\s*\bimport\b(.*)/;
/** The body of such a statement never runs in a tool. */
const DEAD_BRANCH = /^if\s+(?:(?:\w+\.)?TYPE_CHECKING|__name__\s*==\s*MAIN)\s*:/;

interface Import {
  /** A relative one starts with dots. */
  module: string;
  /** What `from` takes of it. */
  names: string[];
}

/** The modules that Python source imports by statement, at any depth, in full and in order. None is relative. */
export function pythonImports(source: string): string[] {
  const modules = importsIn(source).map(({ module }) => module);
  return [...new Set(modules)].filter((module) => !module.startsWith('.'));
}

/**
 * Each path at which a project could have a module that the source imports. `from` is the path of the source, and
 * `roots` are the folders that may be on Python's path.
 */
export function pythonModulePaths(source: string, from: string, roots = ['']): string[] {
  const byName = Array.from(source.matchAll(/\bimport_module\(\s*["']([\w.]+)/g), ([, module = '']) => ({
    module,
    names: [],
  }));
  return [...importsIn(source), ...byName].flatMap(({ module, names }) => {
    const own = pathOfModule(module, from);
    const folders = module.startsWith('.') ? [own] : roots.map((root) => pathIn(root, own));
    const paths = folders.flatMap((folder) => [
      ...foldersAbove(folder).filter((above) => above.length >= folder.length - own.length),
      folder,
      ...names.map((name) => pathIn(folder, name)),
    ]);
    return paths.flatMap((path) => [`${path}.py`, `${path}/__init__.py`]);
  });
}

/** Without an ending. */
export function pathOfModule(module: string, from: string): string {
  const dots = module.search(/[^.]|$/);
  const path = module.slice(dots).replaceAll('.', '/');
  return dots > 0 ? pathBeside(from, '../'.repeat(dots - 1) + path) : path;
}

function importsIn(source: string): Import[] {
  const code = source
    .replace(/\r\n?/g, '\n')
    .replace(STRING_OR_COMMENT, (text) => (/^["']__main__/.test(text) ? 'MAIN' : ' '))
    .replaceAll('\\\n', ' ')
    .replace(/\bimport\s*\(([\w\s,]*)\)/g, (_, names: string) => `import ${names.replaceAll('\n', ' ')}`);
  const imports: Import[] = [];
  let deadIndent: number | undefined;
  for (const line of code.split('\n')) {
    const indent = line.search(/\S/);
    if (indent < 0 || (deadIndent !== undefined && indent > deadIndent)) continue;
    deadIndent = DEAD_BRANCH.test(line.trim()) ? indent : undefined;
    if (deadIndent !== undefined) continue;
    for (const found of line.split(/[;:]/).flatMap(importedBy)) imports.push(found);
  }
  return imports;
}

function importedBy(text: string): Import[] {
  const statement = text.trim();
  const namesIn = (list: string): string[] =>
    list.split(',').flatMap((part) => DOTTED_NAME.exec(part.trim())?.[0] ?? []);
  if (/^import\s/.test(statement))
    return namesIn(statement.slice('import'.length)).map((module) => ({ module, names: [] }));
  const [, module, list = ''] = FROM_IMPORT.exec(statement) ?? [];
  return module === undefined ? [] : [{ module, names: namesIn(list) }];
}
