// Only names can be copied in or stood in for, so `import fees` with `fees.rate` becomes `from fees import rate`.
import MagicString from 'magic-string';
import { readScopes } from '../../parameters/python/scopes.ts';
import { descendantsOf, parsePython, type Node } from '../../parameters/python/tree.ts';
import { ifItParses, rewriteModules } from '../own-modules.ts';
import type { OwnModule, OwnModules } from '../types.ts';
import { bindingsOf } from './statements.ts';

/** An import of a module as a whole. */
interface WholeImport {
  specifier: string;
  /** How the code names it: `["harbour", "fees"]`, or its alias. */
  path: string[];
}

/** Where the code reads a member, from the module's name to the member's end. */
interface Use {
  start: number;
  end: number;
  member: string;
}

/** The file and those that it imports, each with every line where it was. `framework` matches its modules. */
export function withNamedImports(
  source: string,
  imports: OwnModules = new Map(),
  framework?: RegExp,
): OwnModule {
  return rewriteModules({ source, imports }, (module) => rewrite(module, framework));
}

function rewrite({ source, imports }: OwnModule, framework: RegExp | undefined): string {
  const root = parsePython(source);
  const { mentions, variables } = readScopes(root);
  // In a decorator, the names after a dot are variables to the parser.
  const isBare = ({ start }: Node): boolean => source[start - 1] !== '.';
  const names = descendantsOf(root).filter((node) => node.kind === 'VariableName' && isBare(node));
  const taken = new Set(names.map(({ text }) => text));
  const ofFramework = root.children.flatMap(bindingsOf).filter(({ module }) => framework?.test(module));
  const done = new Set<string>();
  const code = new MagicString(source);

  for (const statement of root.children) {
    const whole = wholeImportIn(statement, imports);
    const [local = ''] = whole?.path ?? [];
    if (!whole || variables.has(local) || done.has(local)) continue;
    const own = imports.get(whole.specifier);
    if (!own && !framework?.test(whole.specifier)) continue;

    const reads = mentions.filter(({ name, node, scope }) => name === local && !scope && isBare(node));
    const uses = reads.flatMap(({ node }) => useAt(node.start, source, own && whole.path) ?? []);
    const members = [...new Set(uses.map(({ member }) => member))];
    const theirs = own && ifItParses(() => readScopes(parsePython(own.source)).defined);
    // A framework's stand-in has one name only, so that must be free or be its own already.
    const canName = (member: string): boolean =>
      own
        ? theirs?.has(member) === true
        : !taken.has(member) || ofFramework.some((each) => each.local === member && each.imported === member);
    if (uses.length === 0 || uses.length < reads.length || !members.every(canName)) continue;

    const nameOf = (member: string): string => (own && taken.has(member) ? `${local}_${member}` : member);
    const listed = members.map((member) =>
      nameOf(member) === member ? member : `${member} as ${nameOf(member)}`,
    );
    const named = `from ${whole.specifier} import ${listed.join(', ')}`;
    code.update(statement.start, statement.start + statement.text.length, named);
    for (const { start, end, member } of uses) code.update(start, end, nameOf(member));
    for (const member of members) taken.add(member);
    done.add(local);
  }
  return code.toString();
}

/** `import a.b`, `import a.b as c`, or `from a import b` where `b` is a file of the project. */
function wholeImportIn(statement: Node, imports: OwnModules): WholeImport | undefined {
  const [binding, second] = bindingsOf(statement);
  if (!binding || second || statement.text.includes('\n')) return undefined;
  const { local, imported, module } = binding;
  if (statement.text.startsWith('import'))
    return { specifier: module, path: / as /.test(statement.text) ? [local] : module.split('.') };
  const specifier = module.endsWith('.') ? module + imported : `${module}.${imported}`;
  return imports.has(specifier) ? { specifier, path: [local] } : undefined;
}

/**
 * The member follows `path`. A framework has modules that the import does not name, so there it is the first class
 * or constant, else the last name. `undefined` if the module itself is used, or the member is assigned to.
 */
function useAt(start: number, source: string, path: string[] | undefined): Use | undefined {
  const [, dotted = '', assignment] =
    /^([\w.]+)( *[-+*/%|&]?=(?!=))?/.exec(source.slice(start, start + 300)) ?? [];
  const names = dotted.split('.');
  const index = path?.length ?? names.findIndex((name, at) => /^[A-Z]/.test(name) || at === names.length - 1);
  const member = names[index];
  // An annotation is followed by its default, which is no assignment to it.
  const isAssigned = assignment && index === names.length - 1 && !/: ?$/.test(source.slice(start - 2, start));
  if (!member || index === 0 || isAssigned || path?.some((name, at) => name !== names[at])) return undefined;
  return { start, end: start + names.slice(0, index + 1).join('.').length, member };
}
