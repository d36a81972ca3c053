/** Work that ends sooner shows no progress, which would only flicker. */
const SLOW_MS = 400;

/** True once `isBusy` has held for a moment. Call it while a component starts. */
export function slow(isBusy: () => boolean): { readonly current: boolean } {
  const busy = $derived(isBusy());
  let hasWaited = $state(false);
  $effect(() => {
    hasWaited = false;
    const timer = busy ? setTimeout(() => (hasWaited = true), SLOW_MS) : undefined;
    return () => clearTimeout(timer);
  });
  return {
    get current() {
      return busy && hasWaited;
    },
  };
}
