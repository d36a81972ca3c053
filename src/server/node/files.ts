import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file is built into server.js. Clients start that from any folder. */
export const ROOT = dirname(fileURLToPath(import.meta.url));

export function readFile(given: string): string | null {
  const path = resolve(ROOT, given);
  if (!existsSync(path)) return null;
  const bytes = readFileSync(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${given} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export function writeFile(given: string, text: string): void {
  const path = writablePath(given);
  writeFileSync(`${path}.tmp`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.tmp`, path);
}

export async function tryLock(given: string): Promise<(() => void) | undefined> {
  // It is not built for every system, and tools without memory need none of it.
  const locks = await import('fs-native-extensions');
  const path = writablePath(given);
  const file = openSync(`${path}.lock`, 'a+', 0o600);
  let isHeld = false;
  try {
    if (!locks.tryLock(file)) return undefined;
    rmSync(`${path}.tmp`, { force: true });
    isHeld = true;
    return () => closeSync(file);
  } finally {
    if (!isHeld) closeSync(file);
  }
}

/** Past any link, so that two paths to one file share its lock, and a write does not replace the link. */
function writablePath(given: string): string {
  const path = resolve(ROOT, given);
  mkdirSync(dirname(path), { recursive: true });
  return existsSync(path) ? realpathSync(path) : path;
}
