import { isObject } from '../../schema/json.ts';
import { Clock } from './clock.ts';
import type { PageMessage } from './protocol.ts';

/** Starts a worker and hands it `port`. Gives the function that terminates it. */
export type Launch = (port: MessagePort, onError: (message: string) => void) => () => void;

export type WorkerResponse<Result = unknown> = { elapsedMs: number } & (
  | { status: 'done'; result: Result }
  | { status: 'timeout' | 'cancelled' }
  /** `unavailable`: no worker could be started. */
  | { status: 'crashed' | 'unavailable'; message: string }
);

/** Comes with each question of a worker. */
export interface QuestionContext {
  /** Aborts when the worker withdraws the question, and when the job ends. */
  signal: AbortSignal;
  /** Stops the job's clock until the promise settles. */
  offTheClock: <Value>(waiting: Promise<Value>) => Promise<Value>;
}

export interface JobOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  /** If it throws, the worker counts as crashed. */
  onEvent?: (event: unknown) => void;
  /** Gives the answer. If it rejects, the worker counts as crashed. */
  onQuestion?: (question: unknown, context: QuestionContext) => Promise<unknown>;
}

interface CurrentJob extends Pick<JobOptions, 'onEvent' | 'onQuestion'> {
  id: number;
  end: (ending: Ending) => void;
  clock: Clock;
  /** The questions that are being answered, by their numbers. */
  questions: Map<unknown, AbortController>;
}

type Ending = WorkerResponse extends infer Each
  ? Each extends WorkerResponse
    ? Omit<Each, 'elapsedMs'>
    : never
  : never;

const NOT_IN_PROTOCOL = 'It sent a message that is not in the protocol.';

/** The page's side of one worker. It owns the clock, and terminates the worker on any ending but a result. */
export class WorkerClient<Job> {
  readonly #port: MessagePort;
  readonly #terminate: () => void;
  readonly #starting: { ready: () => void; failed: (error: Error) => void };
  #current: CurrentJob | undefined;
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

  request(job: Job, { timeoutMs, signal, onEvent, onQuestion }: JobOptions): Promise<WorkerResponse> {
    return new Promise((resolve) => {
      const id = ++this.#lastId;
      const cancel = (): void => end({ status: 'cancelled' });
      const clock = new Clock(timeoutMs, () => end({ status: 'timeout' }));
      const questions: CurrentJob['questions'] = new Map();
      const end = (ending: Ending): void => {
        this.#current = undefined;
        signal?.removeEventListener('abort', cancel);
        for (const question of questions.values()) question.abort();
        if (ending.status !== 'done') this.terminate();
        resolve({ ...ending, elapsedMs: clock.stop() });
      };
      signal?.addEventListener('abort', cancel);
      this.#current = { id, end, clock, questions, onEvent, onQuestion };
      this.#post({ type: 'job', id, job });
    });
  }

  terminate(): void {
    if (!this.#isAlive) return;
    this.#isAlive = false;
    this.#port.close();
    this.#terminate();
  }

  #receive(message: unknown): void {
    if (!isObject(message)) return this.#crash(NOT_IN_PROTOCOL);
    if (message.type === 'crash')
      return this.#crash(typeof message.message === 'string' ? message.message : '');
    if (message.type === 'ready' && this.#lastId === 0) return this.#starting.ready();

    const current = this.#current;
    if (!current || message.id !== current.id) return this.#crash('It sent a message for no current job.');
    if (message.type === 'result') return current.end({ status: 'done', result: message.result });
    if (message.type === 'withdraw') return current.questions.get(message.number)?.abort();
    if (message.type === 'question')
      return void this.#answer(current, Number(message.number), message.question);
    try {
      current.onEvent?.(message.event);
    } catch {
      this.#crash(NOT_IN_PROTOCOL);
    }
  }

  async #answer(job: CurrentJob, number: number, question: unknown): Promise<void> {
    // A second question under one number would escape the abort at the job's end.
    if (!job.onQuestion || job.questions.has(number)) return this.#crash(NOT_IN_PROTOCOL);
    const controller = new AbortController();
    job.questions.set(number, controller);
    try {
      const offTheClock: QuestionContext['offTheClock'] = (waiting) => job.clock.pausedDuring(waiting);
      const answer = await job.onQuestion(question, { signal: controller.signal, offTheClock });
      if (this.#current === job) this.#post({ type: 'answer', id: job.id, number, answer });
    } catch {
      if (this.#current === job) this.#crash(NOT_IN_PROTOCOL);
    } finally {
      job.questions.delete(number);
    }
  }

  #post(message: PageMessage<Job>): void {
    this.#port.postMessage(message);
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
