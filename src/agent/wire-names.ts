import { claimName } from '../tool/name.ts';

const ACCEPTED_EVERYWHERE = /^[A-Za-z_][\w-]{0,63}$/;
/** Leaves room for a number that keeps two names apart. */
const STEM_LENGTH = 58;

/** For each name, one that every provider accepts. A name that is accepted already stays as it is. */
export function wireNames(names: string[]): Map<string, string> {
  const substitutes = substituteNames(names, (name) => !ACCEPTED_EVERYWHERE.test(name), /[^\w-]/g);
  return new Map(names.map((name) => [name, substitutes.get(name) ?? name]));
}

/** For each refused name, one without the `stray` characters that no other has. */
export function substituteNames(
  names: string[],
  isRefused: (name: string) => boolean,
  stray: RegExp,
): Map<string, string> {
  const taken = new Set(names);
  const stemOf = (name: string): string =>
    name
      .replace(stray, '_')
      .replace(/^(?![A-Za-z_])/, '_')
      .slice(0, STEM_LENGTH);
  return new Map(names.filter(isRefused).map((name) => [name, claimName(stemOf(name), taken)]));
}
