// Work that other tabs must know of.
import { storageNameOf } from '../storage/names.ts';
import { PAGE_PROJECT } from '../storage/page-project.ts';
import { newId } from '../storage/records.ts';

const PREFIX = storageNameOf(PAGE_PROJECT);

const busyPrefix = (id: string): string => `${PREFIX}:busy:${id}:`;

/** Without HTTPS, or with site data blocked, there are no locks, and each tab goes its own way. */
async function withLock<Value>(
  name: string,
  work: () => Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  let working: Promise<Value> | undefined;
  try {
    return await navigator.locks.request(name, { signal }, () => (working = work()));
  } catch {
    // Work that was stopped while it waited now ends at once, as cancelled.
    return working ?? work();
  }
}

/** Across all tabs, so that two runs that each read a count and write it back do not lose one. */
export function oneAtATime<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return withLock(`${PREFIX}:memory`, work, signal);
}

/** A refresh token may work only once. */
export function whileRenewing<Value>(url: string, work: () => Promise<Value>): Promise<Value> {
  return withLock(`${PREFIX}:sign-in:${url}`, work);
}

/** Across all tabs, since each compares the folder with the same record of the last sync. */
export function oneSyncAtATime<Value>(work: () => Promise<Value>): Promise<Value> {
  return withLock(`${PREFIX}:folder`, work);
}

/** Marks a conversation or an evaluation as under way until `work` ends or its tab closes. It never waits. */
export function whileBusy(id: string, work: () => Promise<void>): Promise<void> {
  return withLock(busyPrefix(id) + newId(), work);
}

/** Resolves once no tab is known to be at work on it. */
export async function whenFree(id: string): Promise<void> {
  try {
    const { held = [] } = await navigator.locks.query();
    const names = held.flatMap(({ name = '' }) => (name.startsWith(busyPrefix(id)) ? name : []));
    await Promise.all(names.map((name) => navigator.locks.request(name, () => undefined)));
  } catch {
    // There are no locks.
  }
}
