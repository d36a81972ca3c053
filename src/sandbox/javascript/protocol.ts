import type { HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import type { Report } from '../../runtime/job.ts';
import type { MemoryRequest } from '../../runtime/memory/session.ts';
import type { RunError, LogLevel } from '../../tool/types.ts';
import type { LibraryName } from './libraries.ts';
import type { Natives } from './native/natives.ts';

/** The file name that the tool's own frames have in a stack trace. */
export const TOOL_FILE = 'tool.js';

/** From QuickJS to its worker. */
export type GuestMessage =
  | { type: 'log'; level: LogLevel; message: string }
  | { type: 'memory'; request: MemoryRequest }
  /** Answered with the library, as a function of the core. */
  | { type: 'load'; library: LibraryName }
  /** The payloads are the values that are bytes, and `byteSlots` their places. Answered with bytes or a `NativeAnswer`. */
  | { type: 'native'; name: keyof Natives; values: unknown[]; byteSlots: number[] }
  /** The worker wakes the guest with the `id` of a timer when it is due, and of a request when it has a result. */
  | { type: 'set-timer'; id: number; delay: number }
  | { type: 'request'; id: number; head: Omit<HttpRequest, 'body'> }
  | { type: 'cancel'; id: number }
  | { type: 'read-result' }
  | { type: 'read-body' }
  /** The result's JSON text is the payload, so that it is not escaped twice. */
  | { type: 'succeeded'; context: string; report: Report }
  | { type: 'failed'; error: RunError; report: Report };

export type ResultHead = { ok: true; response: Omit<HttpResponse, 'body'> } | { ok: false; error: string };

type Payload = string | ArrayBufferLike;

/** The one function through which QuickJS reaches its worker. A text that it gives is JSON. */
export type QuickJsHost = (message: string, ...payloads: Payload[]) => unknown;

export type Send = (message: GuestMessage, ...payloads: (string | Uint8Array)[]) => unknown;
