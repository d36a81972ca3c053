import type { JobMessage, WorkerMessage } from './protocol.ts';

export type Handler<Job> = (job: Job, emit: (event: unknown) => void) => unknown;

/**
 * The worker's side of a `WorkerClient`. The worker's first message brings its port and what `start` needs;
 * each message on the port is then one job for the handler that `start` gives.
 */
export function serve<Job>(start: (setup: never) => Handler<Job> | Promise<Handler<Job>>): void {
  addEventListener('message', ({ data, ports: [port] }) => port && void listen(port, data as never), {
    once: true,
  });

  async function listen(port: MessagePort, setup: never): Promise<void> {
    const post: (message: WorkerMessage) => void = port.postMessage.bind(port);
    const crash = (error: unknown): void => {
      post({ type: 'crash', message: error instanceof Error ? error.message : String(error) });
    };
    try {
      const handle = await start(setup);
      port.onmessage = async ({ data: { id, job } }: MessageEvent<JobMessage<Job>>) => {
        try {
          post({
            type: 'result',
            id,
            result: await handle(job, (event) => post({ type: 'event', id, event })),
          });
        } catch (error) {
          crash(error);
        }
      };
      post({ type: 'ready' });
    } catch (error) {
      crash(error);
    }
  }
}
