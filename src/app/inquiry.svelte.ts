import { causeOf } from './notices.svelte.ts';

/** A request that a screen waits for. Only the latest counts. */
export class Inquiry<Answer> {
  answer = $state.raw<Answer>();
  failure = $state<string>();
  #controller = $state.raw<AbortController>();

  get isWaiting(): boolean {
    return this.#controller !== undefined;
  }

  async start(ask: (signal: AbortSignal) => Promise<Answer>): Promise<void> {
    this.clear();
    const { signal } = (this.#controller = new AbortController());
    const outcome = await ask(signal).then(
      (answer) => ({ answer, failure: undefined }),
      (error: unknown) => ({ answer: undefined, failure: causeOf(error) }),
    );
    if (signal.aborted) return;
    this.answer = outcome.answer;
    this.failure = outcome.failure;
    this.#controller = undefined;
  }

  clear(): void {
    this.#controller?.abort();
    this.answer = this.failure = this.#controller = undefined;
  }
}
