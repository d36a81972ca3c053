const channel = new MessageChannel();

/** Sooner than `setTimeout`, which browsers slow down. For one waiter at a time. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
