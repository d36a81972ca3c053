import type * as Ast from 'acorn';
import { simple } from 'acorn-walk';
import type { Import, Imports } from '../../tool/program.ts';

/** All that the code imports or requires, at any depth. */
export function importsOf(program: Ast.Program): Imports {
  const found = new Map<string, Import>();
  let hasComputedImport = false;
  function note(kind: Import['kind'], node: Ast.AnyNode | null | undefined): void {
    if (!node) return;
    const specifier = textOf(node);
    if (specifier === undefined) hasComputedImport = true;
    else found.set(`${kind}:${specifier}`, { kind, specifier });
  }

  const noteSource = ({ source }: { source?: Ast.Expression | null }): void => note('import', source);
  simple(program, {
    ImportDeclaration: noteSource,
    ImportExpression: noteSource,
    ExportNamedDeclaration: noteSource,
    ExportAllDeclaration: noteSource,
    CallExpression({ callee, arguments: [first] }) {
      if (callee.type === 'Identifier' && callee.name === 'require') note('require', first);
    },
  });
  return { imports: [...found.values()], hasComputedImport };
}

function textOf(node: Ast.AnyNode): string | undefined {
  if (node.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}
