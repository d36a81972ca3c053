import type { ProgramHooks } from '../../tool/program.ts';
import type { Context } from './context.ts';
import { isGenerator, keepingLastYield } from './generators.ts';
import type { ToolObject } from './tool-object.ts';

type Callable = (...values: unknown[]) => unknown;

/** Watches a program's top-level code for what the rules on results need to know. */
export class TopLevel implements ProgramHooks {
  readonly context: Context;
  default?: unknown;
  /** Set unless the code returned at top level. */
  ending?: { variables: Record<string, () => unknown>; entry?: () => unknown };
  lastStatement?: { value: unknown };
  readonly toolObjects: ToolObject[] = [];
  readonly #lastCalls = new Map<unknown, () => unknown>();
  readonly #require: (specifier: string) => unknown;
  readonly #onRejection: (reason: unknown) => void;

  constructor(
    context: Context,
    require: (specifier: string) => unknown,
    onRejection: (reason: unknown) => void,
  ) {
    this.context = context;
    this.#require = require;
    this.#onRejection = onRejection;
  }

  /** The last top-level call of a function, as a function that returns or throws as that call did. */
  lastCallOf(callee: unknown): (() => unknown) | undefined {
    return this.#lastCalls.get(callee);
  }

  load(specifier: string): unknown {
    const exports = this.#require(specifier) as object;
    return 'default' in exports
      ? exports
      : Object.assign(Object.create(exports) as object, { default: exports });
  }

  import(specifier: string): Promise<unknown> {
    return Promise.resolve().then(() => this.load(specifier));
  }

  watch(callee: unknown, owner?: unknown): unknown {
    if (typeof callee !== 'function') return callee;
    return (...values: unknown[]) => {
      try {
        const value = (callee as Callable).apply(owner, values);
        this.#lastCalls.set(callee, isGenerator(value) ? keepingLastYield(value) : () => value);
        return value;
      } catch (error) {
        this.#lastCalls.set(callee, () => {
          throw error;
        });
        throw error;
      }
    };
  }

  watchMethod(owner: unknown, name: string): unknown {
    return this.watch((owner as Record<string, unknown>)[name], owner);
  }

  toolObject(name: string, value: unknown): unknown {
    if (typeof value === 'object' && value !== null) {
      this.toolObjects.push({ holder: name, value: value as Record<string, unknown> });
    }
    return value;
  }

  last(value: unknown): void {
    this.lastStatement = { value };
  }

  unawaited(value: unknown): unknown {
    if (value instanceof Promise) value.catch(this.#onRejection);
    return value;
  }

  unawaitedCalls(callback: unknown): unknown {
    const unawaited = this.unawaited.bind(this);
    return function (this: unknown, ...values: unknown[]) {
      return unawaited((callback as Callable).apply(this, values));
    };
  }

  end(variables: Record<string, () => unknown>, entry?: () => unknown): void {
    this.ending = { variables, entry };
  }
}
