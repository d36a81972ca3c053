// Work that other tabs must know of. A host without HTTPS has no locks, and each tab then goes its own way.
import { newId } from '../storage/records.ts';
import { SITE_NAME } from '../storage/site-name.ts';

const busyPrefix = (id: string): string => `${SITE_NAME}:busy:${id}:`;

/** Marks a conversation or an evaluation as under way until `work` ends or its tab closes. It never waits. */
export async function whileBusy(id: string, work: () => Promise<void>): Promise<void> {
  await ('locks' in navigator ? navigator.locks.request(busyPrefix(id) + newId(), work) : work());
}

/** Resolves once no tab is at work on it. */
export async function whenFree(id: string): Promise<void> {
  if (!('locks' in navigator)) return;
  const { held = [] } = await navigator.locks.query();
  const names = held.flatMap(({ name = '' }) => (name.startsWith(busyPrefix(id)) ? name : []));
  await Promise.all(names.map((name) => navigator.locks.request(name, () => undefined)));
}

/** Across all tabs, so that two runs that each read a count and write it back do not lose one. */
export async function oneAtATime<Result>(
  work: () => Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (!('locks' in navigator)) return work();
  try {
    return await navigator.locks.request(`${SITE_NAME}:memory`, { signal }, work);
  } catch (error) {
    // Stopped while it waited, it now ends at once as cancelled.
    if (signal?.aborted) return work();
    throw error;
  }
}
