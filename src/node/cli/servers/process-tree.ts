// A server is often started by `npx` or a script, and ending only that would leave the server running.
import { spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';

const GRACE_MS = 2000;

/** Start the process with these, so that it leads a process group. */
export const AS_A_TREE = { detached: process.platform !== 'win32', windowsHide: true };

/** Closes its input, as MCP asks, and then stops whatever is left of it. */
export async function endTree(child: ChildProcess): Promise<void> {
  const closed = once(child, 'close').catch(() => undefined);
  const closedOrLate = (): Promise<unknown> =>
    Promise.race([closed, setTimeout(GRACE_MS, undefined, { ref: false })]);
  child.stdin?.end();
  await closedOrLate();
  if (signalTree(child, 'SIGTERM')) await closedOrLate();
  signalTree(child, 'SIGKILL');
}

/** False if nothing is left of it. */
export function signalTree({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): boolean {
  if (pid === undefined) return false;
  if (!AS_A_TREE.detached)
    return exitCode === null && spawnSync('taskkill', ['/T', '/F', '/PID', String(pid)]).status === 0;
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}
