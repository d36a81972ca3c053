import type { Tasks } from './tasks.ts';

type Callback = (...values: unknown[]) => unknown;

const MAX_DELAY = 2 ** 31 - 1;

export function checkCallback(callback: unknown): void {
  if (typeof callback !== 'function')
    throw new TypeError('The "callback" argument must be of type function.');
}

export function createTimers(tasks: Tasks): object {
  /** Those that code has turned into a number, by which it may clear them. */
  const numbered = new Map<number, Timeout>();

  class Timeout {
    readonly #id = tasks.newId();
    readonly #delay: number;
    readonly #task: () => unknown;
    #hasRef = true;
    #isClosed = false;

    constructor(callback: Callback, delay: number, values: unknown[], repeats = false) {
      checkCallback(callback);
      this.#delay = delay;
      this.#task = () => {
        if (repeats) this.refresh();
        return callback.apply(this, values);
      };
      this.refresh();
    }

    refresh(): this {
      if (!this.#isClosed) tasks.after(this.#delay, this.#id, this.#task);
      return this;
    }

    close(): this {
      this.#isClosed = true;
      tasks.cancel(this.#id);
      return this;
    }

    // A run ends with its result whatever timers are left, so these only keep the flag.
    ref(): this {
      this.#hasRef = true;
      return this;
    }

    unref(): this {
      this.#hasRef = false;
      return this;
    }

    hasRef(): boolean {
      return this.#hasRef;
    }

    [Symbol.toPrimitive](): number {
      numbered.set(this.#id, this);
      return this.#id;
    }
  }

  const inRange = (delay: unknown): number =>
    Number(delay) >= 1 && Number(delay) <= MAX_DELAY ? Number(delay) : 1;
  const clear = (timer: unknown): void =>
    void (timer instanceof Timeout ? timer : numbered.get(Number(timer)))?.close();

  return {
    setTimeout: (callback: Callback, delay: unknown, ...values: unknown[]) =>
      new Timeout(callback, inRange(delay), values),
    setInterval: (callback: Callback, delay: unknown, ...values: unknown[]) =>
      new Timeout(callback, inRange(delay), values, true),
    setImmediate: (callback: Callback, ...values: unknown[]) => new Timeout(callback, 0, values),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
    queueMicrotask(callback: Callback) {
      checkCallback(callback);
      tasks.microtask(callback);
    },
  };
}
