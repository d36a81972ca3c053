import { hash, text as bootstrap } from './bootstrap.ts?bundle';
import type { FrameCommand, FrameReport } from './protocol.ts';

/** Workers inherit this: no network, no eval, and no script but what the frame was handed. */
const POLICY = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:`;

const PING_EVERY_MS = 1000;
/** Counted, not timed, so that a sleeping computer or a busy page is not taken for a dead frame. */
const MAX_UNANSWERED_PINGS = 10;
const ENDED = 'The browser ended the sandbox, perhaps for lack of memory.';

export interface Listener {
  onInstalled?: () => void;
  onFailed: (message: string) => void;
}

/** The page's side of the sandboxed frame. The browser can end the frame's process without a word, so it is pinged. */
export class Frame {
  isAlive = true;
  readonly #element = document.createElement('iframe');
  readonly #port: MessagePort;
  readonly #listeners = new Map<number, Listener>();
  #lastId = 0;
  #unansweredPings = 0;

  constructor() {
    // Commands wait in the channel until the frame has its end.
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }: MessageEvent<FrameReport>) => this.#receive(data);

    const frame = this.#element;
    // Without allow-same-origin the frame's origin is opaque, and so has no storage.
    frame.setAttribute('sandbox', 'allow-scripts');
    frame.title = 'Tool sandbox';
    frame.hidden = true;
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${bootstrap}</script>`;
    const connect = (): void => {
      frame.contentWindow?.postMessage(null, '*', [port2]);
      this.#ping();
    };
    frame.addEventListener('load', connect, { once: true });
    document.body.append(frame);
  }

  /** Gives the id for a command whose reports go to `listener`. */
  listen(listener: Listener): number {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  stopListening(id: number): void {
    this.#listeners.delete(id);
  }

  send(command: FrameCommand, ports: MessagePort[] = []): void {
    this.#port.postMessage(command, ports);
  }

  #receive(report: FrameReport): void {
    this.#unansweredPings = 0;
    if (report.type === 'installed') this.#listeners.get(report.id)?.onInstalled?.();
    if (report.type === 'failed') this.#listeners.get(report.id)?.onFailed(report.message);
  }

  #ping(): void {
    if (++this.#unansweredPings > MAX_UNANSWERED_PINGS) return this.#end();
    this.send({ type: 'ping' });
    setTimeout(() => this.#ping(), PING_EVERY_MS);
  }

  #end(): void {
    this.isAlive = false;
    this.#element.remove();
    for (const { onFailed } of this.#listeners.values()) onFailed(ENDED);
  }
}
