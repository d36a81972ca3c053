import type * as Ast from 'acorn';
import { isFunction, keyName, memberName } from './nodes.ts';

type Declarations = ReadonlyMap<string, { value: Ast.AnyNode | undefined }>;

/** Ends a cycle such as `const a = b, b = a`. */
const MAX_STEPS = 20;

/** The function, class or object literal that an expression stands for, as far as the source shows. */
export function resolve(
  node: Ast.AnyNode | null | undefined,
  declarations: Declarations,
  steps = 0,
): Ast.AnyNode | undefined {
  if (!node || steps > MAX_STEPS) return undefined;
  const follow = (next: Ast.AnyNode | undefined): Ast.AnyNode | undefined =>
    resolve(next, declarations, steps + 1);
  switch (node.type) {
    case 'Identifier':
      return follow(declarations.get(node.name)?.value);
    case 'NewExpression':
      return follow(node.callee);
    case 'MemberExpression':
      return resolveMember(node.object, memberName(node) ?? '', declarations, steps + 1);
    case 'CallExpression':
      // A wrapper such as `withRetry(work)` is taken to pass its arguments on.
      return node.arguments.map(follow).find(isFunction);
    default:
      return node;
  }
}

export function resolveMember(
  owner: Ast.AnyNode | null | undefined,
  name: string,
  declarations: Declarations,
  steps = 0,
): Ast.AnyNode | undefined {
  const holder = resolve(owner, declarations, steps);
  const isClass = holder?.type === 'ClassDeclaration' || holder?.type === 'ClassExpression';
  const members = isClass ? holder.body.body : holder?.type === 'ObjectExpression' ? holder.properties : [];
  for (const member of members) {
    if ('key' in member && keyName(member) === name) return resolve(member.value, declarations, steps + 1);
  }
  return isClass ? resolveMember(holder.superClass, name, declarations, steps + 1) : undefined;
}
