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
  return isModuleExports(holder.left) || exportedName(holder.left) !== undefined;
}

/** The `f` of `exports.f` and `module.exports.f`. */
function exportedName(target: Ast.AnyNode): string | undefined {
  if (target.type !== 'MemberExpression') return undefined;
  const { object } = target;
  return isModuleExports(object) || (object.type === 'Identifier' && object.name === 'exports')
    ? memberName(target)
    : undefined;
}

/** What `exports.f = ...` and `module.exports = { f: ... }` export, by name. */
export function commonJsExports({ body }: Ast.Program): Map<string, Ast.AnyNode> {
  const exported = new Map<string, Ast.AnyNode>();
  for (const statement of body) {
    if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression')
      continue;
    const { left, right } = statement.expression;
    const name = exportedName(left);
    if (name !== undefined) exported.set(name, right);
    if (!isModuleExports(left) || right.type !== 'ObjectExpression') continue;
    for (const entry of right.properties)
      if (entry.type === 'Property') exported.set(keyName(entry) ?? '', entry.value);
  }
  return exported;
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
