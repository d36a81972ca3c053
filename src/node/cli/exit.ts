/** Has `close` run before the process ends, so that no stdio server outlives it. Gives the function that ends it. */
export function closeOnSignal(close: () => Promise<void>): () => void {
  const exit = (): void => void close().finally(() => process.exit());
  // A second Ctrl+C is not caught, and ends the process at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, exit);
  return exit;
}
