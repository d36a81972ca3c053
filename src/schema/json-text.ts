import { findNodeAtLocation, parseTree, printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import { failure, type Json, type Result } from './types.ts';

export interface TextProblem {
  message: string;
  /** Both from 1. */
  line: number;
  column: number;
}

export interface ParsedText {
  value: Json;
  /** Whole numbers that a double cannot hold digit for digit. `value` has them rounded. */
  rounded: TextProblem[];
}

export interface TextRules {
  maxDepth: number;
  /** Allows comments and trailing commas, as in files that people edit. */
  lenient: boolean;
}

const CAUSES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'this is not a JSON value; text and names go in straight double quotes',
  InvalidNumberFormat: 'this is not a valid number',
  PropertyNameExpected: 'a property name in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing after the property name',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the JSON',
  InvalidCommentToken: 'a comment is not allowed here',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing (write a line break inside text as \\n)',
  UnexpectedEndOfNumber: 'a number is cut off',
  InvalidUnicode: '\\u must be followed by four hexadecimal digits',
  InvalidEscapeCharacter: 'a backslash starts an unknown escape (write a backslash as \\\\)',
  InvalidCharacter: 'text holds a raw control character (write a tab as \\t)',
  '<unknown ParseErrorCode>': 'this is not valid JSON',
};

/** Ends the walk at the first error: the later ones only follow from it. */
class JsonSyntaxError extends Error {
  readonly problem: TextProblem;
  constructor(message: string, line: number, column: number) {
    super(message);
    this.problem = { message, line: line + 1, column: column + 1 };
  }
}

/** Reads JSON text. Unlike `JSON.parse`, it places an error, and notices repeated keys and lost digits. */
export function parseJsonText(
  given: string,
  { maxDepth, lenient }: TextRules,
): Result<ParsedText, TextProblem> {
  // A text that is cut off then ends where its last character is, and the scanner, which is slow on blanks, skips padding.
  const text = given.trimEnd();
  const root: Json[] = [];
  const open: (Json[] | Record<string, Json>)[] = [root];
  const rounded: TextProblem[] = [];
  let key = '';

  function add(value: Json): void {
    const parent = open.at(-1) ?? root;
    if (Array.isArray(parent)) parent.push(value);
    else if (key !== '__proto__') parent[key] = value;
    // Assignment would take this key for the prototype.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  }

  function begin(container: Json[] | Record<string, Json>, line: number, column: number): void {
    if (open.length > maxDepth)
      throw new JsonSyntaxError(`it is nested more than ${maxDepth} levels deep`, line, column);
    add(container);
    open.push(container);
  }

  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
        onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
        onObjectEnd: () => open.pop(),
        onArrayEnd: () => open.pop(),
        onObjectProperty(name, _offset, _length, line, column) {
          if (Object.hasOwn(open.at(-1) ?? {}, name)) {
            throw new JsonSyntaxError(`${JSON.stringify(name)} appears twice in one object`, line, column);
          }
          key = name;
        },
        onLiteralValue(value: Json, offset, length, line, column) {
          if (typeof value === 'number') {
            const literal = text.slice(offset, offset + length);
            if (!Number.isFinite(value))
              throw new JsonSyntaxError(`the number ${literal} is too large`, line, column);
            if (losesDigits(literal)) {
              rounded.push({
                message: `${literal} has too many digits for a JSON number`,
                line: line + 1,
                column: column + 1,
              });
            }
          }
          add(value);
        },
        onError(code: ParseErrorCode, offset, length, line, column) {
          const name = printParseErrorCode(code);
          const isCutOff =
            offset === text.length || (name.startsWith('UnexpectedEnd') && offset + length === text.length);
          throw new JsonSyntaxError(isCutOff ? 'the text ends too early' : CAUSES[name], line, column);
        },
      },
      { allowTrailingComma: lenient, disallowComments: !lenient },
    );
  } catch (error) {
    if (error instanceof JsonSyntaxError) return failure(error.problem);
    throw error;
  }
  return { ok: true, value: { value: root[0] ?? null, rounded } };
}

/** Whether a whole number, read into a double and written again, would come out as another number. */
export function losesDigits(literal: string): boolean {
  const [, digits] = /^-?(\d{16,})(?:\.0+)?$/.exec(literal) ?? [];
  if (digits === undefined) return false;
  const kept = Math.abs(Number(literal))
    .toExponential()
    .replace(/\.|e.*/g, '');
  return kept !== digits.replace(/0+$/, '');
}

export function describeProblem({ message, line, column }: TextProblem): string {
  return `Line ${line}, column ${column}: ${message}.`;
}

/** Finds the line of a path in text that parsed; for a path that is not there, that of its nearest parent. */
export function lineFinder(text: string): (path: (string | number)[]) => number {
  const tree = parseTree(text, undefined, { allowTrailingComma: true });
  return (path) => {
    for (let length = path.length; tree && length >= 0; length--) {
      const node = findNodeAtLocation(tree, path.slice(0, length));
      if (node) return text.slice(0, node.offset).split(/\r\n?|\n/).length;
    }
    return 1;
  };
}
