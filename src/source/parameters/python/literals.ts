import type { Json } from '../../../schema/types.ts';
import {
  argumentsOf,
  assignmentOf,
  child,
  descendantsOf,
  itemsOf,
  lastName,
  statementsOf,
  type Node,
} from './tree.ts';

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

/**
 * Whether a default is the same value after it has been filled in as JSON and converted to the parameter's type.
 * `(1, 2)` and `1.0` are not, unless the annotation says so. Left out of the schema, the function's own applies.
 */
export function survivesJson(value: Node | undefined, annotation: Node | undefined): boolean {
  if (!value) return true;
  const type = annotation?.text ?? '';
  return [value, ...descendantsOf(value)].every(({ kind, text }) => {
    if (kind === 'TupleExpression') return /tuple/i.test(type);
    if (kind === 'SetExpression') return /set/i.test(type);
    if (kind === 'MemberExpression') return annotation !== undefined;
    if (kind !== 'Number') return true;
    const number = Number(text.replaceAll('_', ''));
    if (/^(0[xob].*|[\d_]+)$/i.test(text)) return Number.isSafeInteger(number);
    return !Number.isInteger(number) || (/float/i.test(type) && !/\bint\b/.test(type));
  });
}

/** The members of an `Enum` class with their values, or `undefined` for anything else. */
export function enumMembers(definition: Node): Map<string, Json | undefined> | undefined {
  const bases = argumentsOf(definition).positional.map(lastName);
  if (definition.kind !== 'ClassDefinition' || !bases.some((base) => base.endsWith('Enum'))) return undefined;

  const members = new Map<string, Json | undefined>();
  let lastNumber = 0;
  for (const statement of statementsOf(child(definition, 'Body'))) {
    const member = assignmentOf(statement);
    if (!member || member.name.startsWith('_')) continue;
    let value = literalValue(member.value);
    if (lastName(member.value) === 'auto') {
      value = bases.includes('StrEnum') ? member.name.toLowerCase() : lastNumber + 1;
      if (bases.includes('str')) value = String(value);
      lastNumber++;
    }
    if (typeof value === 'number') lastNumber = value;
    members.set(member.name, value);
  }
  return members;
}
