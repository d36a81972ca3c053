import { isRelative, resolveImport } from '../../schema/paths.ts';
import type { CompiledModule, Import, Imports } from '../../tool/program.ts';

export interface Linked {
  /** What the program and its modules import from outside the project, sorted. */
  external: Import[];
  /** Those of them that may load before the program starts, in its order. Every run loads them, with nothing set up. */
  preloadable: Import[];
}

/** Follows a program's imports through the project's modules. */
export function link(program: Imports, modules: Record<string, CompiledModule>): Linked {
  /** From `starts`, by the imports that `follows` accepts. */
  function reach(
    follows: (isCertain: boolean) => boolean,
    starts: string[],
  ): { codes: Imports[]; found: Map<string, Import> } {
    const [seen, codes, found] = [new Set<string>(), [] as Imports[], new Map<string, Import>()];
    function visit(path: string | undefined): void {
      const code = path === '' ? program : path && modules[path];
      if (path === undefined || !code || seen.has(path)) return;
      seen.add(path);
      codes.push(code);
      for (const { specifier, kind } of code.imports.filter(({ isCertain }) => follows(isCertain))) {
        if (isRelative(specifier))
          visit(resolveImport(path, specifier, (each) => Object.hasOwn(modules, each)));
        else found.set(`${kind}:${specifier}`, { specifier, kind });
      }
    }
    starts.forEach(visit);
    return { codes, found };
  }

  const named = reach(() => true, ['']);
  // Such an import could be of any of them.
  const { codes, found } = named.codes.some(({ hasComputedImport }) => hasComputedImport)
    ? reach(() => true, ['', ...Object.keys(modules)])
    : named;
  return {
    external: [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each),
    preloadable: codes.some(({ setsGlobals }) => setsGlobals)
      ? []
      : [...reach((isCertain) => isCertain, ['']).found.values()],
  };
}
