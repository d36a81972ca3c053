// Node limits its heap, but not buffers, with which a runaway tool could fill the machine.
import type { ChildProcess } from 'node:child_process';
import { readFile } from 'node:fs/promises';

const INTERVAL_MS = 50;
/** For Node itself, and for garbage that it has not collected yet. */
const ROOM_MB = 256;

/** Only Linux tells cheaply how much another process holds. */
export function guardMemory(child: ChildProcess, limitMb: number, onOverLimit: () => void): void {
  if (process.platform !== 'linux') return;
  async function check(): Promise<void> {
    const status = await readFile(`/proc/${String(child.pid)}/status`, 'utf8').catch(() => '');
    const [, kilobytes = 0] = /^VmRSS:\s*(\d+)/m.exec(status) ?? [];
    if (Number(kilobytes) / 1024 > limitMb + ROOM_MB) onOverLimit();
  }
  const timer = setInterval(() => void check(), INTERVAL_MS);
  child.once('close', () => clearInterval(timer));
}
