import type { MemoryRequest } from '../../runtime/memory/session.ts';
import type { RunError, LogLevel } from '../../tool/types.ts';

/** The file name that the tool's own frames have in a stack trace. */
export const TOOL_FILE = 'tool.js';

/** From QuickJS to its worker. */
export type GuestMessage =
  | { type: 'log'; level: LogLevel; message: string }
  | { type: 'memory'; request: MemoryRequest }
  | { type: 'parse-url'; text: string }
  | { type: 'decode-base64'; text: string }
  | { type: 'set-timer'; id: number; delay: number }
  | { type: 'clear-timer'; id: number }
  /** The result's JSON text is the call's second argument, so that it is not escaped twice. */
  | { type: 'succeeded'; context: string; warnings: string[] }
  | { type: 'failed'; error: RunError; warnings: string[] };

/** The one function through which QuickJS reaches its worker: JSON text in, JSON text out. */
export type Host = (message: string, payload?: string) => string;

export type Send = (message: GuestMessage, payload?: string) => unknown;
