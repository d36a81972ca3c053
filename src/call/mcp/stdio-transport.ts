import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import type { Json } from '../../schema/types.ts';
import { currentBridge, type ServerChannel } from '../network/bridge.ts';
import { ServerError } from './server-error.ts';
import type { ServerTransport } from './transport.ts';

/** A stdio server, whose process the `toolwright` command starts and whose messages it carries. */
export class StdioTransport implements ServerTransport {
  // By these two the client knows a stdio server, whose silence on a probe means that it speaks the 2025 protocol.
  readonly pid = null;
  readonly stderr = null;
  failure: ServerError | undefined;
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #name: string;
  #channel: ServerChannel | undefined;
  #isClosed = false;

  constructor(name: string) {
    this.#name = name;
  }

  async start(): Promise<void> {
    const bridge = await currentBridge();
    if (!bridge)
      throw new ServerError(
        'no-bridge',
        `${this.#name} is a stdio server, and a page cannot start one. Run toolwright --servers FILE, with a file that names it.`,
      );
    this.#channel = await bridge.openServer(this.#name, {
      onMessage: (message) => this.onmessage?.(message as JSONRPCMessage),
      onClose: (reason) => {
        if (!this.#isClosed) this.failure = new ServerError('other', reason);
        void this.close();
      },
    });
    if (this.#isClosed) this.#channel.close();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#isClosed || !this.#channel) throw new ServerError('other', `${this.#name} has stopped.`);
    await this.#channel.send(message as Json);
  }

  close(): Promise<void> {
    if (!this.#isClosed) {
      this.#isClosed = true;
      this.#channel?.close();
      this.onclose?.();
    }
    return Promise.resolve();
  }

  end(): Promise<void> {
    return this.close();
  }
}
