/** Has `close` run before the process ends, so that no stdio server outlives it. Gives the function that ends it. */
export function closeOnSignal(close: () => Promise<void>): () => void {
  const exit = (): void => void close().finally(() => process.exit());
  let isClosing = false;
  function onSignal(): void {
    // A second Ctrl+C does not wait.
    if (isClosing) process.exit(130);
    isClosing = true;
    exit();
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, onSignal);
  return exit;
}
