import type { PageMessage, WorkerMessage } from './protocol.ts';

/** How one job reaches the page. Both do nothing once the job has its result. */
export interface Page {
  emit: (event: unknown) => void;
  /** An abort asks the page to give up, and it still answers. A question that outlives its job is never answered. */
  ask: (question: unknown, signal?: AbortSignal) => Promise<unknown>;
}

export type Handler<Job> = (job: Job, page: Page) => unknown;

/**
 * The worker's side of a `WorkerClient`. The worker's first message brings its port and what `start` needs;
 * each job that comes on the port then goes to the handler that `start` gives.
 */
export function serve<Job>(start: (setup: never) => Handler<Job> | Promise<Handler<Job>>): void {
  addEventListener('message', ({ data, ports: [port] }) => port && void listen(port, start, data as never), {
    once: true,
  });
}

async function listen<Job>(
  port: MessagePort,
  start: (setup: never) => Handler<Job> | Promise<Handler<Job>>,
  setup: never,
): Promise<void> {
  const post: (message: WorkerMessage) => void = port.postMessage.bind(port);
  const unanswered = new Map<number, (answer: unknown) => void>();
  let lastQuestion = 0;
  let currentId: number | undefined;

  function crash(error: unknown): void {
    post({ type: 'crash', message: error instanceof Error ? error.message : String(error) });
  }

  function pageFor(id: number): Page {
    const postWhileCurrent = (message: WorkerMessage): void => void (id === currentId && post(message));
    return {
      emit: (event) => postWhileCurrent({ type: 'event', id, event }),
      ask: (question, signal) =>
        new Promise((resolve) => {
          const number = ++lastQuestion;
          unanswered.set(number, resolve);
          postWhileCurrent({ type: 'question', id, number, question });
          signal?.addEventListener('abort', () => postWhileCurrent({ type: 'withdraw', id, number }));
        }),
    };
  }

  async function work(handle: Handler<Job>, id: number, job: Job): Promise<void> {
    currentId = id;
    const result = await handle(job, pageFor(id));
    currentId = undefined;
    unanswered.clear();
    post({ type: 'result', id, result });
  }

  try {
    const handle = await start(setup);
    port.onmessage = ({ data: message }: MessageEvent<PageMessage<Job>>) => {
      if (message.type === 'job') return void work(handle, message.id, message.job).catch(crash);
      unanswered.get(message.number)?.(message.answer);
      unanswered.delete(message.number);
    };
    post({ type: 'ready' });
  } catch (error) {
    crash(error);
  }
}
