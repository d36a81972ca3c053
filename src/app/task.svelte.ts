import { causeOf } from './notices.svelte.ts';

type Work<Value, Progress> = (signal: AbortSignal, report: (progress: Progress) => void) => Promise<Value>;

/** Work that a screen waits for. It reports its progress and can be stopped, and one runs at a time. */
export class Task<Value = void, Progress = never> {
  value = $state.raw<Value>();
  /** Why the last `restart` failed. */
  error = $state<string>();
  progress = $state.raw<Progress>();
  #controller = $state.raw<AbortController>();

  get isRunning(): boolean {
    return this.#controller !== undefined;
  }

  /** Does nothing while earlier work is under way. A failure is thrown. */
  async run(work: Work<Value, Progress>): Promise<void> {
    if (this.#controller) return;
    const controller = (this.#controller = new AbortController());
    const isCurrent = (): boolean => this.#controller === controller;
    this.progress = undefined;
    try {
      const value = await work(controller.signal, (progress) => isCurrent() && (this.progress = progress));
      if (isCurrent()) this.value = value;
    } catch (error) {
      if (isCurrent()) throw error;
    } finally {
      if (isCurrent()) this.#controller = undefined;
    }
  }

  /** For requests of which only the latest counts. A failure is kept in `error`. */
  async restart(work: Work<Value, Progress>): Promise<void> {
    this.clear();
    await this.run(work).catch((error: unknown) => (this.error = causeOf(error)));
  }

  /** Asks the work to end. What it then gives still counts. */
  stop(): void {
    this.#controller?.abort();
  }

  /** Abandons the work, and forgets the last outcome. */
  clear(): void {
    this.stop();
    this.value = this.error = this.progress = this.#controller = undefined;
  }
}

/** A task that works through a list. */
export class ListTask extends Task<void, { done: number; total: number }> {
  get done(): number {
    return this.progress?.done ?? 0;
  }

  get total(): number {
    return this.progress?.total ?? 0;
  }

  each<Item>(items: Item[], work: (item: Item, signal: AbortSignal) => Promise<void>): Promise<void> {
    return this.run(async (signal, report) => {
      report({ done: 0, total: items.length });
      for (const [index, item] of items.entries()) {
        await work(item, signal);
        if (signal.aborted) return;
        report({ done: index + 1, total: items.length });
      }
    });
  }
}
