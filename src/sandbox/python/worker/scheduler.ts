type Callback = () => unknown;

/** Runs the callbacks of Python's event loop. Each points into the heap, so none may outlive its run. */
export class Scheduler {
  /** Something else set a timer, such as `signal.alarm`, and that cannot be dropped from here. */
  hasStrayTimer = false;
  readonly #setTimeout = setTimeout.bind(globalThis);
  readonly #channel = new MessageChannel();
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  #ready: Callback[] = [];

  constructor() {
    this.#channel.port1.onmessage = () => this.#ready.shift()?.();
    globalThis.setTimeout = new Proxy(setTimeout, {
      apply: (original, _this, values) => {
        this.hasStrayTimer = true;
        return Reflect.apply(original, globalThis, values) as unknown;
      },
    });
  }

  readonly schedule = (callback: Callback, delayMs = 0): void => {
    // `setTimeout` waits at least 4 ms once it is nested.
    if (delayMs <= 0) {
      this.#ready.push(callback);
      this.#channel.port2.postMessage(null);
      return;
    }
    const timer = this.#setTimeout(() => {
      this.#timers.delete(timer);
      callback();
    }, Math.ceil(delayMs));
    this.#timers.add(timer);
  };

  dropAll(): void {
    this.#ready = [];
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
  }
}
