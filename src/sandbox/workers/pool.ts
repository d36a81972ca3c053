import type { Reply, RequestOptions, WorkerClient } from './client.ts';

export interface PoolOptions<Job> {
  start: () => Promise<WorkerClient<Job>>;
  /** Jobs that may be under way at once. Others wait, and waiting is not on their clock. */
  size: number;
  /** Each worker does one job, and a spare is started to take its place. */
  singleUse?: boolean;
}

/** Hands jobs to workers that it starts as needed, so that one that is terminated is simply replaced. */
export class WorkerPool<Job> {
  readonly #options: PoolOptions<Job>;
  readonly #idle: Promise<WorkerClient<Job>>[] = [];
  readonly #waiting: (() => void)[] = [];
  #busy = 0;

  constructor(options: PoolOptions<Job>) {
    this.#options = options;
  }

  /** Has a worker stand ready. */
  prepare(): void {
    if (this.#idle.length > 0) return;
    const starting = this.#options.start();
    this.#idle.push(starting);
    // The next job starts another, and reports the failure if it is still there.
    starting.catch(() => this.#idle.includes(starting) && this.#idle.splice(this.#idle.indexOf(starting), 1));
  }

  /** Answers an abort at once, even while the job still waits for its turn or for a runtime to load. */
  request(job: Job, options: RequestOptions): Promise<Reply> {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      const cancel = (): void => resolve({ status: 'cancelled', elapsedMs: 0 });
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel);
      const stopListening = (): void => signal?.removeEventListener('abort', cancel);
      this.#inTurn(() => this.#dispatch(job, options, stopListening)).then(resolve, reject);
    });
  }

  async #inTurn(work: () => Promise<Reply>): Promise<Reply> {
    if (this.#busy < this.#options.size) this.#busy++;
    else await new Promise<void>((takeOver) => this.#waiting.push(takeOver));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  async #takeWorker(): Promise<WorkerClient<Job>> {
    const worker = await (this.#idle.pop() ?? this.#options.start());
    return worker.isAlive ? worker : this.#takeWorker();
  }

  async #dispatch(job: Job, options: RequestOptions, onWaitOver: () => void): Promise<Reply> {
    let worker: WorkerClient<Job>;
    try {
      worker = await this.#takeWorker();
    } catch (error) {
      return { status: 'unavailable', message: (error as Error).message, elapsedMs: 0 };
    } finally {
      onWaitOver();
    }
    if (options.signal?.aborted) {
      this.#idle.push(Promise.resolve(worker));
      return { status: 'cancelled', elapsedMs: 0 };
    }

    const reply = await worker.request(job, options);
    if (this.#options.singleUse) worker.terminate();
    if (worker.isAlive) this.#idle.push(Promise.resolve(worker));
    else this.prepare();
    return reply;
  }
}
