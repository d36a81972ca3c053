import type { WorkerResponse, JobOptions, WorkerClient } from './client.ts';

/** Where the workers for a job come from, and where they go afterwards. */
export interface Supply<Job> {
  /** Rejects if no worker can be had. */
  take(): Promise<WorkerClient<Job>>;
  /** The worker may have been terminated. With no response, it was not used. */
  giveBack(worker: WorkerClient<Job>, response?: WorkerResponse): void;
}

/** Lets only so many jobs be under way at once. Others wait, and waiting is not on their clock. */
export class JobQueue {
  readonly #size: number;
  readonly #waiting: (() => void)[] = [];
  #busy = 0;

  constructor(size: number) {
    this.#size = size;
  }

  get isIdle(): boolean {
    return this.#busy === 0;
  }

  /** Answers an abort at once, even while the job still waits for its turn or for a runtime to load. */
  request<Job>(supply: Supply<Job>, job: Job, options: JobOptions): Promise<WorkerResponse> {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      const cancel = (): void => resolve({ status: 'cancelled', elapsedMs: 0 });
      if (signal?.aborted) return cancel();
      signal?.addEventListener('abort', cancel);
      const stopListening = (): void => signal?.removeEventListener('abort', cancel);
      this.#inTurn(() => dispatch(supply, job, options, stopListening)).then(resolve, reject);
    });
  }

  async #inTurn(work: () => Promise<WorkerResponse>): Promise<WorkerResponse> {
    if (this.#busy < this.#size) this.#busy++;
    else await new Promise<void>((takeOver) => this.#waiting.push(takeOver));
    try {
      return await work();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }
}

async function dispatch<Job>(
  supply: Supply<Job>,
  job: Job,
  options: JobOptions,
  onWaitOver: () => void,
): Promise<WorkerResponse> {
  let worker: WorkerClient<Job>;
  try {
    options.signal?.throwIfAborted();
    worker = await supply.take();
  } catch (error) {
    // After an abort the caller has its answer already.
    return { status: 'unavailable', message: (error as Error).message, elapsedMs: 0 };
  } finally {
    onWaitOver();
  }
  const response = options.signal?.aborted ? undefined : await worker.request(job, options);
  supply.giveBack(worker, response);
  return response ?? { status: 'cancelled', elapsedMs: 0 };
}

export interface PoolOptions<Job> {
  start: () => Promise<WorkerClient<Job>>;
  /** Jobs that may be under way at once. */
  size: number;
  /** Its workers end after this long without a job. Otherwise they stay. */
  keptIdleMs?: number;
}

/** Hands jobs to workers that it starts as needed, so that one that is terminated is simply replaced. */
export class WorkerPool<Job> {
  readonly #start: PoolOptions<Job>['start'];
  readonly #queue: JobQueue;
  readonly #keptIdleMs: number | undefined;
  #expiry: ReturnType<typeof setTimeout> | undefined;
  readonly #idle: Promise<WorkerClient<Job>>[] = [];
  readonly #supply: Supply<Job> = {
    take: async () => {
      const worker = await (this.#idle.pop() ?? this.#start());
      return worker.isAlive ? worker : this.#supply.take();
    },
    giveBack: (worker) => {
      if (worker.isAlive) this.#idle.push(Promise.resolve(worker));
      else this.#startSpare();
      clearTimeout(this.#expiry);
      if (this.#keptIdleMs) this.#expiry = setTimeout(() => this.#endIdle(), this.#keptIdleMs);
    },
  };

  constructor({ start, size, keptIdleMs }: PoolOptions<Job>) {
    this.#keptIdleMs = keptIdleMs;
    this.#start = start;
    this.#queue = new JobQueue(size);
  }

  /** A job would not have to wait for a new worker to be asked for. */
  get hasWorker(): boolean {
    return this.#idle.length > 0 || !this.#queue.isIdle;
  }

  /** Has a worker stand ready, unless a job is about to leave one. */
  prepare(): void {
    if (this.#queue.isIdle) this.#startSpare();
  }

  request(job: Job, options: JobOptions): Promise<WorkerResponse> {
    return this.#queue.request(this.#supply, job, options);
  }

  #endIdle(): void {
    for (const idle of this.#idle.splice(0)) idle.then((worker) => worker.terminate()).catch(() => undefined);
  }

  #startSpare(): void {
    if (this.#idle.length > 0) return;
    const starting = this.#start();
    this.#idle.push(starting);
    // The next job starts another, and reports the failure if it is still there.
    starting.catch(() => this.#idle.includes(starting) && this.#idle.splice(this.#idle.indexOf(starting), 1));
  }
}
