import { defineMethods } from '../guest/define.ts';
import { unavailable } from './core.ts';

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const NOT_CLONEABLE = /^(Promise|Symbol|Weak\w+|URL\w*|Headers|Request|Response|\w*Generator|\w+ Iterator)$/;

const refusal = (what: string): Error => new DOMException(`${what} could not be cloned.`, 'DataCloneError');

export function structuredClone(root: unknown, options?: { transfer?: unknown[] }): unknown {
  if (options?.transfer?.length)
    throw unavailable("structuredClone's transfer", 'Leave it out, to get a copy.');
  const copies = new Map<unknown, object>();

  function clone(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') throw refusal(String(value));
    if (typeof value !== 'object' || value === null) return value;
    const known = copies.get(value);
    if (known) return known;

    const whole = withoutMembers(value, clone);
    const copy = whole ?? (Array.isArray(value) ? new Array<unknown>(value.length) : {});
    copies.set(value, copy);
    if (value instanceof Map)
      for (const [key, item] of value) (copy as typeof value).set(clone(key), clone(item));
    else if (value instanceof Set) for (const item of value) (copy as typeof value).add(clone(item));
    else if (value instanceof Error && 'cause' in value) defineMethods(copy, { cause: clone(value.cause) });
    if (whole) return copy;

    for (const [key, item] of Object.entries(value)) {
      // Assigning this one would change the prototype.
      if (key === '__proto__')
        Object.defineProperty(copy, key, { writable: true, enumerable: true, configurable: true });
      (copy as Record<string, unknown>)[key] = clone(item);
    }
    return copy;
  }
  return clone(root);
}

/** The copy of a built-in, still empty if it is a collection. `undefined` for what is copied property by property. */
function withoutMembers(value: object, clone: (value: unknown) => unknown): object | undefined {
  if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) return undefined;
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Error) {
    const Kind = ERRORS.find(({ name }) => name === value.name) ?? Error;
    return Object.assign(new Kind(value.message), { stack: value.stack });
  }

  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (ArrayBuffer.isView(value)) {
    const View = Reflect.get(globalThis, kind) as new (...values: unknown[]) => object;
    return new View(
      clone(value.buffer),
      value.byteOffset,
      'length' in value ? value.length : value.byteLength,
    );
  }
  if (['Number', 'String', 'Boolean', 'BigInt'].includes(kind)) return Object(value.valueOf()) as object;
  if (kind === 'Blob' || kind === 'File') return (value as Blob).slice(0, undefined, (value as Blob).type);
  if (NOT_CLONEABLE.test(kind)) throw refusal(`#<${kind}>`);
  return undefined;
}
