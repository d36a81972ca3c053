import { pathBeside } from '../../schema/paths.ts';
import type { OwnModule, OwnModules } from '../../source/adapt/types.ts';
import { withLineFeeds } from '../../source/line-ends.ts';
import { sourceProblem } from '../../tool/check.ts';
import type { ReadServices } from '../types.ts';

const MAX_MODULES = 100;
const PYTHON_IMPORT = /^import ([\w.]+)|^from ([\w.]+) import\b ?(\w*)/gm;
const JAVASCRIPT_IMPORT = /(?<=\b(?:from\s?|require\()["'])(?:\.\.?|[@~])\/[^"'\n]*(?=["'])/g;
/** Where a project's root may be, seen from one of its files. */
const UPWARDS = ['', '../', '../../', '../../../', '../../../../'];

/** The files that came with `source` and that it imports, with those that they import in turn. */
export async function ownModulesOf(
  source: string,
  isPython: boolean,
  { fileBeside }: ReadServices,
): Promise<OwnModules> {
  const root: OwnModule = { source, imports: new Map() };
  // By their paths from the first file's folder. A map's iterator also visits what is added on the way.
  const modules = new Map([['', root]]);
  for (const [path, module] of modules) {
    for (const specifier of isPython
      ? pythonSpecifiers(module.source)
      : (module.source.match(JAVASCRIPT_IMPORT) ?? [])) {
      for (const relative of isPython ? pythonPaths(specifier) : javaScriptPaths(specifier)) {
        const otherPath = pathBeside(path, relative);
        const text =
          modules.get(otherPath)?.source ??
          (modules.size <= MAX_MODULES ? await fileBeside?.(otherPath) : undefined);
        if (text === undefined || sourceProblem(text)) continue;
        const other = modules.get(otherPath) ?? { source: withLineFeeds(text), imports: new Map() };
        modules.set(otherPath, other);
        module.imports.set(specifier, other);
        break;
      }
    }
  }
  return root.imports;
}

/** The `b` of `from a import b` may be a module too. */
function pythonSpecifiers(source: string): string[] {
  return [...source.matchAll(PYTHON_IMPORT)].flatMap(
    ([, whole, from = '', name = '']) =>
      whole ?? [from, from.endsWith('.') ? from + name : `${from}.${name}`],
  );
}

function pythonPaths(specifier: string): string[] {
  const dots = specifier.search(/[^.]|$/);
  const path = specifier.slice(dots).replaceAll('.', '/');
  const starts = dots > 0 ? ['../'.repeat(dots - 1)] : UPWARDS;
  return starts.flatMap((start) => [`${start}${path}.py`, `${start}${path}/__init__.py`]);
}

function javaScriptPaths(specifier: string): string[] {
  // TypeScript imports `a.ts` as `a.js`.
  const path = specifier.replace(/\.[cm]?[jt]s$/, '');
  const starts = path.startsWith('.') ? [path] : UPWARDS.map((up) => up + path.slice(2));
  return starts.flatMap((start) =>
    ['.ts', '.js', '.mjs', '.cjs', '/index.ts', '/index.js'].map((ending) => start + ending),
  );
}
