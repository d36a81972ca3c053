// A server is often started by `npx` or a script, and ending only that would leave the server running.
import { spawnSync, type ChildProcess } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';

const GRACE_MS = 2000;
const CHECK_MS = 50;

/** Start the process with these, so that it leads a process group. */
export const AS_A_TREE = { detached: process.platform !== 'win32', windowsHide: true };

// Ctrl+C does not reach another process group, so however the command exits, it ends these itself.
const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach(killTree));

export function watchTree(child: ChildProcess): void {
  running.add(child);
}

/** Closes its input, as MCP asks, and then stops whatever is left of it. */
export async function endTree(child: ChildProcess): Promise<void> {
  child.stdin?.end();
  await waitWhile(() => child.exitCode === null && child.signalCode === null);
  if (AS_A_TREE.detached && signalGroup(child, 'SIGTERM')) await waitWhile(() => signalGroup(child, 0));
  killTree(child);
}

export function killTree(child: ChildProcess): void {
  if (!running.delete(child)) return;
  if (AS_A_TREE.detached) signalGroup(child, 'SIGKILL');
  else if (child.exitCode === null) spawnSync('taskkill', ['/T', '/F', '/PID', String(child.pid)]);
}

/** False if nothing is left of it. */
function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  try {
    return pid !== undefined && process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function waitWhile(isRunning: () => boolean): Promise<void> {
  for (let waited = 0; waited < GRACE_MS && isRunning(); waited += CHECK_MS) await setTimeout(CHECK_MS);
}
