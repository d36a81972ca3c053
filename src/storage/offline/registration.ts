// The page's side of the service worker.
import type { PageMessage } from './scope.ts';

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
  tell(registration.active, { type: 'opened', script: import.meta.url });
  // On a first visit Python may load before the worker is there to see it.
  new PerformanceObserver((entries) => {
    const missed = entries.getEntries().filter(missedTheWorker);
    if (missed.length > 0) tell(registration.active, { type: 'used', urls: missed.map(({ name }) => name) });
  }).observe({ type: 'resource', buffered: true });
}

function missedTheWorker(entry: PerformanceEntry): boolean {
  return entry.name.startsWith(location.origin) && (entry as PerformanceResourceTiming).workerStart === 0;
}

async function takeOver({ waiting }: ServiceWorkerRegistration): Promise<void> {
  // With none waiting, another tab has done it.
  if (!waiting) return;
  tell(waiting, { type: 'take-over' });
  await reaches(waiting, 'activated');
}

const STATES: ServiceWorkerState[] = ['parsed', 'installing', 'installed', 'activating', 'activated'];

/** False if the worker failed or was replaced first. */
async function reaches(worker: ServiceWorker, wanted: ServiceWorkerState): Promise<boolean> {
  while (worker.state !== 'redundant') {
    if (STATES.indexOf(worker.state) >= STATES.indexOf(wanted)) return true;
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  }
  return false;
}

function tell(worker: ServiceWorker | null, message: PageMessage): void {
  worker?.postMessage(message);
}
