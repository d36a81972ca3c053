import { isObject } from '../../tool/json.ts';
import type { JobMessage } from './protocol.ts';

/** Starts a worker and hands it `port`. Gives the function that terminates it. */
export type Launch = (port: MessagePort, onError: (message: string) => void) => () => void;

export type Reply<Result = unknown> = { elapsedMs: number } & (
  | { status: 'done'; result: Result }
  | { status: 'timeout' | 'cancelled' }
  /** `unavailable`: no worker could be started. */
  | { status: 'crashed' | 'unavailable'; message: string }
);

export interface RequestOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  /** If it throws, the worker counts as crashed. */
  onEvent?: (event: unknown) => void;
}

type Ending = Reply extends infer Each ? (Each extends Reply ? Omit<Each, 'elapsedMs'> : never) : never;

/** The page's side of one worker. It owns the clock, and terminates the worker on any ending but a result. */
export class WorkerClient<Job> {
  readonly #port: MessagePort;
  readonly #terminate: () => void;
  readonly #starting: { ready: () => void; failed: (error: Error) => void };
  #current: { id: number; end: (ending: Ending) => void; onEvent: RequestOptions['onEvent'] } | undefined;
  #lastId = 0;
  #isAlive = true;

  static start<Job>(launch: Launch): Promise<WorkerClient<Job>> {
    return new Promise((resolve, failed) => {
      const client: WorkerClient<Job> = new WorkerClient(launch, () => resolve(client), failed);
    });
  }

  private constructor(launch: Launch, ready: () => void, failed: (error: Error) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#starting = { ready, failed };
    this.#port = port1;
    port1.onmessage = ({ data }: MessageEvent<unknown>) => this.#receive(data);
    port1.onmessageerror = () => this.#crash('It sent a message that cannot be read.');
    this.#terminate = launch(port2, (message) => this.#crash(message));
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  request(job: Job, { timeoutMs, signal, onEvent }: RequestOptions): Promise<Reply> {
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      const started = performance.now();
      const cancel = (): void => end({ status: 'cancelled' });
      const timer = setTimeout(() => end({ status: 'timeout' }), timeoutMs);
      const end = (ending: Ending): void => {
        this.#current = undefined;
        clearTimeout(timer);
        signal?.removeEventListener('abort', cancel);
        if (ending.status !== 'done') this.terminate();
        resolve({ ...ending, elapsedMs: performance.now() - started });
      };
      signal?.addEventListener('abort', cancel);
      this.#current = { id, end, onEvent };
      this.#port.postMessage({ id, job } satisfies JobMessage<Job>);
    });
  }

  terminate(): void {
    if (!this.#isAlive) return;
    this.#isAlive = false;
    this.#port.close();
    this.#terminate();
  }

  #receive(message: unknown): void {
    if (!isObject(message)) return this.#crash('It sent a message that is not in the protocol.');
    if (message.type === 'crash')
      return this.#crash(typeof message.message === 'string' ? message.message : '');
    if (message.type === 'ready' && this.#lastId === 0) return this.#starting.ready();

    const current = this.#current;
    if (!current || message.id !== current.id) return this.#crash('It sent a message for no current job.');
    if (message.type === 'result') return current.end({ status: 'done', result: message.result });
    try {
      current.onEvent?.(message.event);
    } catch {
      this.#crash('It sent a message that is not in the protocol.');
    }
  }

  #crash(fullMessage: string): void {
    const message = fullMessage.slice(0, 1000);
    this.#starting.failed(new Error(message));
    this.#current?.end({ status: 'crashed', message });
    this.terminate();
  }
}

/** Launches a worker of the page's own origin. Tool code must never run in one. */
export function launchInPage(worker: Worker, setup?: unknown): Launch {
  return (port, onError) => {
    worker.onerror = (event) => onError(event.message || 'Its script could not be loaded.');
    worker.postMessage(setup, [port]);
    return () => worker.terminate();
  };
}
