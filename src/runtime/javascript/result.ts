import type { Json } from '../../schema/types.ts';
import { RuleError, type Job } from '../job.ts';
import { formatPath, type Path } from '../path.ts';

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const { stringify } = JSON;

/** Turns what a tool gave into JSON text. `name` starts each path in messages. @throws RuleError */
export function toJsonText(
  value: unknown,
  name: string,
  limits: Job['resultLimits'],
  warnings: string[],
): string {
  if (value === undefined) warnings.push(`The ${name} is undefined, and became null. Is a return missing?`);
  return stringify(new Converter(name, limits, warnings).convert(value) ?? null);
}

class Converter {
  readonly #path: Path;
  readonly #limits: Job['resultLimits'];
  readonly #warnings: string[];
  readonly #warned = new Set<string>();
  readonly #ancestors: object[] = [];
  /** Never more than the real size. It stops a value that repeats one part a billion times. */
  #size = 0;

  constructor(name: string, limits: Job['resultLimits'], warnings: string[]) {
    this.#path = [name];
    this.#limits = limits;
    this.#warnings = warnings;
  }

  convert(value: unknown): Json | undefined {
    this.#size += typeof value === 'string' ? value.length + 2 : 1;
    if (this.#size > this.#limits.bytes) {
      throw new RuleError(
        'output',
        `The ${this.#path[0]} is larger than the limit of ${this.#limits.bytes / 2 ** 20} MB.`,
      );
    }
    switch (typeof value) {
      case 'string':
      case 'boolean':
      case 'undefined':
        return value;
      case 'number':
        return Number.isFinite(value) ? value : this.#change(null, `is ${value}, and became null`);
      case 'bigint':
        if (Number.isSafeInteger(Number(value))) return Number(value);
        return this.#change(String(value), 'is too large for JSON readers, and became text');
      case 'object':
        return value === null ? null : this.#nested(value);
      default:
        throw this.#refusal(`a ${typeof value}`);
    }
  }

  #nested(value: object): Json | undefined {
    if (this.#ancestors.includes(value)) throw this.#refusal('a circular reference');
    this.#ancestors.push(value);
    const converted = this.#object(value);
    this.#ancestors.pop();
    return converted;
  }

  #object(value: object): Json | undefined {
    if (Array.isArray(value)) return this.#items(value);
    const isPlain = Object.getPrototypeOf(value) === Object.prototype;
    if (isPlain && !('toJSON' in value)) return this.#properties(value);

    if (value instanceof Date) {
      return Number.isNaN(value.getTime())
        ? this.#change(null, 'is an invalid date, and became null')
        : value.toISOString();
    }
    if (value instanceof ArrayBuffer) return this.convert(base64(new Uint8Array(value)));
    if (value instanceof Uint8Array) return this.convert(base64(value));
    if (ArrayBuffer.isView(value) && Symbol.iterator in value)
      return this.#items([...(value as Iterable<unknown>)]);
    if (value instanceof Set) return this.#items([...value]);
    if (value instanceof Map) return this.#properties(this.#keyedByText(value));
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const replacement: unknown = (value.toJSON as () => unknown)();
      return replacement === value ? this.#properties(value) : this.convert(replacement);
    }
    if (value instanceof Error)
      return this.#properties(Object.assign({ name: value.name, message: value.message }, value));
    if (value instanceof String || value instanceof Number || value instanceof Boolean)
      return this.convert(value.valueOf());
    if (value instanceof Promise) throw this.#refusal('a promise (is an await missing?)');

    // Built-in things such as a RegExp or an iterator have no properties, and would pass as {}.
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (kind !== 'Object' && Object.keys(value).length === 0) throw this.#refusal(`a value of type ${kind}`);
    return this.#properties(value);
  }

  #items(items: unknown[]): Json[] {
    const slot = this.#descend();
    const converted: Json[] = [];
    for (let index = 0; index < items.length; index++) {
      this.#path[slot] = index;
      converted.push(this.convert(items[index]) ?? null);
    }
    this.#path.pop();
    return converted;
  }

  #properties(object: object): Json {
    const slot = this.#descend();
    const converted = Object.create(null) as Record<string, Json>;
    for (const key of Object.keys(object)) {
      this.#path[slot] = key;
      const value = this.convert((object as Record<string, unknown>)[key]);
      if (value !== undefined) converted[key] = value;
    }
    this.#path.pop();
    return converted;
  }

  /** Makes room in the path for the keys of one more level. */
  #descend(): number {
    if (this.#path.length > this.#limits.depth) {
      throw new RuleError(
        'output',
        `The ${this.#path[0]} is nested deeper than the limit of ${this.#limits.depth} levels.`,
      );
    }
    return this.#path.push('') - 1;
  }

  #keyedByText(map: Map<unknown, unknown>): object {
    const object = Object.create(null) as Record<string, unknown>;
    for (const [key, value] of map) {
      const converted =
        typeof key === 'number' || typeof key === 'bigint' ? String(key) : (this.convert(key) ?? 'undefined');
      const text = typeof converted === 'string' ? converted : stringify(converted);
      if (text in object) throw this.#refusal(`a map with two keys that both read "${text}"`);
      object[text] = value;
    }
    return object;
  }

  /** Warns once for each kind of change, at the first place where it is made. */
  #change(replacement: Json, what: string): Json {
    if (!this.#warned.has(what)) this.#warnings.push(`${formatPath(this.#path)} ${what}.`);
    this.#warned.add(what);
    return replacement;
  }

  #refusal(what: string): RuleError {
    return new RuleError('output', `${formatPath(this.#path)} is ${what}, which JSON cannot hold.`);
  }
}

/** QuickJS has no `btoa`. */
function base64(bytes: Uint8Array): string {
  const groups: string[] = [];
  for (let at = 0; at < bytes.length; at += 3) {
    const bits = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
    const group =
      BASE64.charAt(bits >> 18) +
      BASE64.charAt((bits >> 12) & 63) +
      BASE64.charAt((bits >> 6) & 63) +
      BASE64.charAt(bits & 63);
    groups.push(group.slice(0, bytes.length - at + 1).padEnd(4, '='));
  }
  return groups.join('');
}
