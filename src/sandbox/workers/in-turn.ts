/** Does one piece of work at a time. An abort is answered at once, and it is for the work to heed its signal. */
export function takingTurns(): <Value>(work: () => Promise<Value>, signal?: AbortSignal) => Promise<Value> {
  let lastInLine: Promise<unknown> = Promise.resolve();
  return (work, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', reject);
      lastInLine = lastInLine
        .then(work)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', reject));
    });
}
