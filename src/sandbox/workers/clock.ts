/** A job's time limit, which can stand still while the job waits for a person or a download. */
export class Clock {
  readonly #limitMs: number;
  readonly #onTimeout: () => void;
  #spentMs = 0;
  #running: { since: number; timer: ReturnType<typeof setTimeout> } | undefined;
  #pauses = 0;
  #isStopped = false;

  constructor(limitMs: number, onTimeout: () => void) {
    this.#limitMs = limitMs;
    this.#onTimeout = onTimeout;
    this.#resume();
  }

  async pausedDuring<Value>(waiting: Promise<Value>): Promise<Value> {
    this.#pauses++;
    this.#pause();
    try {
      return await waiting;
    } finally {
      if (--this.#pauses === 0 && !this.#isStopped) this.#resume();
    }
  }

  /** Gives the time that was on the clock. */
  stop(): number {
    this.#isStopped = true;
    this.#pause();
    return this.#spentMs;
  }

  #resume(): void {
    const timer = setTimeout(this.#onTimeout, this.#limitMs - this.#spentMs);
    this.#running = { since: performance.now(), timer };
  }

  #pause(): void {
    if (!this.#running) return;
    clearTimeout(this.#running.timer);
    this.#spentMs += performance.now() - this.#running.since;
    this.#running = undefined;
  }
}
