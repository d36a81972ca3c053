import { refuseExit } from '../../failures.ts';
import type { Console } from './console.ts';
import type { GuestClock } from './core.ts';
import type { Tasks } from './tasks.ts';
import { checkCallback } from './timers.ts';

/** What a tool can know of a process that it does not have. Each run adds its `env`. */
export function createProcess(tasks: Tasks, clock: GuestClock, console: Console): object {
  const nanoseconds = (): number => Math.round(clock.elapsed() * 1e6);
  function hrtime([seconds = 0, rest = 0]: number[] = []): number[] {
    const passed = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(passed / 1e9), passed % 1e9];
  }
  const streamTo = (log: Console['log']): object => ({
    write(text: unknown) {
      log(String(text).replace(/\n$/, ''));
      return true;
    },
  });

  return {
    argv: [],
    cwd: () => '/',
    uptime: () => clock.elapsed() / 1000,
    hrtime: Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) }),
    stdout: streamTo(console.log),
    stderr: streamTo(console.error),
    // No signal ever comes.
    on: () => undefined,
    emitWarning: (warning: unknown) => console.warn(warning),
    nextTick(callback: (...values: unknown[]) => unknown, ...values: unknown[]) {
      checkCallback(callback);
      tasks.nextTick(() => callback(...values));
    },
    exit: refuseExit,
  };
}
