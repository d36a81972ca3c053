// Often only the name beside a key gives it away, and the key also stands elsewhere without one, as in a URL.
import { secretFinder } from '../../runtime/secrets/find.ts';
import type { Certainty } from '../../tool/credentials.ts';
import { withoutOverlaps, type Scan, type Suspect } from './scanner.ts';

/** By value, the name of each. */
export type Keys = Map<string, string>;

const MIN_KEY_LENGTH = 16;
/** Such as `AUTH0`, `oauth2client` or `clientSecret2`. */
const WORD = /^(?:[A-Z]*\d*[A-Z]*|[a-z]*\d*[a-z]*|[A-Z]?[a-z]{2,}\d*(?:[A-Z][a-z]{2,}\d*)*)$/;
const MAX_WORD_LENGTH = 60;

/** Any other value may be the name of something where else it stands. */
export function isKeyLike(value: string): boolean {
  const isWord = (part: string): boolean => part.length <= MAX_WORD_LENGTH && WORD.test(part);
  return value.length >= MIN_KEY_LENGTH && /\d/.test(value) && !value.split(/[_.\s/-]/).every(isWord);
}

/** A quick look, which saves parsing most texts twice. */
export function mayHoldKey(text: string): boolean {
  return /\d[^\s"'`]{8}|[^\s"'`]{8}\d/.test(text);
}

/** Also finds the keys. Where one has a name of its own beside it, that name holds. */
export function withCopies(scan: Scan, keys: Keys, certainty: Certainty): Scan {
  if (keys.size === 0) return scan;
  const find = secretFinder(Array.from(keys, ([value, name]) => [name, value]));
  return (text, key) => {
    const copies = find(text).map((match): Suspect => ({
      ...match,
      isKnown: false,
      isCopy: true,
      certainty,
    }));
    return withoutOverlaps([...scan(text, key), ...copies]);
  };
}
