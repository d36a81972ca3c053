import type * as Ast from 'acorn';

export function isFunction(node: Ast.AnyNode | null | undefined): node is Ast.AnyNode & Ast.Function {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node?.type ?? '');
}

export function keyName({ key, computed }: { key: Ast.AnyNode; computed: boolean }): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

export function memberName({ property, computed }: Ast.MemberExpression): string | undefined {
  return keyName({ key: property, computed });
}

export function calleeName({ callee }: Ast.CallExpression): string | undefined {
  if (callee.type === 'MemberExpression') return memberName(callee);
  return callee.type === 'Identifier' ? callee.name : undefined;
}

/** A call whose arguments are all literals, such as `main(2, 3)`, only shows the code off. */
export function isDemo(call: Ast.CallExpression): boolean {
  return call.arguments.length > 0 && call.arguments.every(isLiteral);
}

function isLiteral(node: Ast.AnyNode | null): boolean {
  switch (node?.type) {
    case 'Literal':
      return true;
    case 'Identifier':
      return ['undefined', 'NaN', 'Infinity'].includes(node.name);
    case 'TemplateLiteral':
      return node.expressions.length === 0;
    case 'UnaryExpression':
      return isLiteral(node.argument);
    case 'ArrayExpression':
      return node.elements.every(isLiteral);
    case 'ObjectExpression':
      return node.properties.every(
        (entry) => entry.type === 'Property' && !entry.computed && isLiteral(entry.value),
      );
    default:
      return false;
  }
}
