import { bytesOf } from '../common.ts';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const kindOf = (value: object): string => Object.prototype.toString.call(value);

/** What a built-in holds apart from its properties. */
function innerValues(value: object): unknown[] {
  if (Array.isArray(value)) return [value.length];
  if (value instanceof RegExp) return [String(value)];
  if (value instanceof Error) return [value.name, value.message];
  if (value instanceof ArrayBuffer || value instanceof DataView) return [bytesOf(value).join()];
  if (kindOf(value) === '[object URL]') return [(value as URL).href];
  return /^\[object (Date|Number|String|Boolean|BigInt)\]$/.test(kindOf(value)) ? [value.valueOf()] : [];
}

/** By the rules of Node's `assert.deepStrictEqual`, or of `assert.deepEqual`. */
export function isDeepEqual(first: unknown, second: unknown, isStrict: boolean): boolean {
  /** The pairs being compared, so that a cycle ends. */
  const open: [object, object][] = [];

  function equal(a: unknown, b: unknown): boolean {
    if (Object.is(a, b)) return true;
    // eslint-disable-next-line eqeqeq -- The loose comparison is defined by this operator.
    if (!isObject(a) || !isObject(b)) return !isStrict && !isObject(a) && !isObject(b) && a == b;
    if (kindOf(a) !== kindOf(b) || (isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)))
      return false;
    if (open.some((pair) => pair[0] === a && pair[1] === b)) return true;
    open.push([a, b]);
    const inner = innerValues(b);
    const result =
      innerValues(a).every((value, at) => Object.is(value, inner[at])) &&
      sameMembers(a, b) &&
      sameProperties(a, b);
    open.pop();
    return result;
  }

  function sameMembers(a: object, b: object): boolean {
    if (!(a instanceof Map || a instanceof Set)) return true;
    const unmatched = [...(b as Iterable<unknown>)];
    for (const member of a) {
      const at = unmatched.findIndex((other) => equal(member, other));
      if (at < 0) return false;
      unmatched.splice(at, 1);
    }
    return unmatched.length === 0;
  }

  function sameProperties(a: object, b: object): boolean {
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length &&
      keys.every((key) => Object.hasOwn(b, key) && equal(Reflect.get(a, key), Reflect.get(b, key)))
    );
  }

  return equal(first, second);
}
