import { SourceError } from '../javascript/parse.ts';
import { Slicer, type ImportedName, type Statement } from './slice.ts';
import type { OwnModule, OwnModules } from './types.ts';

export interface Syntax<Item> {
  /** @throws SourceError */
  statementsOf: (source: string) => Item[];
  /** The statement that gives an imported value its local name. */
  alias: (binding: ImportedName) => string;
  /** A name may be imported twice. */
  allowsRepeats: boolean;
}

/**
 * A tool is one file, so the imports of a project's other files give way to the definitions that they name. An import
 * stays if it still takes a whole module, or if what it brings has a name that is taken.
 */
export function withOwnModules<Item extends Statement>(
  statements: Item[],
  imports: OwnModules | undefined,
  syntax: Syntax<Item>,
  known = new Map<OwnModule, Item[]>(),
): Item[] {
  const statementsOf = (module: OwnModule): Item[] => {
    if (!known.has(module)) {
      // Modules may import each other.
      known.set(module, []);
      const own = ifItParses(() => syntax.statementsOf(module.source)) ?? [];
      known.set(module, withOwnModules(own, module.imports, syntax, known));
    }
    return known.get(module) ?? [];
  };

  let result = statements;
  // Twice, since what one import brings may be named by a later one too.
  for (const statement of [...statements, ...statements]) {
    const { bindings, line } = statement;
    const specifier = bindings[0]?.module ?? '';
    const module = imports?.get(specifier);
    if (!module || !result.includes(statement)) continue;
    const slicer = new Slicer(statementsOf(module), new Set());
    const names = bindings.map(({ imported }) => imported);
    if (!names.every((name) => slicer.defines(name))) continue;

    const aliases = bindings.filter(({ local, imported }) => local !== imported).map(syntax.alias);
    const others = result.filter((each) => each !== statement);
    const copies = [...slicer.slice([], names).statements, ...syntax.statementsOf(aliases.join('\n'))]
      .filter((copy) => !others.some((other) => covers(other, copy)))
      .map((copy) => ({ ...copy, line, copiedFrom: specifier }));
    if (copies.some((copy) => others.some((other) => clashes(other, copy, syntax)))) continue;
    result = inserted(copies, others);
  }
  return result;
}

/** A copy of a file and of all that it imports, in which `rewrite` has given each its new source. */
export function rewriteModules(root: OwnModule, rewrite: (module: OwnModule) => string): OwnModule {
  const copies = new Map<OwnModule, OwnModule>();
  const copyOf = (module: OwnModule): OwnModule => {
    const known = copies.get(module);
    if (known) return known;
    const copy: OwnModule = { source: module.source, imports: new Map() };
    copies.set(module, copy);
    for (const [specifier, other] of module.imports) copy.imports.set(specifier, copyOf(other));
    return copy;
  };
  const result = copyOf(root);
  for (const copy of copies.values()) copy.source = ifItParses(() => rewrite(copy)) ?? copy.source;
  return result;
}

/** Another file that does not parse is no fault of this one, whose import of it then stays. */
export function ifItParses<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}

/** Imports go with the file's own, and code before the file's own. */
function inserted<Item extends Statement>(copies: Item[], statements: Item[]): Item[] {
  const isImport = ({ bindings }: Item): boolean => bindings.length > 0;
  const [imports, code] = [copies.filter(isImport), copies.filter((copy) => !isImport(copy))];
  const endOf = (belongs: (statement: Item) => boolean): number =>
    statements.every(belongs) ? statements.length : statements.findIndex((each) => !belongs(each));
  // A directive such as 'use strict' has no names, and stays at the top.
  const isHead = (each: Item): boolean => isImport(each) || each.uses.length + each.defines.length === 0;
  const afterImports = endOf(isHead);
  const firstOwnCode = endOf((each) => isHead(each) || each.copiedFrom !== undefined);
  return [
    ...statements.slice(0, afterImports),
    ...imports,
    ...statements.slice(afterImports, firstOwnCode),
    ...code.map((copy, index) => (index === 0 ? { ...copy, text: `\n\n${copy.text.trimStart()}` } : copy)),
    ...statements.slice(firstOwnCode).filter((each) => !code.some((copy) => isSameCode(each, copy))),
  ];
}

function isSameCode(one: Statement, other: Statement): boolean {
  return one.text.trim() === other.text.trim();
}

function binds({ bindings }: Statement, { local, imported, module }: ImportedName): boolean {
  return bindings.some(
    (each) => each.local === local && each.imported === imported && each.module === module,
  );
}

/** Whether `copy` would add nothing to `other`, which comes before it. */
function covers(other: Statement, copy: Statement): boolean {
  return copy.bindings.length > 0
    ? copy.bindings.every((binding) => binds(other, binding))
    : other.copiedFrom !== undefined && isSameCode(other, copy);
}

function clashes<Item>(other: Statement, copy: Statement, { allowsRepeats }: Syntax<Item>): boolean {
  const isRepeat = (name: string): boolean =>
    allowsRepeats && copy.bindings.some((binding) => binding.local === name && binds(other, binding));
  return (
    !isSameCode(other, copy) && copy.defines.some((name) => other.defines.includes(name) && !isRepeat(name))
  );
}
