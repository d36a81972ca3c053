import { INSPECT, shownAs, tagClasses } from '../common.ts';

export const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function nameOf(given: unknown): string {
  const name = String(given);
  if (!TOKEN.test(name)) throw new TypeError(`"${name}" is an invalid header name.`);
  return name.toLowerCase();
}

/** The message leaves the value out, since it is often a key. */
function valueOf(name: unknown, given: unknown): string {
  const value = String(given).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\r\n\u0100-\uffff]/.test(value))
    throw new TypeError(
      `The value of the header ${String(name)} has a line break or a character outside Latin-1.`,
    );
  return value;
}

export class Headers {
  readonly #values = new Map<string, string[]>();

  constructor(given: unknown = {}) {
    if (typeof given !== 'object' || given === null)
      throw new TypeError('Headers must be an object or a list of pairs.');
    const pairs = Symbol.iterator in given ? (given as Iterable<unknown[]>) : Object.entries(given);
    for (const pair of pairs) {
      if (pair.length !== 2) throw new TypeError('Each header must be a pair of a name and a value.');
      this.append(pair[0], pair[1]);
    }
  }

  append(name: unknown, value: unknown): void {
    const key = nameOf(name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), valueOf(name, value)]);
  }

  set(name: unknown, value: unknown): void {
    this.#values.set(nameOf(name), [valueOf(name, value)]);
  }

  delete(name: unknown): void {
    this.#values.delete(nameOf(name));
  }

  has(name: unknown): boolean {
    return this.#values.has(nameOf(name));
  }

  get(name: unknown): string | null {
    const key = nameOf(name);
    return this.#values.get(key)?.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#values.get('set-cookie') ?? [])];
  }

  forEach(visit: (value: string, name: string, headers: this) => void, owner?: unknown): void {
    for (const [name, value] of this) visit.call(owner, value, name, this);
  }

  *entries(): Generator<[string, string]> {
    for (const name of [...this.#values.keys()].sort())
      for (const value of name === 'set-cookie' ? this.getSetCookie() : [this.get(name) ?? ''])
        yield [name, value];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<string> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<[string, string]> {
    return this.entries();
  }

  [INSPECT](): string {
    return shownAs('Headers', Object.fromEntries(this));
  }
}

tagClasses({ Headers });
