// The only script of the sandboxed frame. It starts and terminates workers, and runs no tool code itself.
import type { FrameCommand, FrameReport, FrameSetup } from './protocol.ts';

const runtimes = new Map<string, { url: string; wasm: Promise<WebAssembly.Module> }>();
const workers = new Map<number, Worker>();

addEventListener('message', ({ source, ports: [page] }) => {
  if (source !== parent || !page) return;
  page.onmessage = ({ data: command, ports }: MessageEvent<FrameCommand>) => {
    if (command.type === 'install') {
      const { script, wasm } = command.files;
      runtimes.set(command.runtime, {
        url: URL.createObjectURL(new Blob([script], { type: 'text/javascript' })),
        wasm: wasm.arrayBuffer().then((bytes) => WebAssembly.compile(bytes)),
      });
    } else if (command.type === 'start') {
      const report = (message: string): void =>
        page.postMessage({ id: command.id, message } satisfies FrameReport);
      start(command, [...ports], report).catch((error: unknown) => report(String(error)));
    } else {
      workers.get(command.id)?.terminate();
      workers.delete(command.id);
    }
  };
});

async function start(
  { runtime, id, setup }: FrameCommand & { type: 'start' },
  ports: MessagePort[],
  report: (message: string) => void,
): Promise<void> {
  const installed = runtimes.get(runtime);
  if (!installed) throw new Error(`${runtime} is not installed`);
  // Chromium starts no module worker from a blob in an opaque origin.
  const worker = new Worker(installed.url);
  workers.set(id, worker);
  worker.onerror = (event) => report(event.message || 'The worker failed.');
  worker.postMessage({ ...setup, ...({ wasm: await installed.wasm } satisfies FrameSetup) }, ports);
}
