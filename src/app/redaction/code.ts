// Takes credentials out of source code. The code then reads each from a variable, so it works once that is set.
import { markOf } from '../../runtime/secrets/find.ts';
import { applyEdits, type Edit } from '../../runtime/secrets/replace.ts';
import { isPlaceholder, looksSecret } from '../../tool/credentials.ts';
import type { CodeLanguage } from '../../tool/types.ts';
import { isKeyLike, withCopies, type Keys } from './copies.ts';
import type { Findings, NewFinding } from './findings.ts';
import { literalsOf, type Literal } from './literals.ts';
import {
  describe,
  isRedactedByDefault,
  isSureGuess,
  withoutOverlaps,
  type Scan,
  type Suspect,
} from './scanner.ts';
import type { ToolVariables } from './tool-variables.ts';

export interface CodeSetup {
  language: CodeLanguage;
  /** Such as `get_weather, code`. */
  place: string;
  scan: Scan;
  findings: Findings;
  variables: ToolVariables;
  /** Hears of each value that is surely a credential, by its look or its name. */
  onGuess: (name: string, value: string) => void;
}

/** Code without any of these has no credential that its name would give away. */
const WORTH_PARSING = /key|token|secret|pass|pw|pin|auth|cred|env/i;
/** A line of a key that is written as one string for each line. */
const PEM_LINE = /^[A-Za-z\d+/]{40,76}={0,2}(?:\\r)?(?:\\n)?$/;
const BINDS_ENV =
  /\benv\s*(?::[^=\n]{1,40})?=(?!=)|\b(?:as|for|import) env\b|\b(?:def|lambda) .{0,200}\benv\b|\bdef \w+\([^)]{0,500}\benv\b/;
const BINDS_PROCESS = /\b(?:function|const|let|var|class)\s+process\b|[(,{]\s*process\s*[,)}:=]/;

export function redactCode(source: string, setup: CodeSetup): string {
  return new CodeRedaction(source, setup).result();
}

class CodeRedaction {
  readonly #source: string;
  #setup: CodeSetup;
  readonly #hasPrivateKey: boolean;

  constructor(source: string, setup: CodeSetup) {
    this.#source = source;
    this.#setup = setup;
    this.#hasPrivateKey = source.includes('PRIVATE KEY-----');
  }

