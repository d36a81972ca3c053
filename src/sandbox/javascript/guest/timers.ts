import type { Send } from '../protocol.ts';

type Callback = (...values: unknown[]) => unknown;

const MAX_DELAY = 2 ** 31 - 1;

/** `fail` ends the run, as an uncaught error ends a Node process. */
export function createTimers(
  send: Send,
  fail: (error: unknown) => void,
): { globals: object; fire: (id: number) => void } {
  const callbacks = new Map<number, () => unknown>();
  let lastId = 0;

  function schedule(repeats: boolean, callback: Callback, givenDelay: unknown, values: unknown[]): number {
    if (typeof callback !== 'function') throw new TypeError('The callback of a timer must be a function');
    const id = ++lastId;
    const delay = Number(givenDelay) >= 1 && Number(givenDelay) <= MAX_DELAY ? Number(givenDelay) : 1;
    callbacks.set(id, () => {
      if (repeats) send({ type: 'set-timer', id, delay });
      else callbacks.delete(id);
      return callback(...values);
    });
    send({ type: 'set-timer', id, delay });
    return id;
  }

  function clear(id: number): void {
    if (callbacks.delete(id)) send({ type: 'clear-timer', id });
  }

  function queueMicrotask(callback: () => unknown): void {
    Promise.resolve()
      .then(() => callback())
      .catch(fail);
  }

  return {
    globals: {
      setTimeout: (callback: Callback, delay: unknown, ...values: unknown[]) =>
        schedule(false, callback, delay, values),
      setInterval: (callback: Callback, delay: unknown, ...values: unknown[]) =>
        schedule(true, callback, delay, values),
      clearTimeout: clear,
      clearInterval: clear,
      queueMicrotask,
    },
    fire: (id) => queueMicrotask(() => callbacks.get(id)?.()),
  };
}
