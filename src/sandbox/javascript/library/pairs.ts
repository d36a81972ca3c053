import { toText } from './common.ts';

/** What `URLSearchParams` and `FormData` share: an ordered list in which a name may repeat. */
export abstract class Pairs<Value> {
  #pairs: [string, Value][] = [];

  /** Makes what the list holds of what was given for a value. */
  protected abstract toValue(value: unknown, ...more: unknown[]): Value;

  /** Every change comes through here. */
  protected replaceAll(pairs: [string, Value][]): void {
    this.#pairs = pairs;
  }

  append(name: unknown, value: unknown, ...more: unknown[]): void {
    this.#pairs.push([toText(name), this.toValue(value, ...more)]);
    this.replaceAll(this.#pairs);
  }

  set(name: unknown, value: unknown, ...more: unknown[]): void {
    const key = toText(name);
    const first = this.#pairs.findIndex(([other]) => other === key);
    const others = this.#pairs.filter(([other]) => other !== key);
    this.replaceAll(
      others.toSpliced(first < 0 ? others.length : first, 0, [key, this.toValue(value, ...more)]),
    );
  }

  delete(name: unknown, value?: unknown): void {
    const matches = this.#matcher(name, value);
    this.replaceAll(this.#pairs.filter((pair) => !matches(pair)));
  }

  has(name: unknown, value?: unknown): boolean {
    return this.#pairs.some(this.#matcher(name, value));
  }

  get(name: unknown): Value | null {
    return this.#pairs.find(this.#matcher(name))?.[1] ?? null;
  }

  getAll(name: unknown): Value[] {
    return this.#pairs.filter(this.#matcher(name)).map(([, value]) => value);
  }

  forEach(visit: (value: Value, name: string, list: this) => void, owner?: unknown): void {
    for (const [name, value] of this) visit.call(owner, value, name, this);
  }

  /** It sees changes made along the way, as Node's does. */
  *entries(): Generator<[string, Value]> {
    for (let index = 0, pair; (pair = this.#pairs[index]); index++) yield [...pair];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<Value> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<[string, Value]> {
    return this.entries();
  }

  #matcher(name: unknown, value?: unknown): (pair: [string, Value]) => boolean {
    const key = toText(name);
    return (pair) => pair[0] === key && (value === undefined || pair[1] === toText(value));
  }
}
