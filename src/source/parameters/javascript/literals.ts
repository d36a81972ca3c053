import type * as Ast from 'acorn';
import type { Json } from '../../../schema/types.ts';
import { keyName } from '../../javascript/nodes.ts';

/** The JSON that an expression spells out, or `undefined` if it takes running to know. */
export function literalValue(node: Ast.AnyNode | null | undefined): Json | undefined {
  switch (node?.type) {
    case 'Literal':
      if (node.regex || node.bigint || node.value === Infinity) return undefined;
      return node.value as Json;
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
    case 'UnaryExpression': {
      const value = literalValue(node.argument);
      return node.operator === '-' && typeof value === 'number' ? -value : undefined;
    }
    case 'ArrayExpression': {
      const items = node.elements.map(literalValue);
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'ObjectExpression':
      return objectValue(node);
    default:
      return undefined;
  }
}

function objectValue({ properties }: Ast.ObjectExpression): Json | undefined {
  const entries: [string, Json][] = [];
  for (const property of properties) {
    if (property.type !== 'Property') return undefined;
    const key = keyName(property);
    const value = literalValue(property.value);
    if (key === undefined || value === undefined) return undefined;
    entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}
