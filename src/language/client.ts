// The page's side of both language services.
import ruffUrl from '@wasm-fmt/ruff_fmt/wasm?url';
import pyrightUrl from 'browser-basedpyright/dist/pyright.worker.js?url';
import { download } from '../sandbox/download.ts';
import { WorkerClient, launchInPage, type Launch, type WorkerResponse } from '../sandbox/workers/client.ts';
import { takingTurns } from '../sandbox/workers/in-turn.ts';
import { loadOnce } from '../sandbox/workers/load-once.ts';
import { WorkerPool } from '../sandbox/workers/pool.ts';
import { definitelyTyped, lockedPackages, type TypesWanted } from './packages.ts';
import type { PythonSetup } from './python/service.ts';
import { isPython } from './sources.ts';
import type { Code, Job, Questions } from './types.ts';

/** Long enough for a slow machine to read a large package. */
const TIMEOUT_MS = 45_000;
/** Each service holds a few hundred megabytes. */
const KEPT_IDLE_MS = 600_000;

/** A service that fails or hangs is ended, and another takes its place. */
class Service {
  readonly pool: WorkerPool<Job>;
  readonly #inTurn = takingTurns();

  constructor(launch: () => Launch | Promise<Launch>) {
    const start = async (): Promise<WorkerClient<Job>> => WorkerClient.start(await launch());
    this.pool = new WorkerPool({ start, size: 1, keptIdleMs: KEPT_IDLE_MS });
  }

  /** An abort is answered at once, but a question under way goes on: the pool would end the worker to stop it. */
  ask(job: Omit<Job, 'packages'>, signal?: AbortSignal): Promise<unknown> {
    return this.#inTurn(async () => {
      let response = await this.#request(job, signal);
      if (response.status === 'crashed') response = await this.#request(job, signal);
      if (response.status === 'done') return response.result;
      throw new Error(
        `The language service failed (${'message' in response ? response.message : 'it took too long'}).`,
      );
    }, signal);
  }

  async #request(job: Omit<Job, 'packages'>, signal?: AbortSignal): Promise<WorkerResponse> {
    signal?.throwIfAborted();
    return this.pool.request(
      { ...job, packages: await lockedPackages(job.code.tool.lock) },
      {
        timeoutMs: TIMEOUT_MS,
        onQuestion: (wanted, { offTheClock }) => offTheClock(definitelyTyped(wanted as TypesWanted)),
      },
    );
  }
}

const typescript = new Service(() =>
  launchInPage(new Worker(new URL('./typescript/typescript.worker.ts', import.meta.url), { type: 'module' })),
);

const pythonFiles = loadOnce(async (): Promise<PythonSetup> => {
  const [pyright, ruff] = await Promise.all([download(pyrightUrl), download(ruffUrl)]);
  return { pyright, ruff };
});

const python = new Service(async () => {
  const setup = await pythonFiles();
  return launchInPage(
    new Worker(new URL('./python/python.worker.ts', import.meta.url), { type: 'module' }),
    setup,
  );
});

const serviceFor = (code: Code): Service => (isPython(code) ? python : typescript);

export function isServiceRunning(code: Code): boolean {
  return serviceFor(code).pool.hasWorker;
}

/** Rejects if the service cannot answer. */
export function ask<Name extends keyof Questions>(
  code: Code,
  question: Name,
  values: Parameters<Questions[Name]>,
  signal?: AbortSignal,
): Promise<ReturnType<Questions[Name]>> {
  return serviceFor(code).ask({ code, question, values }, signal) as Promise<ReturnType<Questions[Name]>>;
}