  result(): string {
    const [source, { language, scan }] = [this.#source, this.#setup];
    const inWhole = scan(source).filter(({ isKnown, certainty }) => isKnown || certainty === 'certain');
    if (inWhole.length === 0 && !WORTH_PARSING.test(source)) return source;
    const literals = literalsOf(source, language);
    this.#setup = { ...this.#setup, scan: withCopies(scan, this.#likelyKeysIn(literals), 'likely') };
    const isInLiteral = new Uint8Array(source.length);
    for (const { start, end } of literals) isInLiteral.fill(1, start, end);
    const stray = inWhole.filter(({ start, end }) => !isInLiteral.subarray(start, end).includes(1));
    const edits = [...literals.flatMap((literal) => this.#editsOf(literal)), ...this.#strayEdits(stray)];
    return applyEdits(
      source,
      edits.toSorted((a, b) => a.start - b.start),
    );
  }

  /** A value under a name such as `key` may be only an id, so other tools keep it. This code must not, if it loses it once. */
  #likelyKeysIn(literals: Literal[]): Keys {
    const textOf = ({ start, end }: Literal['parts'][number]): string => this.#source.slice(start, end);
    const suspects = literals.flatMap((literal) =>
      literal.parts
        .filter((part) => isKeyLike(textOf(part)))
        .flatMap((part) => this.#suspectsIn(part, literal)),
    );
    const likely = suspects.filter((each) => each.certainty === 'likely' && isKeyLike(textOf(each)));
    return new Map(likely.map((each) => [textOf(each), each.name]));
  }

  #editsOf(literal: Literal): Edit[] {
    const fallback = this.#fallbackEdits(literal);
    if (fallback) return fallback;
    const suspects = withoutOverlaps(literal.parts.flatMap((part) => this.#suspectsIn(part, literal)));
    if (literal.kind === 'comment' || literal.kind === 'fixed') return this.#markEdits(suspects);
    if (literal.kind === 'number') return this.#numberEdits(literal, suspects);

    const encode = /b/i.test(literal.opening) ? '.encode()' : '';
    const moved = suspects.flatMap((suspect) => {
      const name = this.#moveToVariable(suspect, isRedactedByDefault(suspect, 'code'));
      return name === undefined ? [] : [{ ...suspect, read: this.#readOf(name) + encode }];
    });
    const [first] = moved;
    if (!first) return [];
    const { start, end, opening, closing, row } = literal;
    // A string in a row keeps both of its ends, to which its neighbours are joined.
    const [textStart, textEnd] = row ? [] : [start + opening.length, end - closing.length];
    if (first.start === textStart && first.end === textEnd) {
      const space = /\w/.test(this.#source.charAt(start - 1)) ? ' ' : '';
      return [{ start, end, text: space + first.read }];
    }
    if (closing === '`') return moved.map((each) => ({ ...each, text: `\${${each.read}}` }));

    // "a KEY b" becomes ("a " + KEY + " b").
    const edits = moved.map((each) => {
      const [isFirst, isLast] = [each.start === textStart, each.end === textEnd];
      const before = isFirst ? { start, text: '' } : this.#closingAt(each.start, literal);
      return {
        start: before.start,
        end: isLast ? end : each.end,
        text: before.text + each.read + (isLast ? '' : ` + ${opening}`),
      };
    });
    const whole = row ?? literal;
    return [
      { start: whole.start, end: whole.start, text: '(' },
      ...edits,
      { start: whole.end, end: whole.end, text: ')' },
    ];
  }

  /** Ends the string at `index`. A quote just before triple quotes would end it early, so that gets a string of its own. */
  #closingAt(index: number, { start, opening, closing }: Literal): Pick<Edit, 'start' | 'text'> {
    const quote = closing.charAt(0);
    const before = this.#source.slice(start + opening.length, index);
    if (!before.endsWith(quote) || before.endsWith(`\\${quote}`))
      return { start: index, text: `${closing} + ` };
    const prefix = /b/i.test(opening) ? 'b' : '';
    return { start: index - 1, text: `${closing} + ${prefix}${quote === '"' ? `'"'` : `"'"`} + ` };
  }

  #suspectsIn({ start, end }: Literal['parts'][number], { parts, name, kind }: Literal): Suspect[] {
    const text = this.#source.slice(start, end);
    const key = this.#hasPrivateKey && PEM_LINE.test(text) ? 'PRIVATE_KEY' : name;
    return this.#setup
      .scan(text, parts.length === 1 ? key : undefined)
      .filter(({ isKnown }) => isKnown || kind !== 'number')
      .map((suspect) => ({ ...suspect, start: start + suspect.start, end: start + suspect.end }));
  }

  /** Gives `undefined` unless the literal is a credential that stands in for a variable. */
  #fallbackEdits({ fallbackFor: name, parts, kind }: Literal): Edit[] | undefined {
    const [part] = parts;
    if (name === undefined || kind !== 'string' || !part || parts.length > 1) return undefined;
    const value = this.#source.slice(part.start, part.end);
    const { variables, findings } = this.#setup;
    if (isPlaceholder(value) || !(variables.isSecret(name) || looksSecret(name, value))) return undefined;
    const finding = {
      place: this.#placeOf(part.start),
      what: `A fallback value for the secret ${name}`,
      effect: `It is left out, and the tool asks for ${name}.`,
    };
    this.#setup.onGuess(name, valueOf(value));
    if (!findings.decide(finding, true)) return [];
    variables.require(name, valueOf(value));
    return [{ ...part, text: '' }];
  }

  #numberEdits({ start, end, name: label = '' }: Literal, [suspect]: Suspect[]): Edit[] {
    if (suspect?.start !== start || suspect.end !== end) return [];
    const name = this.#moveToVariable(suspect, suspect.certainty === 'certain' || looksSecret(label));
    if (name === undefined) return [];
    const toNumber = this.#setup.language === 'python' ? 'int' : 'Number';
    return [{ start, end, text: `${toNumber}(${this.#readOf(name)})` }];
  }

  /** Outside strings and comments a word is the name of something, unless it could not be there by chance. */
  #strayEdits(suspects: Suspect[]): Edit[] {
    const isName = ({ start, end }: Suspect): boolean =>
      /^[\p{L}_$.]{1,15}$/u.test(this.#source.slice(start, end));
    const isKey = ({ start, end }: Suspect): boolean =>
      this.#setup.scan(this.#source.slice(start, end)).some(({ isCopy }) => !isCopy);
    return this.#markEdits(suspects.filter((suspect) => !isName(suspect) && isKey(suspect)));
  }

  #markEdits(suspects: Suspect[]): Edit[] {
    return suspects.flatMap((suspect) => {
      const text = markOf(suspect.name);
      const finding = {
        place: this.#placeOf(suspect.start),
        ...describe(suspect),
        effect: `It is replaced by ${text}.`,
      };
      return this.#decide(suspect, finding, isRedactedByDefault(suspect, 'code'))
        ? [{ ...suspect, text }]
        : [];
    });
  }

  /** Gives the variable from which the code is to read the suspect, or `undefined` if it stays. */
  #moveToVariable(suspect: Suspect, byDefault: boolean): string | undefined {
    const { variables } = this.#setup;
    const value = valueOf(this.#source.slice(suspect.start, suspect.end));
    const name = variables.nameFor(suspect.name, value);
    const effect = `The code reads it from the secret ${name}, and the tool asks for that.`;
    if (
      !this.#decide(suspect, { place: this.#placeOf(suspect.start), ...describe(suspect), effect }, byDefault)
    )
      return undefined;
    variables.require(name, value);
    return name;
  }

  #decide(suspect: Suspect, finding: NewFinding, byDefault: boolean): boolean {
    const { name, start, end } = suspect;
    if (isSureGuess(suspect)) this.#setup.onGuess(name, valueOf(this.#source.slice(start, end)));
    return this.#setup.findings.decide(finding, byDefault);
  }

  #readOf(name: string): string {
    if (this.#setup.language !== 'python')
      return `${BINDS_PROCESS.test(this.#source) ? 'globalThis.' : ''}process.env.${name}`;
    const environment = BINDS_ENV.test(this.#source) ? '__import__("os").environ' : 'env';
    return `${environment}.get("${name}", "")`;
  }

  #placeOf(index: number): string {
    return `${this.#setup.place}, line ${this.#source.slice(0, index).split('\n').length}`;
  }
}

/** What the text between a string's quotes stands for, as far as its escapes are also JSON's. */
function valueOf(written: string): string {
  try {
    return JSON.parse(`"${written}"`) as string;
  } catch {
    return written;
  }
}
