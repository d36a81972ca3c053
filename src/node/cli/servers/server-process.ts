import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { ReadBuffer, serializeMessage, type JSONRPCMessage } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import type { ServerListener } from '../../../call/network/bridge.ts';
import { secretRedactor } from '../../../runtime/secrets.ts';
import { isCommon } from '../../../runtime/secrets/parts.ts';
import { MAX_MESSAGE_BYTES } from '../../../schema/limits.ts';
import type { Json } from '../../../schema/types.ts';
import { looksSecret } from '../../../tool/credentials.ts';
import { log } from '../log.ts';
import { AS_A_TREE, endTree, killTree, watchTree } from './process-tree.ts';
import type { ServerDefinition } from './servers-file.ts';

/** In characters. More is kept than is shown, so that a secret which the cut would split is still recognised. */
const STDERR = { kept: 20_000, shown: 2000 };

/** One process of a stdio server. The official transport is not used, since it ends only the process that it started. */
export class ServerProcess {
  readonly #name: string;
  readonly #definition: ServerDefinition;
  #child: ChildProcess | undefined;
  #stderr = '';
  #ending: Promise<void> | undefined;

  constructor(name: string, definition: ServerDefinition) {
    this.#name = name;
    this.#definition = definition;
  }

  async start(listener: ServerListener): Promise<void> {
    const { command, args, cwd, env } = this.#definition;
    let child: ChildProcess;
    try {
      child = this.#child = spawn(command, args, {
        cwd,
        env: { ...getDefaultEnvironment(), ...env },
        ...AS_A_TREE,
      });
      if (child.pid !== undefined) watchTree(child);
      await once(child, 'spawn');
    } catch (cause) {
      log(`${this.#name} could not be started: ${(cause as Error).message}`);
      throw new Error(`${this.#name} could not be started. ${this.#whyNotStarted(cause)}`, { cause });
    }
    // A process that fails also closes, which is handled.
    for (const emitter of [child, child.stdin]) emitter?.on('error', () => undefined);
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-STDERR.kept);
    });
    this.#relay(child, listener);
    child.on('close', () => {
      if (this.#ending) return;
      killTree(child);
      log(`${this.#name} stopped.\n${this.#stderr.slice(-STDERR.shown)}`.trim());
      listener.onClose(`${this.#name} stopped. ${this.#lastWords()}`);
    });
  }

  send(message: Json): void {
    this.#child?.stdin?.write(serializeMessage(message as JSONRPCMessage));
  }

  end(): Promise<void> {
    return (this.#ending ??= this.#child?.pid === undefined ? Promise.resolve() : endTree(this.#child));
  }

  /** A server may quote its key in an error, and the page could not tell that it is one. */
  #relay(child: ChildProcess, listener: ServerListener): void {
    const isPath = (value: string): boolean => isAbsolute(value) && existsSync(value);
    const keys = Object.entries(this.#definition.env).filter(
      ([name, value]) => looksSecret(name, value) && !isCommon(value) && !isPath(value),
    );
    const hide = secretRedactor(keys);
    const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
    child.stdout?.on('data', (bytes: Buffer) => {
      try {
        buffer.append(bytes);
        for (const message of messagesIn(buffer)) listener.onMessage(hide(message as Json));
      } catch (error) {
        this.#stderr += `\nIt sent a message that is too large or too deep. ${(error as Error).message}`;
        killTree(child);
      }
    });
  }

  #whyNotStarted(cause: unknown): string {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ENOTDIR' || !existsSync(this.#definition.cwd))
      return 'The folder in its "cwd" does not exist.';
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

/** A line that is no message, such as one that the server printed, is passed over. */
function* messagesIn(buffer: ReadBuffer): Generator<JSONRPCMessage> {
  for (;;) {
    try {
      const message = buffer.readMessage();
      if (!message) return;
      yield message;
    } catch {
      continue;
    }
  }
}
