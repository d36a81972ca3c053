// Any site can ask to be paired. Only the person can see its page and type into this terminal.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import { isatty } from 'node:tty';
import type { WebSocket } from 'ws';
import type { PairingMessage } from '../../../call/network/bridge-protocol.ts';
import { addPairing } from './pairings.ts';
import { areEqual } from './tokens.ts';

const PATIENCE_MS = 5 * 60_000;
/** After this many requests that came to nothing, an origin can no longer fill the terminal. */
const MOST_FAILURES = 5;
const NO_TERMINAL =
  'The command has no terminal in which to confirm. Run "toolwright" in a terminal, then try again.';

export class PairingPrompt {
  #hasTerminal: boolean;
  #isListening = false;
  /** Gets the line that was typed, or nothing if the terminal has gone. */
  #onLine: ((line?: string) => void) | undefined;
  readonly #failures = new Map<string, number>();

  constructor(hasTerminal: boolean) {
    this.#hasTerminal = hasTerminal;
  }

  ask(socket: WebSocket, origin: string): void {
    const send = (message: PairingMessage): void => socket.send(JSON.stringify(message));
    const refusal = this.#refusalOf(origin);
    if (refusal) {
      send({ refusal });
      return socket.close();
    }

    const code = String(randomInt(1_000_000)).padStart(6, '0');
    const finish = (outcome: PairingMessage): void => {
      if (this.#onLine !== onLine) return;
      this.#onLine = undefined;
      clearTimeout(timer);
      this.#failures.set(origin, 'token' in outcome ? 0 : (this.#failures.get(origin) ?? 0) + 1);
      console.log('refusal' in outcome ? `Not paired. ${outcome.refusal}` : `Paired with ${origin}.`);
      send(outcome);
      socket.close();
    };
    const onLine = (line?: string): void => finish(outcomeOf(line, code, origin));
    const timer = setTimeout(() => finish({ refusal: 'No code was typed in time.' }), PATIENCE_MS);
    socket.on('close', () => finish({ refusal: 'The page withdrew its request.' }));
    this.#onLine = onLine;
    this.#listen();
    console.log(
      `\n${origin} asks to be paired. It could then send requests from this computer, start the servers of ` +
        '--servers, and offer tools to your MCP clients.\n' +
        'If you asked for this, type the code that the page shows. Otherwise press Enter.',
    );
    send({ code });
  }

  #refusalOf(origin: string): string | undefined {
    if (!this.#hasTerminal || isInBackground()) return NO_TERMINAL;
    if (this.#onLine) return 'Another request is waiting in the terminal. Answer it, then try again.';
    if ((this.#failures.get(origin) ?? 0) >= MOST_FAILURES)
      return 'This page has asked too often. Restart the command, then try again.';
    return undefined;
  }

  /** Not before it is needed, since the command may be in the background. */
  #listen(): void {
    if (this.#isListening) return;
    this.#isListening = true;
    createInterface({ input: process.stdin, terminal: false })
      .on('line', (line) => this.#onLine?.(line))
      .on('close', () => {
        this.#hasTerminal = false;
        this.#onLine?.();
      });
  }
}

/** The system stops such a job when it reads the terminal, and any site could then freeze the command. */
function isInBackground(): boolean {
  if (!isatty(0) || process.platform === 'win32') return false;
  const { status, stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(process.pid)], {
    encoding: 'utf8',
  });
  return status === 0 && !stdout.includes('+');
}

function outcomeOf(line: string | undefined, code: string, origin: string): PairingMessage {
  if (line === undefined) return { refusal: NO_TERMINAL };
  if (line.trim() === '') return { refusal: 'The request was declined in the terminal.' };
  if (!areEqual(line.replace(/[\s-]/g, ''), code)) return { refusal: 'The code that was typed is wrong.' };
  try {
    return { token: addPairing(origin) };
  } catch (error) {
    return { refusal: (error as Error).message };
  }
}
