import { redactorOf, type RedactNamed } from '../../runtime/secrets.ts';
import { secretFinder, type FindSecrets, type Range } from '../../runtime/secrets/find.ts';
import { isCommon, percentDecoded } from '../../runtime/secrets/parts.ts';
import { variableNameFor } from '../../tool/credential-names.ts';
import { certaintyOf, findCredentials, looksSecret, type Certainty } from '../../tool/credentials.ts';

/** A part of a text that is a known secret, or looks like a credential. */
export interface Suspect extends Range {
  isKnown: boolean;
  /** Nothing here gives it away, but the same text is a credential elsewhere. */
  isCopy?: boolean;
  /** `chance`: a secret that is also an ordinary word or number. */
  certainty: Certainty | 'chance';
}

/** `key` is what the text is called. */
export type Scan = (text: string, key?: string) => Suspect[];

/**
 * What a text is, and the suspects that are redacted there by default. The more a wrong guess would break, the surer
 * it must be: a trace only loses a word, but a tool misreads its input, and a test or a schema stops working.
 */
const REDACTED_IN = {
  trace: ['certain', 'likely', 'possible', 'chance'],
  input: ['certain', 'likely', 'possible'],
  code: ['certain', 'likely'],
  definition: ['certain'],
} satisfies Record<string, Suspect['certainty'][]>;

export type TextKind = keyof typeof REDACTED_IN;

/** As in a setting, a query or a tag, also when escaped. */
const NAME_BEFORE = /(?<=([\w-]{1,60})[\\"'*]{0,3} {0,20}(?:[=:>]|%3D)[ \\"'`*]{0,8})/y;
/** As in a sentence, a command or a header. */
const CALLED_PASSWORD =
  /(?<=(?:pass(?:word|code|phrase)|pwd|\bbearer)(?:[\w ]{0,30} (?:is|was))? {1,3}["'`]?)/iy;
const CALLED_PIN = /(?<=\bpin(?: code| number)?(?: is| was)? {1,3})\d/iy;
const URL_PASSWORD = /(?<=(?:\/\/|%2F%2F)[^\s:@/]{0,100}(?::|%3A))[^@]{1,60}?(?=@|%40)/y;
const WORD_OR_NUMBER = /^(?:[\p{L} ]+|-?[\d.]+|.{1,3})$/u;
/** A number that is not round, and has a leading zero or too many digits for a year or a port. */
const PIN = /^(?:\d{5,}|0\d{3})(?<!00)$/;

export function isRedactedByDefault({ certainty }: Suspect, kind: TextKind): boolean {
  return (REDACTED_IN[kind] as string[]).includes(certainty);
}

export function isSureGuess({ isKnown, certainty }: Suspect): boolean {
  return !isKnown && certainty === 'certain';
}

export function describe(suspect: Suspect): { what: string; isKnown: boolean } {
  return { what: wordsFor(suspect), isKnown: suspect.isKnown };
}

function wordsFor({ name, isKnown, certainty }: Suspect): string {
  if (!isKnown) return `A value that looks like a credential (${name})`;
  return certainty === 'certain'
    ? `The value of the secret ${name}`
    : `The same text as the secret ${name}, perhaps by chance`;
}

/** Finds the known secrets in a text, and what looks like a credential. */
export class Scanner {
  readonly #find: FindSecrets;
  readonly #names: Set<string>;

  constructor(secrets: [name: string, value: string][]) {
    this.#find = secretFinder(secrets);
    this.#names = new Set(secrets.map(([name]) => name));
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  /** In order, with no overlaps. `key` is what the text is called, as in `password: "…"`. */
  scan(text: string, key?: string): Suspect[] {
    // A restore fills in the mark of a known secret, so another value must not get that mark.
    const guessed = guessesIn(text, key).map((guess) =>
      this.has(guess.name) ? { ...guess, name: `OTHER_${guess.name}` } : guess,
    );
    const known = this.known(text, key);
    // A word that is a secret and also stands where a password does is not there by chance.
    const starts = new Set(guessed.map(({ start }) => start));
    for (const suspect of known) if (starts.has(suspect.start)) suspect.certainty = 'certain';
    return withoutOverlaps([...known, ...guessed]);
  }

  /** The secrets that these texts may hold by chance, as they are spelled there. */
  wordsIn(texts: string[]): Set<string> {
    const words = texts.flatMap((text) =>
      this.known(text)
        .filter(({ certainty }) => certainty === 'chance')
        .map(({ start, end }) => text.slice(start, end)),
    );
    return new Set(words);
  }

  known(text: string, key?: string): Suspect[] {
    return this.#find(text).map(({ isCommon: mayBeByChance, ...range }) => {
      const isByChance =
        mayBeByChance &&
        isOrdinary(text.slice(range.start, range.end)) &&
        !standsAsCredential(text, range, key);
      return { ...range, isKnown: true, certainty: isByChance ? 'chance' : 'certain' };
    });
  }
}

/**
 * For what a model or a test is to act on, which a mark would mislead. A secret that may be there by chance stays,
 * if `mayStay` agrees.
 */
export function inputRedactor(
  secrets: [name: string, value: string][],
  mayStay: (word: string) => boolean = () => true,
): RedactNamed {
  if (secrets.length === 0) return (value) => value;
  const scanner = new Scanner(secrets);
  return redactorOf((text, key) =>
    scanner
      .known(text, key)
      .filter(({ certainty, start, end }) => certainty !== 'chance' || !mayStay(text.slice(start, end))),
  );
}

/** Also as a URL spells it, but not in base64. */
function isOrdinary(found: string): boolean {
  const plain = percentDecoded(found).replaceAll('+', ' ');
  return isCommon(plain) && WORD_OR_NUMBER.test(plain) && !PIN.test(plain);
}

function standsAsCredential(text: string, { start, end }: Range, key: string | undefined): boolean {
  const matchOf = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(text);
  };
  const label = end - start === text.length ? key : matchOf(NAME_BEFORE)?.[1];
  return (
    looksSecret(label ?? '') ||
    [CALLED_PASSWORD, CALLED_PIN].some(matchOf) ||
    matchOf(URL_PASSWORD)?.[0].length === end - start
  );
}

function guessesIn(text: string, key: string | undefined): Suspect[] {
  const certainty = key === undefined ? undefined : certaintyOf(key, text);
  const inside = findCredentials(text);
  const whole = certainty
    ? [{ name: variableNameFor(key ?? ''), start: 0, end: text.length, certainty }]
    : [];
  return [...whole, ...inside].map((credential) => ({ ...credential, isKnown: false }));
}

/** Of suspects that overlap, the first and longest gives the name, and the surest the certainty. */
export function withoutOverlaps(suspects: Suspect[]): Suspect[] {
  const result: Suspect[] = [];
  for (const suspect of suspects.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || suspect.start >= last.end) result.push({ ...suspect });
    else {
      last.end = Math.max(last.end, suspect.end);
      if (suspect.certainty === 'certain') last.certainty = 'certain';
    }
  }
  return result;
}
