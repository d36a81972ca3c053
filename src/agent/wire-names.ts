import { freeName } from '../tool/name.ts';

const ACCEPTED_EVERYWHERE = /^[A-Za-z_][\w-]{0,63}$/;
/** Leaves room for a number that keeps two names apart. */
const STEM_LENGTH = 58;

/** For each name, one that every provider accepts. A name that is accepted already stays as it is. */
export function wireNames(names: string[]): Map<string, string> {
  const taken = new Set(names.filter((name) => ACCEPTED_EVERYWHERE.test(name)));
  return new Map(
    names.map((name) => {
      if (ACCEPTED_EVERYWHERE.test(name)) return [name, name];
      const stem = name.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
      const free = freeName(stem.slice(0, STEM_LENGTH), (candidate) => taken.has(candidate));
      taken.add(free);
      return [name, free];
    }),
  );
}
