const SLICE_MS = 40;

/** Gives a function for a long loop to await. It lets the page paint now and then, and throws once `signal` is aborted. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      last = performance.now();
    }
    signal?.throwIfAborted();
  };
}
