import type { Schema } from '../../tool/types.ts';
import { interruption } from '../execute.ts';
import { WorkerClient, launchInPage } from '../workers/client.ts';
import { WorkerPool } from '../workers/pool.ts';
import type { Validation, ValidatorJob } from './protocol.ts';

/** Checking gets the tool's own time limit, within these bounds. */
const LEAST_MS = 1000;
const MOST_MS = 10_000;

export const validatorPool = new WorkerPool<ValidatorJob>({
  size: 2,
  async start() {
    const { text } = await import('./worker.ts?bundle');
    const relay = new Worker(new URL('./relay.worker.ts', import.meta.url), { type: 'module' });
    return WorkerClient.start(launchInPage(relay, text));
  },
});

/** Validates arguments and fills their defaults, in a worker, because a stranger's `pattern` can hang. */
export async function validateArguments(
  schema: Schema,
  argumentsText: string | undefined,
  options: { timeoutMs: number; signal?: AbortSignal },
): Promise<Validation & { elapsedMs: number }> {
  const timeoutMs = Math.min(Math.max(options.timeoutMs, LEAST_MS), MOST_MS);
  const job = { schemaText: JSON.stringify(schema), argumentsText };
  const reply = await validatorPool.request(job, { timeoutMs, signal: options.signal });
  const { elapsedMs } = reply;
  if (reply.status === 'done') return { ...(reply.result as Validation), elapsedMs };

  const error = interruption(reply, { timeoutMs });
  if (error.kind === 'timeout') {
    error.message = `Checking the arguments was stopped after ${timeoutMs} ms. A "pattern" in the input schema is probably too slow for them.`;
  }
  return { ok: false, error, elapsedMs };
}

/** Why the schema cannot be used, if it cannot. */
export async function findSchemaProblem(schema: Schema): Promise<string | undefined> {
  const validation = await validateArguments(schema, undefined, { timeoutMs: MOST_MS });
  return validation.ok ? undefined : validation.error.message;
}
