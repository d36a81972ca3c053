import type { Launch } from '../workers/client.ts';
import { loadOnce } from '../workers/load-once.ts';
import { hash, text as bootstrap } from './bootstrap.ts?bundle';
import type { FrameCommand, FrameReport, RuntimeFiles } from './protocol.ts';

/** Workers inherit this: no network, no eval, and no script but what the frame was handed. */
const POLICY = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:`;

const errorHandlers = new Map<number, (message: string) => void>();
let lastWorkerId = 0;

const openFrame = loadOnce(async () => {
  const frame = document.createElement('iframe');
  // Without allow-same-origin the frame's origin is opaque, and so has no storage.
  frame.setAttribute('sandbox', 'allow-scripts');
  frame.title = 'Tool sandbox';
  frame.hidden = true;
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${bootstrap}</script>`;
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });

  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<FrameReport>) => errorHandlers.get(data.id)?.(data.message);
  frame.contentWindow?.postMessage(null, '*', [port2]);
  return (command: FrameCommand, ports: MessagePort[] = []) => port1.postMessage(command, ports);
});

/** Hands the frame a runtime's files. Gives the way to launch a worker of that runtime, with its own setup. */
export async function installRuntime(
  runtime: string,
  files: RuntimeFiles,
): Promise<(setup: object) => Launch> {
  const send = await openFrame();
  send({ type: 'install', runtime, files });
  return (setup) => (port, onError) => {
    const id = ++lastWorkerId;
    errorHandlers.set(id, onError);
    send({ type: 'start', runtime, id, setup }, [port]);
    return () => {
      errorHandlers.delete(id);
      send({ type: 'terminate', id });
    };
  };
}
