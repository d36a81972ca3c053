import type { Json } from '../../../schema/types.ts';
import { child, itemsOf, statementsOf, type Node } from './tree.ts';

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

/** The JSON that an expression spells out, or `undefined` if it takes running to know. */
export function literalValue(node: Node | undefined): Json | undefined {
  switch (node?.kind) {
    case 'None':
      return null;
    case 'Boolean':
      return node.text === 'yield' ? undefined : node.text === 'True';
    case 'Number':
    case 'UnaryExpression': {
      const number = Number(node.text.replace(/(?<=\d)_|\s/g, ''));
      return Number.isFinite(number) ? number : undefined;
    }
    case 'String':
      return textOf(node.text);
    case 'ContinuedString': {
      const parts = node.children.map(literalValue);
      return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
    }
    case 'ParenthesizedExpression':
      return literalValue(node.children[1]);
    case 'ArrayExpression':
    case 'TupleExpression':
    case 'SetExpression': {
      const items = itemsOf(node).map(([item]) => literalValue(item));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'DictionaryExpression':
      return dictionaryValue(node);
    default:
      return undefined;
  }
}

/** The text of a statement that is only a string. */
export function stringStatement(statement: Node | undefined): string {
  const value = statement?.kind === 'ExpressionStatement' ? literalValue(statement.children[0]) : undefined;
  return typeof value === 'string' ? value : '';
}

export function docstringOf(definition: Node): string {
  return stringStatement(statementsOf(child(definition, 'Body'))[0]);
}

function dictionaryValue(node: Node): Json | undefined {
  const entries: [string, Json][] = [];
  for (const item of itemsOf(node)) {
    const [key, , value] = item.map(literalValue);
    if (typeof key !== 'string' || value === undefined) return undefined;
    entries.push([key, value]);
  }
  return Object.fromEntries(entries);
}

function textOf(literal: string): string | undefined {
  const [, prefix = '', , body] = /^([ru]?)("""|'''|"|')(.*)\2$/is.exec(literal) ?? [];
  if (prefix.toLowerCase() === 'r') return body;
  return body?.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)/gs, (whole, code: string) =>
    code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
}
