import type { WorkerClient } from './client.ts';

/** Starts a worker, and another if that one is not ready in time. Gives the first that is, and ends the other. */
export async function startAgainIfLate<Job>(
  start: () => Promise<WorkerClient<Job>>,
  timeoutMs = 1500,
): Promise<WorkerClient<Job>> {
  const first = start();
  const inTime = await Promise.race([first, new Promise<void>((late) => setTimeout(late, timeoutMs))]);
  if (inTime) return inTime;

  const both = [first, startAgainIfLate(start, 2 * timeoutMs)];
  const winner = await Promise.race(both);
  for (const starting of both) {
    starting.then(
      (worker) => worker !== winner && worker.terminate(),
      () => undefined,
    );
  }
  return winner;
}
