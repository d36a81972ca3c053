// The strings, numbers and comments of a program, which are the places where a credential can be typed.
import type { SyntaxNode } from '@lezer/common';
import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import type { CodeLanguage } from '../../tool/types.ts';

export interface Literal {
  /** `fixed`: a string that no expression can replace, such as a module's name, a key or a type. */
  kind: 'string' | 'number' | 'comment' | 'fixed';
  start: number;
  end: number;
  /** Such as `f"` and `"`. Empty for what is not a string. */
  opening: string;
  closing: string;
  /** Its own text, without the quotes and any expressions inside it. */
  parts: { start: number; end: number }[];
  /** The row of adjacent strings that it is in, which Python joins. */
  row?: { start: number; end: number };
  /** What it is assigned to or compared with. */
  name?: string;
  /** The variable that it stands in for when that is not set. */
  fallbackFor?: string;
}

const PARSERS = { javascript, typescript: javascript.configure({ dialect: 'ts' }), python };
const STRINGS = ['String', 'TemplateString', 'FormatString'];
const COMMENTS = ['Comment', 'LineComment', 'BlockComment'];
const NEED_A_LITERAL =
  /^(ImportDeclaration|DynamicImport|ExportDeclaration|LiteralType|TemplateType|ExpressionStatement|TaggedTemplateExpression|LiteralPattern|EnumBody)$/;

// Each looks back from the start of a literal.
const NAME =
  /(?<=([\w-]{1,60})["'`]?\]?(?:: [\w[\] |]{1,40})?\s{0,40}(?:={1,3}|!==?|:)\s{0,40}(?:\w+\((?:default=)?)?)/y;
const FALLBACK_ARGUMENT =
  /(?<=\b(?:getenv|(?:env|environ)\.(?:get|setdefault))\(\s{0,40}["'`](\w+)["'`],\s{0,40}(?:default ?= ?)?)/y;
const FALLBACK_OPERAND =
  /(?<=\b(?:env|environ|getenv)(?:\??\.|(?:\.get)?[[(]["'`])(\w+)(?:["'`][\])])?\s{0,40}(?:\|\||\?\?|\bor)=?\s{0,40})/y;

export function literalsOf(source: string, language: CodeLanguage): Literal[] {
  const literals: Literal[] = [];
  PARSERS[language].parse(source).iterate({
    enter({ name, node }) {
      if (STRINGS.includes(name)) literals.push(stringAt(node, source));
      else if (name === 'Number') literals.push({ ...plainAt(node, 'number'), name: nameAt(node, source) });
      else if (COMMENTS.includes(name)) literals.push(plainAt(node, 'comment'));
    },
  });
  return literals;
}

function plainAt({ from: start, to: end }: SyntaxNode, kind: Literal['kind']): Literal {
  return { kind, start, end, opening: '', closing: '', parts: [{ start, end }] };
}

function stringAt(node: SyntaxNode, source: string): Literal {
  const { from: start, to: end, parent } = node;
  const text = source.slice(start, end);
  const [opening = '', quote = ''] = /^[a-z]*("""|'''|["'`])/i.exec(text) ?? [];
  const closing = text.length > opening.length && text.endsWith(quote) ? quote : '';
  const inner = [...node.getChildren('Interpolation'), ...node.getChildren('FormatReplacement')];
  const starts = [start + opening.length, ...inner.map(({ to }) => to)];
  const isKey = parent?.from === start && /^(Pattern)?Property$/.test(parent.name);
  const isFixed = isKey || !closing || NEED_A_LITERAL.test(parent?.name ?? '');
  return {
    kind: isFixed ? 'fixed' : 'string',
    start,
    end,
    opening,
    closing,
    parts: starts.map((from, at) => ({ start: from, end: inner[at]?.from ?? end - closing.length })),
    ...(parent?.name === 'ContinuedString' && { row: { start: parent.from, end: parent.to } }),
    name: nameAt(node, source),
    fallbackFor: lookBack(FALLBACK_ARGUMENT, source, start) ?? lookBack(FALLBACK_OPERAND, source, start),
  };
}

function nameAt({ from }: SyntaxNode, source: string): string | undefined {
  return lookBack(NAME, source, from);
}

function lookBack(pattern: RegExp, source: string, from: number): string | undefined {
  pattern.lastIndex = from;
  return pattern.exec(source)?.[1];
}
