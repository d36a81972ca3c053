// What the command keeps between runs and shares between its processes. Only its own user can read it.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { isObject } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';

export function statePath(name: string): string {
  const { XDG_STATE_HOME = '', LOCALAPPDATA } = process.env;
  const usual = (process.platform === 'win32' && LOCALAPPDATA) || join(homedir(), '.local', 'state');
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : usual, 'toolwright', name);
}

/** A file that is missing or damaged is empty. Each can be made again. */
export function readState(name: string): JsonObject {
  try {
    const value: unknown = JSON.parse(readFileSync(statePath(name), 'utf8'));
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** Another process never sees the file half written. */
export function writeState(name: string, value: object): void {
  const [path, draft] = [statePath(name), statePath(`${name}.${process.pid}.tmp`)];
  try {
    mkdirSync(statePath(''), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
    renameSync(draft, path);
  } catch (error) {
    const advice = 'Set XDG_STATE_HOME to a folder that you can write to.';
    throw new Error(`Could not write ${path} (${(error as NodeJS.ErrnoException).code}). ${advice}`, {
      cause: error,
    });
  }
}
