// Environment markers: the part of a requirement after its semicolon.
import { satisfies, valid, validRange } from '@renovatebot/pep440';
import { PackageError } from '../package-error.ts';

const TOKEN = /"[^"]*"|'[^']*'|[()]|[<>=!~]+|not\s+in\b|[\w.]+|\S/g;

/** `values` has what each name stands for. Throws a `PackageError` for a marker that cannot be read. */
export function markerHolds(marker: string, values: Record<string, string>): boolean {
  const tokens: string[] = marker.match(TOKEN) ?? [];
  const unreadable = (): PackageError => new PackageError(`The condition "${marker}" cannot be read.`);
  const skip = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;

  function anyOf(): boolean {
    const results = [allOf()];
    while (skip('or')) results.push(allOf());
    return results.includes(true);
  }

  function allOf(): boolean {
    const results = [condition()];
    while (skip('and')) results.push(condition());
    return !results.includes(false);
  }

  function condition(): boolean {
    const isGroup = skip('(');
    const result = isGroup ? anyOf() : compare(value(), tokens.shift()?.replace(/\s+/, ' '), value());
    if (result === undefined || (isGroup && !skip(')'))) throw unreadable();
    return result;
  }

  function value(): string {
    const token = tokens.shift() ?? '';
    if (/^["']./s.test(token)) return token.slice(1, -1);
    // Old wheels write `sys.platform`.
    const name = token.replace('.', '_');
    if (!Object.hasOwn(values, name)) throw unreadable();
    return values[name] ?? '';
  }

  const result = anyOf();
  if (tokens.length > 0) throw unreadable();
  return result;
}

function compare(left: string, operator = '', right = ''): boolean | undefined {
  if (operator === 'in' || operator === 'not in') return right.includes(left) === (operator === 'in');
  if (valid(left) && validRange(operator + right))
    return satisfies(left, operator + right, { prereleases: true });
  if (operator === '==' || operator === '!=') return (left === right) === (operator === '==');
  return ['<', '<=', '>', '>=', '~='].includes(operator) ? false : undefined;
}
