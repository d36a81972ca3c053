/** Work on a list of things, one after another, that shows its progress and can be stopped. */
export class Job {
  done = $state(0);
  total = $state(0);
  #controller = $state.raw<AbortController>();

  get isRunning(): boolean {
    return this.#controller !== undefined;
  }

  /** Does nothing while an earlier list is under way. */
  async each<Item>(items: Item[], work: (item: Item, signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.#controller) return;
    const { signal } = (this.#controller = new AbortController());
    [this.done, this.total] = [0, items.length];
    try {
      for (const item of items) {
        await work(item, signal);
        if (signal.aborted) return;
        this.done++;
      }
    } finally {
      this.#controller = undefined;
    }
  }

  stop(): void {
    this.#controller?.abort();
  }
}
