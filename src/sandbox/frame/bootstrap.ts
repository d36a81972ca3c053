// The only script of the sandboxed frame. It starts and terminates workers, and runs no tool code itself.
import type { FrameCommand, FrameReport, FrameSetup } from './protocol.ts';

interface Spawned {
  worker: Worker;
  failure: Promise<string>;
}

interface Runtime {
  url: string;
  wasm: Promise<WebAssembly.Module>;
  /** Reads its script while the WebAssembly compiles, and goes to the first `start`. */
  early?: Spawned;
}

const runtimes = new Map<string, Runtime>();
const workers = new Map<number, Worker>();

addEventListener('message', ({ source, ports: [page] }) => {
  if (source !== parent || !page) return;
  const report = (message: FrameReport): void => page.postMessage(message);

  page.onmessage = ({ data: command, ports }: MessageEvent<FrameCommand>) => {
    if (command.type === 'ping') return report({ type: 'pong' });
    const { id } = command;
    const fail = (message: string): void => report({ type: 'failed', id, message });
    if (command.type === 'install') {
      install(command).then(
        () => report({ type: 'installed', id }),
        (error: unknown) =>
          fail(`its file came damaged, or WebAssembly is turned off: ${(error as Error).name}`),
      );
    } else if (command.type === 'start') {
      start(command, [...ports], fail).catch((error: unknown) => fail(String(error)));
    } else {
      workers.get(id)?.terminate();
      workers.delete(id);
    }
  };
});

async function install({ runtime, files }: FrameCommand & { type: 'install' }): Promise<void> {
  const url = URL.createObjectURL(new Blob([files.script], { type: 'text/javascript' }));
  const wasm = files.wasm.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  runtimes.get(runtime)?.early?.worker.terminate();
  runtimes.set(runtime, { url, wasm, early: spawn(url) });
  await wasm;
}

function spawn(url: string): Spawned {
  // Chromium starts no module worker from a blob in an opaque origin.
  const worker = new Worker(url);
  const failure = new Promise<string>((resolve) => {
    worker.onerror = (event) => resolve(event.message || 'The worker failed.');
  });
  return { worker, failure };
}

async function start(
  { runtime, id, setup }: FrameCommand & { type: 'start' },
  ports: MessagePort[],
  fail: (message: string) => void,
): Promise<void> {
  const installed = runtimes.get(runtime);
  if (!installed) throw new Error(`${runtime} is not installed`);
  const { worker, failure } = installed.early ?? spawn(installed.url);
  installed.early = undefined;
  workers.set(id, worker);
  void failure.then(fail);
  worker.postMessage({ ...setup, ...({ wasm: await installed.wasm } satisfies FrameSetup) }, ports);
}
