// A secret that is being typed or erased is not whole, but gives most of itself away.
import { isCommon, partsOf } from '../../runtime/secrets/parts.ts';

/** Of a fragment. Words and numbers occur by chance, so they must be longer. */
const LENGTH = { least: 6, most: 8, ofWords: 12 };
const WORDS_OR_NUMBER = /^(?:[\p{L} _-]+|[\d.]+)$/u;
const ORIGIN = /^[\w+]+:\/\/[^/]*/;

/** Each fragment with the name of its secret. */
export function fragmentsOf(secrets: [name: string, value: string][]): [name: string, fragment: string][] {
  return secrets.flatMap(([name, value]) =>
    privatePartsOf(value)
      .flatMap(piecesOf)
      .map((fragment): [string, string] => [name, fragment]),
  );
}

/** Where a secret has inner parts, such as the token in a URL, the rest of it is often public. */
function privatePartsOf(secret: string): string[] {
  const parts = partsOf(secret);
  return parts
    .filter((part) => !parts.some((other) => other !== part && part.includes(other)))
    .map((part) => part.replace(ORIGIN, ''))
    .filter((part) => !isCommon(part));
}

function piecesOf(part: string): string[] {
  const length = Math.max(LENGTH.least, Math.min(LENGTH.most, Math.ceil(part.length / 2)));
  return Array.from(part, (_, start) => {
    const wanted = WORDS_OR_NUMBER.test(part.slice(start, start + length)) ? LENGTH.ofWords : length;
    return start + wanted <= part.length ? part.slice(start, start + wanted) : [];
  }).flat();
}
