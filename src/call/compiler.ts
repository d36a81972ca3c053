import { interruption } from '../sandbox/execute.ts';
import { WorkerClient, launchInPage } from '../sandbox/workers/client.ts';
import { WorkerPool } from '../sandbox/workers/pool.ts';
import type { SourceUnit } from '../source/javascript/compile.ts';
import type { Program } from '../tool/program.ts';
import type { Attempt } from '../tool/types.ts';

const TIMEOUT_MS = 10_000;
const MAX_CACHED_PROGRAMS = 20;

const programs = new Map<string, Attempt<Program>>();

export const compilerPool = new WorkerPool<SourceUnit>({
  size: 2,
  start: () =>
    WorkerClient.start(
      launchInPage(new Worker(new URL('./compiler.worker.ts', import.meta.url), { type: 'module' })),
    ),
});

/** Compiles in a worker, because a parser can take exponential time on a stranger's code. */
export async function compileProgram(unit: SourceUnit, signal?: AbortSignal): Promise<Attempt<Program>> {
  const key = JSON.stringify(unit);
  const cached = programs.get(key);
  if (cached) return cached;

  const reply = await compilerPool.request(unit, { timeoutMs: TIMEOUT_MS, signal });
  if (reply.status === 'timeout') {
    return {
      ok: false,
      error: { kind: 'syntax', message: `The code could not be read within ${TIMEOUT_MS} ms.` },
    };
  }
  if (reply.status !== 'done') return { ok: false, error: interruption(reply, { timeoutMs: TIMEOUT_MS }) };

  const compiled = reply.result as Attempt<Program>;
  if (programs.size >= MAX_CACHED_PROGRAMS) programs.clear();
  programs.set(key, compiled);
  return compiled;
}
