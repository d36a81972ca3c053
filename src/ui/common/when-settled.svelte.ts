/** How long typing must rest before it is acted on. */
const REST_MS = 400;

/** Does `work` once the values that it depends on have stopped changing. Call it while a component starts. */
export function whenSettled(dependencies: () => unknown, work: () => Promise<unknown>): void {
  $effect(() => {
    dependencies();
    // This is work that nobody asked for. A failure to load shows when the person does ask.
    const timer = setTimeout(() => void work().catch(() => undefined), REST_MS);
    return () => clearTimeout(timer);
  });
}
