// Work that is synchronous unless it has to wait, and work that is done once.

/** The work of an import, which yields what it has to wait for. */
export type Steps<Value = void> = Generator<Promise<unknown>, Value>;

/** Gives a promise only if a step has to wait, so that an error's stack has the import that led to it. */
export function finish<Value>(steps: Steps<Value>): Value | Promise<Value> {
  const next = steps.next();
  return next.done ? next.value : next.value.then(() => finish(steps));
}

/** Later calls give or throw the same. One from inside the first, as in a cycle, gives nothing. */
export function once(work: () => unknown): () => unknown {
  let outcome: { value?: unknown } | { thrown: unknown } | undefined;
  return () => {
    if (!outcome) {
      outcome = {};
      try {
        outcome = { value: work() };
      } catch (thrown) {
        outcome = { thrown };
      }
    }
    if ('thrown' in outcome) throw outcome.thrown;
    return outcome.value;
  };
}
