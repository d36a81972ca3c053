// The only script of the sandboxed frame. It starts and terminates workers, and runs no tool code itself.
import type { FrameCommand, FrameReport, FrameSetup } from './protocol.ts';

const runtimes = new Map<string, { url: string; wasm: Promise<WebAssembly.Module> }>();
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
  runtimes.set(runtime, { url, wasm });
  await wasm;
}

async function start(
  { runtime, id, setup }: FrameCommand & { type: 'start' },
  ports: MessagePort[],
  fail: (message: string) => void,
): Promise<void> {
  const installed = runtimes.get(runtime);
  if (!installed) throw new Error(`${runtime} is not installed`);
  // Chromium starts no module worker from a blob in an opaque origin.
  const worker = new Worker(installed.url);
  workers.set(id, worker);
  worker.onerror = (event) => fail(event.message || 'The worker failed.');
  worker.postMessage({ ...setup, ...({ wasm: await installed.wasm } satisfies FrameSetup) }, ports);
}
