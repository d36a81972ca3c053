// The page's side of the service worker.
import { ask, identify, pageScript, reaches, tell } from './worker-handle.ts';

const TAKE_OVER_PATIENCE_MS = 2000;

export interface OfflineEvents {
  /** The first visit has stored the app. */
  onStored: () => void;
  /** `apply` lets the new build serve the next load. Tabs that are open keep their own build. */
  onUpdate: (apply: () => Promise<void>) => void;
}

/** Rejects where the browser or the host allows no service worker. */
export async function keepOffline({ onStored, onUpdate }: OfflineEvents): Promise<void> {
  const registration = await navigator.serviceWorker.register('service-worker.js');

  async function watch(arriving: ServiceWorker | null): Promise<void> {
    if (!arriving) return;
    const isFirst = !registration.active;
    if (!(await reaches(arriving, isFirst ? 'activated' : 'installed'))) return;
    if (isFirst) onStored();
    else if (await isAlreadyRunning(arriving, registration.active)) await takeOver(registration);
    else onUpdate(() => takeOver(registration));
  }
  void watch(registration.installing ?? registration.waiting);
  registration.addEventListener('updatefound', () => void watch(registration.installing));

  // The browser looks for an update on each load, but an installed app may stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });

  // Not `navigator.serviceWorker.ready`, which may be that of a copy in a folder above this one.
  const first = registration.active ?? registration.waiting ?? registration.installing;
  if (!first || !(await reaches(first, 'activated'))) return;
  const reportOpened = (): void => tell(registration.active, { type: 'opened', script: pageScript() });
  reportOpened();
  navigator.serviceWorker.addEventListener('controllerchange', reportOpened);
  // On a first visit Python may load before the worker is there to see it.
  new PerformanceObserver((entries) => {
    const missed = entries.getEntries().filter(missedTheWorker);
    if (missed.length > 0) tell(registration.active, { type: 'used', urls: missed.map(({ name }) => name) });
  }).observe({ type: 'resource', buffered: true });
}

function missedTheWorker(entry: PerformanceEntry): boolean {
  return entry.name.startsWith(location.origin) && (entry as PerformanceResourceTiming).workerStart === 0;
}

/** So it is after a hand-over, and after a reload that bypassed the worker. */
async function isAlreadyRunning(update: ServiceWorker, active: ServiceWorker | null): Promise<boolean> {
  if (!active || !(await identify(update)).ownsScript) return false;
  return !(await identify(active)).ownsScript;
}

async function takeOver({ active, waiting }: ServiceWorkerRegistration): Promise<void> {
  // With none waiting, another tab has done it.
  if (!active || !waiting) return;
  tell(waiting, { type: 'take-over' });
  await Promise.race([reaches(waiting, 'activated'), handOverIfSlow(active, waiting)]);
}

/** A browser replaces a worker only when it is idle, which can take minutes. Until then it serves the new build. */
async function handOverIfSlow(active: ServiceWorker, waiting: ServiceWorker): Promise<void> {
  await new Promise((elapsed) => setTimeout(elapsed, TAKE_OVER_PATIENCE_MS));
  const { build } = await identify(waiting);
  await ask(active, { type: 'hand-over', build });
}
