import type * as Ast from 'acorn';
import { ancestor } from 'acorn-walk';
import type { FoundImport, Import, Imports } from '../../tool/program.ts';
import { memberName } from './nodes.ts';

/** Code inside one of these may never run. */
const BRANCHING =
  /Function|^(If|Switch|For\w*|While)Statement$|^(Conditional|Logical)Expression$|^(CatchClause|ClassBody)$/;
const GLOBAL_OBJECTS = ['globalThis', 'global', 'process', 'env'];

/** All that the code imports or requires, at any depth. */
export function importsOf(program: Ast.Program): Imports {
  const found = new Map<string, FoundImport>();
  let [hasComputedImport, setsGlobals] = [false, false];
  function note(kind: Import['kind'], node: Ast.AnyNode | null | undefined, ancestors: Ast.AnyNode[]): void {
    if (!node) return;
    const specifier = textOf(node);
    if (specifier === undefined) return void (hasComputedImport = true);
    const key = `${kind}:${specifier}`;
    const isCertain = !!found.get(key)?.isCertain || !ancestors.some(({ type }) => BRANCHING.test(type));
    found.set(key, { kind, specifier, isCertain });
  }

  const noteSource = (
    node: { source?: Ast.Expression | null },
    _state: unknown,
    ancestors: Ast.AnyNode[],
  ): void => note('import', node.source, ancestors);
  ancestor(program, {
    ImportDeclaration: noteSource,
    ImportExpression: noteSource,
    ExportNamedDeclaration: noteSource,
    ExportAllDeclaration: noteSource,
    CallExpression({ callee, arguments: [first] }, _state, ancestors) {
      if (callee.type === 'Identifier' && callee.name === 'require') note('require', first, ancestors);
      // As in `Object.assign(process.env, settings)`.
      setsGlobals ||=
        callee.type === 'MemberExpression' &&
        rootOf(callee) === 'Object' &&
        /^(assign|define)/.test(memberName(callee) ?? '') &&
        isGlobal(first);
    },
    VariableDeclarator: ({ id, init }) =>
      void (setsGlobals ||= id.type === 'Identifier' && init?.type === 'Identifier' && isGlobal(init)),
    AssignmentExpression: ({ left }) =>
      void (setsGlobals ||= left.type === 'MemberExpression' && isGlobal(left)),
  });
  return { imports: [...found.values()], hasComputedImport, setsGlobals };
}

function isGlobal(node: Ast.AnyNode | undefined): boolean {
  return GLOBAL_OBJECTS.includes(rootOf(node) ?? '');
}

/** The `a` of `a.b.c`. */
function rootOf(node: Ast.AnyNode | undefined): string | undefined {
  if (node?.type === 'MemberExpression') return rootOf(node.object);
  return node?.type === 'Identifier' ? node.name : undefined;
}

function textOf(node: Ast.AnyNode): string | undefined {
  if (node.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}
