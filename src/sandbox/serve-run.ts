import type { HttpReply, SendHttp } from '../runtime/http/types.ts';
import type { Outcome } from '../runtime/job.ts';
import { MemorySession } from '../runtime/memory/session.ts';
import type { SandboxJob } from './execute.ts';
import { logSender } from './logs.ts';
import type { Page } from './workers/serve.ts';

/** What a worker lends its guest for one run, in either language. */
export interface Services {
  log: ReturnType<typeof logSender>;
  memory: MemorySession;
  /** The page makes the request, if the tool is granted its host. */
  http: SendHttp;
}

/** Gives the worker's answer to a run: its outcome, and its writes to memory as JSON text. */
export async function serveRun(
  { memory: setup }: SandboxJob<unknown>,
  { emit, ask }: Page,
  run: (services: Services) => Promise<Outcome>,
): Promise<Outcome & { writes: string }> {
  const memory = new MemorySession(setup);
  const http: SendHttp = (request, signal) => ask(request, signal) as Promise<HttpReply>;
  const outcome = await run({ log: logSender(emit), memory, http });
  return { ...outcome, writes: JSON.stringify(memory.writes) };
}
