import { byteLength } from '../schema/limits.ts';
import { LOG_LIMITS } from '../tool/limits.ts';
import type { LogEntry, LogLevel, Place } from '../tool/types.ts';

export type LogEvent = ({ type: 'log' } & Omit<LogEntry, 'time'>) | { type: 'logs-dropped' };

/** Counts a run's logs against their limit. The worker keeps one to stop a flood, and the page one to be sure. */
export class LogBudget {
  #lines: number = LOG_LIMITS.lines;
  #bytes: number = LOG_LIMITS.bytes;
  #isSpent = false;

  get isSpent(): boolean {
    return this.#isSpent;
  }

  /** The part of the message that fits, or `undefined` if none does. */
  admit(message: string): string | undefined {
    const room = this.#bytes;
    this.#bytes -= message.length > room ? message.length : byteLength(message);
    this.#isSpent = --this.#lines < 0 || this.#bytes < 0;
    if (!this.#isSpent) return message;
    if (this.#lines < 0 || room <= 0) return undefined;
    return message.slice(0, new TextEncoder().encodeInto(message, new Uint8Array(room)).read);
  }
}

/** Gives the function through which a guest logs. That returns false once nothing more will be kept. */
export function logSender(
  emit: (event: LogEvent) => void,
): (level: LogLevel, message: string, place?: Partial<Place>) => boolean {
  const budget = new LogBudget();
  let isOpen = true;
  return (level, fullMessage, place) => {
    if (!isOpen) return false;
    const message = budget.admit(fullMessage);
    if (message !== undefined) emit({ type: 'log', level, message, ...place });
    if (budget.isSpent) emit({ type: 'logs-dropped' });
    return (isOpen = !budget.isSpent);
  };
}
