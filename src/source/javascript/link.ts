import { isRelative, resolveImport } from '../../schema/paths.ts';
import type { CompiledModule, Import, Imports } from '../../tool/program.ts';

export interface Linked {
  /** What the program and its modules import from outside the project, sorted. */
  external: Import[];
  /** The modules with a top-level `await`, each after those that it imports. */
  awaiting: string[];
}

/** Follows a program's imports through the project's modules. */
export function link(program: Imports, modules: Record<string, CompiledModule>): Linked {
  const external = new Map<string, Import>();
  const awaiting: string[] = [];
  const seen = new Set<string>();
  const isModule = (path: string): boolean => Object.hasOwn(modules, path);

  function follow(from: string, code: Imports): void {
    for (const each of code.imports) {
      if (isRelative(each.specifier)) visit(resolveImport(from, each.specifier, isModule));
      else external.set(`${each.kind}:${each.specifier}`, each);
    }
  }

  function visit(path: string | undefined): void {
    const module = path === undefined || seen.has(path) ? undefined : modules[path];
    if (path === undefined || !module) return;
    seen.add(path);
    follow(path, module);
    if (module.awaits) awaiting.push(path);
  }

  follow('', program);
  // Such an import could be of any of them.
  const followed = [program, ...Array.from(seen, (path) => modules[path])];
  if (followed.some((code) => code?.hasComputedImport)) for (const path of Object.keys(modules)) visit(path);
  return { external: [...external].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each), awaiting };
}
