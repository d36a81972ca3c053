// A server's workers are processes, which speak the page's worker protocol as lines of JSON.
import { WorkerClient } from '../../sandbox/workers/client.ts';
import { host, type ProcessRequest } from './host.ts';
import { inheritedFrom } from './system-variables.ts';

/** `setup` is the first line that the process reads. It answers `ready` once it has loaded what it needs. */
export function startWorker<Job>(
  request: Pick<ProcessRequest, 'role' | 'memoryMb'>,
  setup: object = {},
): Promise<WorkerClient<Job>> {
  return WorkerClient.start((port) => {
    const { send, stop } = host.start({
      ...request,
      environment: inheritedFrom(host.environment),
      onLine: (line) => port.postMessage(messageIn(line)),
      // By the port too, so that it comes after the last logs.
      onExit: (message) => port.postMessage({ type: 'crash', message }),
    });
    port.onmessage = ({ data }) => send(JSON.stringify(data, bytesAsNumbers));
    send(JSON.stringify(setup));
    return stop;
  });
}

function messageIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return { type: 'crash', message: 'It sent a message that cannot be read.' };
  }
}

function bytesAsNumbers(_key: string, value: unknown): unknown {
  return value instanceof Uint8Array ? Array.from(value) : value;
}
