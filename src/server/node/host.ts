import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { OUT_OF_HEAP, type Host, type Process, type ProcessRequest } from '../core/host.ts';
import { decrypt, encrypt, randomId } from './cipher.ts';
import { ROOT, readFile, tryLock, writeFile } from './files.ts';
import { guardMemory } from './memory-guard.ts';

/** How Windows reports an abort. */
const ABORTED = 134;

let reaper: Writable | undefined;

export function nodeHost(isTesting: boolean): Host {
  return {
    runs: 'javascript',
    isTesting,
    environment: process.env as Host['environment'],
    toolFiles: () =>
      readdirSync(join(ROOT, 'tools'))
        .filter((name) => /^[^.].*\.json$/.test(name))
        .map((name) => `tools/${name}`),
    readFile,
    writeFile,
    tryLock,
    randomId,
    encrypt,
    decrypt,
    log: (line) => void process.stderr.write(`${line}\n`),
    start,
  };
}

function start({ role, memoryMb, environment, onLine, onExit }: ProcessRequest): Process {
  reaper ??= startReaper(environment);
  const limit = memoryMb === undefined ? [] : [`--max-old-space-size=${Math.ceil(memoryMb)}`];
  const child = spawn(process.execPath, [...limit, join(ROOT, 'runner', `${role}.js`)], {
    env: { ...environment, TZ: 'UTC', LC_ALL: 'en_US.UTF-8' },
    stdio: ['pipe', 'pipe', 'inherit'],
    windowsHide: true,
  });
  const { pid } = child;
  if (pid) {
    reaper.write(`${pid}\n`);
    child.once('exit', () => reaper?.write(`${-pid}\n`));
  }

  let isOverLimit = false;
  if (memoryMb !== undefined) guardMemory(child, memoryMb, () => (isOverLimit = child.kill('SIGKILL')));
  createInterface({ input: child.stdout }).on('line', onLine);
  // A write fails only to a process that has ended, which `close` reports.
  child.stdin.on('error', () => undefined);
  child.on('error', ({ message }) => onExit(message));
  child.on('close', (code, signal) => {
    const isOutOfHeap = role === 'tool' && (isOverLimit || signal === 'SIGABRT' || code === ABORTED);
    onExit(isOutOfHeap ? OUT_OF_HEAP : `Its process ended with ${signal ?? `code ${String(code)}`}.`);
  });
  return { send: (line) => void child.stdin.write(`${line}\n`), stop: () => void child.kill('SIGKILL') };
}

/** Detached, so that a signal to the server's whole group does not end it first. */
function startReaper(env: ProcessRequest['environment']): Writable {
  const child = spawn(process.execPath, [join(ROOT, 'runner', 'reaper.js')], {
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  // The next worker starts another.
  const forget = (): void => void (reaper = undefined);
  child.once('error', forget).once('exit', forget);
  return child.stdin.on('error', () => undefined);
}
