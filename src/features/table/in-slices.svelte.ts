import { causeOf } from '../../app/notices.svelte.ts';

const SLICE_MS = 40;

/** Long work that lets the page paint between its steps. Short work is done before the constructor returns. */
export class InSlices<Value> {
  value = $state.raw<Value>();
  error = $state<string>();
  #nextSlice: ReturnType<typeof setTimeout> | undefined;

  constructor(steps: Generator<undefined, Value>) {
    this.#workOn(steps);
  }

  stop(): void {
    clearTimeout(this.#nextSlice);
  }

  #workOn(steps: Generator<undefined, Value>): void {
    const end = performance.now() + SLICE_MS;
    try {
      let step = steps.next();
      while (!step.done && performance.now() < end) step = steps.next();
      if (step.done) this.value = step.value;
      else this.#nextSlice = setTimeout(() => this.#workOn(steps));
    } catch (error) {
      this.error = causeOf(error);
    }
  }
}
