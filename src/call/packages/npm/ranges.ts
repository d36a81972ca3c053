import validRange from 'semver/ranges/valid';
import { packageNameOf } from '../../../source/javascript/specifiers.ts';
import { PackageError } from '../package-error.ts';

/** A package that the tool, or another package, depends on. */
export interface Dependency {
  /** What it is imported as. Only `alias@npm:name@range` makes that differ from its name. */
  alias: string;
  name: string;
  /** A semver range, or a tag such as `latest`. */
  range: string;
}

const MAX_LENGTH = 300;
const TAG = /^[a-z][\w.-]*$/i;

/** Reads a tool's `packages`, each written as for `npm install`. Throws a `PackageError` that says what is wrong. */
export function readRanges(lines: string[]): Dependency[] {
  const byAlias = new Map<string, Dependency>();
  for (const line of lines.map((each) => each.replace(/(^|\s)#.*/s, '').trim()).filter(Boolean)) {
    const dependency = line.length > MAX_LENGTH ? undefined : dependencyOf(...splitName(line));
    if (!dependency)
      throw new PackageError(
        `"${line.slice(0, MAX_LENGTH)}" is not a package of the npm registry. Write one on each line, such as date-fns@^4.`,
      );
    const other = byAlias.get(dependency.alias);
    if (other && (other.name !== dependency.name || other.range !== dependency.range))
      throw new PackageError(
        `${other.alias} is named twice. For a second version, give it another name, as in old-${other.alias}@npm:${other.name}@1.`,
      );
    byAlias.set(dependency.alias, dependency);
  }
  return [...byAlias.values()];
}

/** From an entry of a package.json. Nothing for one that is not in a registry, such as a git URL. */
export function dependencyOf(alias: string, wanted: string): Dependency | undefined {
  const [name, range] = wanted.startsWith('npm:') ? splitName(wanted.slice('npm:'.length)) : [alias, wanted];
  const isValid =
    [alias, name].every((each) => packageNameOf(each) === each) &&
    (validRange(range, { loose: true }) !== null || TAG.test(range));
  return isValid ? { alias, name, range: range.trim() || '*' } : undefined;
}

function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
