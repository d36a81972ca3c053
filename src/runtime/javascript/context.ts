import { isObject } from '../../schema/json.ts';
import type { ContextHooks } from '../../tool/program.ts';

const METHODS = {
  get(this: Record<string, unknown>, key: string, fallback?: unknown): unknown {
    return Object.hasOwn(this, key) ? this[key] : fallback;
  },
};
Object.defineProperty(METHODS, 'get', { enumerable: false });

const NOT_AN_OBJECT =
  'context was given a value that is not an object. The conversation keeps the context that it had.';

/** The conversation's context, which the code may change or replace. */
export class Context implements ContextHooks {
  current: object;
  readonly #followers: ((context: object) => void)[] = [];
  /** What the code's variables held while they stood for the context. */
  readonly #versions = new Set<unknown>();
  readonly #warnings: string[];

  constructor(values: object, warnings: string[]) {
    this.current = this.#adopt(values);
    this.#warnings = warnings;
  }

  follow(onReplaced: (context: object) => void): void {
    this.#followers.push(onReplaced);
  }

  assign(previous: unknown, read: () => unknown, result: unknown): unknown {
    // A parameter that held something else, such as an input, is the code's own.
    if (!this.#versions.has(previous)) return result;
    const value = read();
    if (isObject(value)) {
      this.current = this.#adopt(value);
      for (const onReplaced of this.#followers) onReplaced(value);
    } else if (!this.#warnings.includes(NOT_AN_OBJECT)) this.#warnings.push(NOT_AN_OBJECT);
    return result;
  }

  #adopt(values: object): object {
    if (Object.getPrototypeOf(values) === Object.prototype) Reflect.setPrototypeOf(values, METHODS);
    this.#versions.add(values);
    return values;
  }
}
