const SLICE_MS = 40;

/** Long work that lets the page paint between its steps. Short work is done before the constructor returns. */
export class InSlices<Value> {
  value = $state.raw<Value>();

  constructor(steps: Generator<undefined, Value>, signal: AbortSignal) {
    const workOn = (): void => {
      const end = performance.now() + SLICE_MS;
      let step = steps.next();
      while (!step.done && performance.now() < end) step = steps.next();
      if (step.done) this.value = step.value;
      else setTimeout(() => signal.aborted || workOn());
    };
    workOn();
  }
}
