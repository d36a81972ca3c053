interface Options {
  signal?: AbortSignal;
}

function sleep(delay?: number, value?: unknown, { signal }: Options = {}): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, delay, value);
    function abort(): void {
      clearTimeout(timer);
      const error = new Error('The operation was aborted', { cause: signal?.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    }
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
  });
}

export const timersPromises = {
  setTimeout: sleep,
  setImmediate: (value?: unknown) => new Promise((resolve) => setImmediate(resolve, value)),
  async *setInterval(delay?: number, value?: unknown, options?: Options) {
    for (;;) yield await sleep(delay, value, options);
  },
};

export const timers = {
  setTimeout,
  setInterval,
  setImmediate,
  clearTimeout,
  clearInterval,
  clearImmediate,
  promises: timersPromises,
};
