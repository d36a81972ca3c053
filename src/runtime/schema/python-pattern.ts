// Python's frameworks put their patterns into JSON Schema as they are, in the syntax of `re` or of Rust's `regex`.
import type { Schema } from '../../schema/types.ts';

const TOKEN = new RegExp(
  [
    String.raw`\\(?:[pP]\{[^}]*\}|x\{\w+\}|x\w\w|u\w{4}|U\w{8}|k<\w+>|\d+|[^])`,
    String.raw`\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]`,
    String.raw`\(\?(?:#[^)]*\)|P=\w+\)|P?<\w+>|<?[=!]|>|[a-zA-Z]*(?:-[a-z]+)?[:)])`,
    String.raw`(?:[*+?]|\{(?:\d+|\d*,\d*)\})[?+]?`,
    '[^]',
  ].join('|'),
  'gu',
);
const CLASS_MEMBER = /\[:\w+:\]|\\(?:[pP]\{[^}]*\}|x\{\w+\}|x\w\w|u\w{4}|U\w{8}|[^])|[^]/gu;
const FLAG_GROUP = /^\(\?([aiLmsux]*)(?:-([imsux]+))?([:)])$/;
/** Tokens that JavaScript refuses, or reads as plain text. */
const ONLY_PYTHON = /^(\\[AZz]$|\\U\w{8}|\\x\{|\(\?[P#>a-zL-]|\{,\d|[*+?{].*\+$|\[.*\[:\w+:\].*\])/s;

const WORD = String.raw`\p{L}\p{N}_`;
const BOUNDARY = `(?:(?<=[${WORD}])(?![${WORD}])|(?<![${WORD}])(?=[${WORD}]))`;
const UNICODE_ESCAPES = new Map([
  ['\\w', `[${WORD}]`],
  ['\\W', `[^${WORD}]`],
  ['\\d', '\\p{Nd}'],
  ['\\D', '\\P{Nd}'],
  ['\\b', BOUNDARY],
  ['\\B', `(?!${BOUNDARY})`],
]);
const POSIX_CLASSES = new Map(
  Object.entries({
    alnum: '0-9A-Za-z',
    alpha: 'A-Za-z',
    ascii: '\\0-\\x7f',
    blank: '\\t ',
    digit: '0-9',
    graph: '!-~',
    lower: 'a-z',
    print: ' -~',
    punct: '!-\\/:-@\\[-`\\{-~',
    space: '\\t-\\r ',
    upper: 'A-Z',
    word: '\\w',
    xdigit: '0-9A-Fa-f',
  }).map(([name, members]) => [`[:${name}:]`, `[${members}]`]),
);
const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', 0: '\0' };
/** A wider range holds both cases of its letters, as good as always. */
const WIDEST_FOLDED_RANGE = 2000;

/**
 * A pattern for the `u` flag that matches the same texts. One with nothing of Python's own in it stays as it is.
 * Inline flags are spelled out, since few engines have them.
 */
export function fromPythonPattern(pattern: string): string {
  const tokens = pattern.match(TOKEN) ?? [];
  if (!tokens.some((token) => ONLY_PYTHON.test(token))) return pattern;

  const outerFlags: string[] = [];
  let flags = '';
  let isComment = false;
  let result = '';
  for (const token of tokens) {
    isComment = isComment ? token !== '\n' : flags.includes('x') && token === '#';
    if (isComment || token.startsWith('(?#') || (flags.includes('x') && /^\s$/.test(token))) continue;

    const [isFlagGroup, added = '', removed = '', end] = FLAG_GROUP.exec(token) ?? [];
    if (token.startsWith('(') && !token.endsWith(')')) outerFlags.push(flags);
    if (token === ')') flags = outerFlags.pop() ?? '';
    if (isFlagGroup) flags = (flags + added).replace(/./g, (flag) => (removed.includes(flag) ? '' : flag));
    result += isFlagGroup ? (end === ':' ? '(?:' : '') : translate(token, flags);
  }
  return result;
}

/** For a validator that builds its own regular expressions. */
export function withEcmaPatterns(schema: Schema): Schema {
  return JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === 'pattern' && typeof value === 'string' ? fromPythonPattern(value) : value,
  ) as Schema;
}

function translate(token: string, flags: string): string {
  if (token === '.') return flags.includes('s') ? '[^]' : '[^\\n]';
  if (token === '^') return flags.includes('m') ? '(?<![^\\n])' : '^';
  if (token === '$') return flags.includes('m') ? '(?![^\\n])' : '$';
  if (token === '\\A') return '^';
  if (token === '\\Z' || token === '\\z') return '$';
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`;
  // Atomic groups and possessive quantifiers are written to save time, and are read as the plain ones.
  if (/^[()|]/.test(token)) return token.replace('?P<', '?<').replace('?>', '?:');
  if (/^([*+?]|\{.)/.test(token)) return token.replace('{,', '{0,').replace(/(?<=.)\+$/, '');
  if (/^\[./s.test(token)) return translateClass(token, flags);
  const code = codeOf(token);
  if (code === undefined) return translateEscape(token, flags);
  return `[${range(code, code, flags)}]`;
}

function translateEscape(token: string, flags: string): string {
  return (flags.includes('a') ? undefined : UNICODE_ESCAPES.get(token)) ?? POSIX_CLASSES.get(token) ?? token;
}

function translateClass(token: string, flags: string): string {
  const isNegated = token.startsWith('[^');
  const members = token.slice(isNegated ? 2 : 1, -1).match(CLASS_MEMBER) ?? [];
  const sets: string[] = [];
  let ranges = '';
  for (let index = 0; index < members.length; index++) {
    const [member = '', next, last] = members.slice(index, index + 3);
    const from = member === '\\b' ? 8 : codeOf(member);
    const to = from !== undefined && next === '-' && last ? codeOf(last) : undefined;
    if (from === undefined) sets.push(translateEscape(member, flags));
    else ranges += range(from, to ?? from, flags);
    if (to !== undefined) index += 2;
  }
  if (sets.length === 0) return `[${isNegated ? '^' : ''}${ranges}]`;
  // A class cannot hold another, and a plain choice between sets that overlap could take exponential time.
  return `(?:(?${isNegated ? '!' : '='}${[...sets, `[${ranges}]`].join('|')})[^])`;
}

/** The code point of a token that stands for one character. */
function codeOf(token: string): number | undefined {
  if (token.startsWith('[:')) return undefined;
  if (!token.startsWith('\\')) return token.codePointAt(0);
  const [, digits] = /^\\[xuU]\{?([\da-fA-F]+)/.exec(token) ?? [];
  if (digits) return parseInt(digits, 16);
  const escaped = token.slice(1);
  return (/^[a-zA-Z\d]/.test(escaped) ? CONTROLS[escaped] : escaped)?.codePointAt(0);
}

function range(from: number, to: number, flags: string): string {
  const spell = (code: number): string => `\\u{${code.toString(16)}}`;
  let members = from === to ? spell(from) : `${spell(from)}-${spell(to)}`;
  if (!flags.includes('i') || to - from > WIDEST_FOLDED_RANGE) return members;
  for (let code = from; code <= to; code++) {
    const letter = String.fromCodePoint(code);
    for (const other of [letter.toLowerCase(), letter.toUpperCase()])
      if (other !== letter && other.length === letter.length) members += other;
  }
  return members;
}
