import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { refuseExit } from '../../../sandbox/failures.ts';
import { LogBudget } from '../../../sandbox/logs.ts';
import { PROJECT_FOLDER } from '../../../schema/paths.ts';
import type { JsonObject } from '../../../schema/types.ts';
import type { LogEntry, LogLevel } from '../../../tool/types.ts';

type Emit = (entry: Omit<LogEntry, 'time'>) => void;

/** Gives the tool a `console` and a `process` that behave as on the page, and that keep off stdout. */
export function installGlobals(env: JsonObject, emit: Emit): void {
  const budget = new LogBudget();
  function streamAt(level: LogLevel): Writable {
    return new Writable({
      decodeStrings: false,
      write(text: string | Buffer, _encoding, done) {
        const message = String(text).replace(/\n$/, '');
        // The entry that passes the limit is sent too, so that the server knows.
        if (!budget.isSpent) emit({ level, message });
        budget.admit(message);
        done();
      },
    });
  }
  const consoleAt = (level: LogLevel): globalThis.Console =>
    new Console({ stdout: streamAt(level), ignoreErrors: false, inspectOptions: { depth: 6 } });

  const console = consoleAt('info');
  for (const level of ['debug', 'warn', 'error'] as const) console[level] = consoleAt(level).log;
  Object.assign(globalThis, { console, print: console.log });
  Object.defineProperties(process, {
    env: { value: env },
    argv: { value: [] },
    cwd: { value: () => PROJECT_FOLDER },
    stdout: { value: streamAt('info') },
    stderr: { value: streamAt('error') },
    exit: { value: refuseExit },
  });
}
