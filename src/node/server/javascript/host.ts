import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { OUT_OF_HEAP, type Host, type Process, type ProcessRequest } from '../rules/host.ts';
import { guardMemory } from './memory-guard.ts';

/** This file is built into server.js. Clients start that from any folder. */
const ROOT = dirname(fileURLToPath(import.meta.url));
/** How Windows reports an abort. */
const ABORTED = 134;

const children = new Set<ChildProcess>();

export function nodeHost(isTesting: boolean): Host {
  process.once('exit', () => children.forEach((child) => child.kill('SIGKILL')));
  return {
    runs: 'javascript',
    isTesting,
    environment: process.env,
    toolFiles: () =>
      readdirSync(join(ROOT, 'tools'))
        .filter((name) => /^[^.].*\.json$/.test(name))
        .map((name) => `tools/${name}`),
    readFile,
    writeFile,
    log: (line) => void process.stderr.write(`${line}\n`),
    start,
  };
}

function readFile(given: string): string | null {
  const path = resolve(ROOT, given);
  if (!existsSync(path)) return null;
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${given} is not UTF-8 text. Save it as UTF-8.`);
  }
}

function writeFile(given: string, text: string): void {
  const path = resolve(ROOT, given);
  const unfinished = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(unfinished, text, { mode: 0o600, flush: true });
  renameSync(unfinished, path);
}

function start({ role, memoryMb, onLine, onExit }: ProcessRequest): Process {
  const limit = memoryMb === undefined ? [] : [`--max-old-space-size=${Math.ceil(memoryMb)}`];
  const child = spawn(process.execPath, [...limit, join(ROOT, 'runner', `${role}.js`)], {
    env: { ...process.env, TZ: 'UTC', LC_ALL: 'en_US.UTF-8' },
    stdio: ['pipe', 'pipe', 'inherit'],
    windowsHide: true,
  });
  children.add(child);
  let isOverLimit = false;
  if (memoryMb !== undefined) guardMemory(child, memoryMb, () => (isOverLimit = child.kill('SIGKILL')));
  createInterface({ input: child.stdout }).on('line', onLine);
  // A write fails only to a process that has ended, which `close` reports.
  child.stdin.on('error', () => undefined);
  child.on('error', ({ message }) => onExit(message));
  child.on('close', (code, signal) => {
    children.delete(child);
    const isOutOfHeap = role === 'tool' && (isOverLimit || signal === 'SIGABRT' || code === ABORTED);
    onExit(isOutOfHeap ? OUT_OF_HEAP : `Its process ended with ${signal ?? `code ${String(code)}`}.`);
  });
  return { send: (line) => void child.stdin.write(`${line}\n`), stop: () => void child.kill('SIGKILL') };
}
