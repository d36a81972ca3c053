import type * as Ast from 'acorn';
import { keyName, memberName } from './nodes.ts';

function isModuleExports(node: Ast.AnyNode): boolean {
  if (node.type !== 'MemberExpression' || node.object.type !== 'Identifier') return false;
  return node.object.name === 'module' && memberName(node) === 'exports';
}

/** True of `f` in `export default f`, `module.exports = { f }` and `exports.f = f`. */
export function isExported(ancestors: Ast.AnyNode[]): boolean {
  const holder = ancestors
    .slice(0, -1)
    .findLast(({ type }) => type !== 'Property' && type !== 'ObjectExpression');
  if (holder?.type !== 'AssignmentExpression') return holder?.type === 'ExportDefaultDeclaration';
  const { left } = holder;
  if (left.type !== 'MemberExpression') return false;
  return (
    isModuleExports(left) ||
    isModuleExports(left.object) ||
    (left.object.type === 'Identifier' && left.object.name === 'exports')
  );
}

export function defaultExportOf({ body }: Ast.Program): Ast.AnyNode | undefined {
  for (const statement of body) {
    if (statement.type === 'ExportDefaultDeclaration') return statement.declaration;
    if (statement.type === 'ExportNamedDeclaration') {
      const named = statement.specifiers.find(
        ({ exported }) => keyName({ key: exported, computed: false }) === 'default',
      );
      if (named) return named.local;
    }
    if (statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression') {
      if (isModuleExports(statement.expression.left)) return statement.expression.right;
    }
  }
  return undefined;
}
