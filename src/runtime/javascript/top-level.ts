import type { ImportHooks, ProgramHooks } from '../../tool/program.ts';
import type { Context } from './context.ts';
import { isGenerator, keepingLastYield } from './generators.ts';
import type { ToolObject } from './tool-object.ts';

type Callable = (...values: unknown[]) => unknown;

/** Watches a program's top-level code for what the rules on results need to know. */
export class TopLevel implements ProgramHooks {
  readonly context: Context;
  readonly load: ImportHooks['load'];
  readonly loaded: ImportHooks['loaded'];
  readonly import: ImportHooks['import'];
  readonly unbound: ImportHooks['unbound'];
  readonly meta: ImportHooks['meta'];
  default?: unknown;
  /** Set unless the code returned at top level. */
  ending?: { variables: Record<string, () => unknown>; entry?: () => unknown };
  lastStatement?: { value: unknown };
  readonly toolObjects: ToolObject[] = [];
  readonly #lastCalls = new Map<unknown, () => unknown>();
  readonly #onRejection: (reason: unknown) => void;

  constructor(context: Context, imports: ImportHooks, onRejection: (reason: unknown) => void) {
    this.context = context;
    this.load = imports.load;
    this.loaded = imports.loaded;
    this.import = imports.import;
    this.unbound = imports.unbound;
    this.meta = imports.meta;
    this.#onRejection = onRejection;
  }

  /** The last top-level call of a function, as a function that returns or throws as that call did. */
  lastCallOf(callee: unknown): (() => unknown) | undefined {
    return this.#lastCalls.get(callee);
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
