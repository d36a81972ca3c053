import type { HttpReply, HttpRequest } from '../../../runtime/http/types.ts';
import type { FilesForFs } from '../files-for-fs.ts';
import type { LibraryName } from '../libraries.ts';
import type { NativeAnswer, Natives } from '../native/natives.ts';
import type { Send } from '../protocol.ts';
import type { CryptoAnswer, CryptoCall } from '../web-crypto.ts';

/** Calls a function of the worker, and throws what it throws. */
export type Native = <Name extends keyof Natives>(
  name: Name,
  ...values: Parameters<Natives[Name]>
) => ReturnType<Natives[Name]>;

/** Gives a library's exports, and evaluates it if this run has not yet. */
export type Load = (library: LibraryName) => Record<string, unknown>;

export interface GuestClock {
  /** Begins a run. With `now`, the clock stands still there. */
  start(now?: number): void;
  /** Milliseconds since the start. */
  elapsed(): number;
  readonly origin: number;
}

/** What the libraries are lent. Each is a bundle of its own, so they cannot share this by importing it. */
export interface Core {
  native: Native;
  load: Load;
  clock: GuestClock;
  /** `onResult` is called from the event loop. Gives the way to abort. */
  request: (request: HttpRequest, onResult: (reply: HttpReply) => void) => () => void;
  /** The same for the browser's WebCrypto. */
  callCrypto: (call: CryptoCall, onAnswer: (answer: CryptoAnswer) => void) => void;
  createRequire: (from: string | URL) => (specifier: string) => unknown;
  files: FilesForFs;
  randomBytes: (count: number) => Uint8Array;
  /** The error for something that Node has and a tool has not. It is also a warning, in case the code catches it. */
  unavailable: (what: string, instead: string) => Error;
  /** Ends the run, as an uncaught error ends a Node process. */
  fail: (error: unknown) => void;
  inspect: (value: unknown, options?: object) => string;
  format: (...values: unknown[]) => string;
}

const ERRORS: Record<string, ErrorConstructor | undefined> = { Error, RangeError, SyntaxError, TypeError };

export function nativeCaller(send: Send): Native {
  return (name, ...given) => {
    const values: unknown[] = given;
    const byteSlots: number[] = [];
    const payloads: Uint8Array[] = [];
    for (let slot = 0; slot < values.length; slot++) {
      const value = values[slot];
      if (!(value instanceof Uint8Array)) continue;
      byteSlots.push(slot);
      payloads.push(value);
      values[slot] = null;
    }
    const answer = send({ type: 'native', name, values, byteSlots }, ...payloads) as
      | Uint8Array
      | NativeAnswer;
    if (answer instanceof Uint8Array) return answer as never;
    if (!('error' in answer)) return answer.value as never;
    const { name: kind, message } = answer.error;
    throw ERRORS[kind]?.(message) ?? new DOMException(message, kind);
  };
}
