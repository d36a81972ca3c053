import type { Outcome } from '../runtime/job.ts';
import { MemorySession } from '../runtime/memory/session.ts';
import type { SandboxJob } from './execute.ts';
import { logSender } from './logs.ts';

/** What a worker lends its guest for one run, in either language. */
export interface Services {
  log: ReturnType<typeof logSender>;
  memory: MemorySession;
}

/** Gives the worker's answer to a run: its outcome, and its writes to memory as JSON text. */
export async function serveRun(
  { memory: setup }: SandboxJob<unknown>,
  emit: (event: unknown) => void,
  run: (services: Services) => Promise<Outcome>,
): Promise<Outcome & { writes: string }> {
  const memory = new MemorySession(setup);
  const outcome = await run({ log: logSender(emit), memory });
  return { ...outcome, writes: JSON.stringify(memory.writes) };
}
