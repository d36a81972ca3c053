import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { ServerListener } from '../../../call/network/bridge.ts';
import { secretRedactor } from '../../../runtime/secrets.ts';
import { MAX_MESSAGE_BYTES } from '../../../schema/limits.ts';
import type { Json } from '../../../schema/types.ts';
import { log } from '../log.ts';
import type { ServerDefinition } from './servers-file.ts';

/** In characters. More is kept than is shown, so that a secret which the cut would split is still recognised. */
const STDERR = { kept: 20_000, shown: 2000 };

/** One process of a stdio server. Its messages pass through unread. */
export class ServerProcess {
  readonly #name: string;
  readonly #definition: ServerDefinition;
  readonly #transport: StdioClientTransport;
  #stderr = '';
  #ending: Promise<void> | undefined;

  constructor(name: string, definition: ServerDefinition) {
    this.#name = name;
    this.#definition = definition;
    this.#transport = new StdioClientTransport({
      ...definition,
      stderr: 'pipe',
      maxBufferSize: MAX_MESSAGE_BYTES,
    });
    (this.#transport.stderr as Readable).setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR.kept);
    });
  }

  async start(listener: ServerListener): Promise<void> {
    try {
      await this.#transport.start();
    } catch (cause) {
      log(`${this.#name} could not be started: ${(cause as Error).message}`);
      throw new Error(`${this.#name} could not be started. ${this.#whyNotStarted(cause)}`, { cause });
    }
    this.#transport.onmessage = (message) => listener.onMessage(message as Json);
    this.#transport.onclose = () => {
      if (this.#ending) return;
      log(`${this.#name} stopped.\n${this.#stderr.slice(-STDERR.shown)}`.trim());
      listener.onClose(`${this.#name} stopped. ${this.#lastWords()}`);
    };
  }

  send(message: Json): Promise<void> {
    return this.#transport.send(message as JSONRPCMessage);
  }

  /** Closes its input, and kills it if it does not take the hint. */
  end(): Promise<void> {
    return (this.#ending ??= this.#transport.close());
  }

  #whyNotStarted(cause: unknown): string {
    const { code } = cause as NodeJS.ErrnoException;
    if (!existsSync(this.#definition.cwd)) return 'The folder in its "cwd" does not exist.';
    if (code === 'EACCES') return 'Its program may not be run.';
    if (code !== 'ENOENT') return `The system gave the error ${code}.`;
    return /\s/.test(this.#definition.command)
      ? 'Its program was not found. "command" takes only the program, and "args" the rest.'
      : 'Its program was not found. Install it, or give its full path in "command".';
  }

  /** An argument is hidden too, since it is often an API key or a URL with a password. */
  #lastWords(): string {
    const { env, args } = this.#definition;
    const values = args.map((argument, index): [string, string] => [
      `argument ${index + 1}`,
      argument.replace(/^-[\w-]+(=|$)/, ''),
    ]);
    const text = secretRedactor([...Object.entries(env), ...values])(this.#stderr);
    return text.trim() ? `It last printed:\n${text.slice(-STDERR.shown).trim()}` : 'It printed no error.';
  }
}
