// The page's side of the service worker.
import type { Identity, ServiceWorkerMessage } from './scope.ts';

const HAND_OVER_AFTER_MS = 2000;
const STATES: ServiceWorkerState[] = ['parsed', 'installing', 'installed', 'activating', 'activated'];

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
    if (isFirst) return onStored();
    const update = await identify(arriving);
    const apply = (): Promise<void> => takeOver(registration, update.build);
    // After a hand-over, or a reload that bypassed the worker, this page runs the update already.
    const isRunning = update.ownsScript && !(await identify(registration.active)).ownsScript;
    if (isRunning) await apply();
    else onUpdate(apply);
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
  const reportOpened = (): void => void send(registration.active, { type: 'opened', script: pageScript() });
  reportOpened();
  navigator.serviceWorker.addEventListener('controllerchange', reportOpened);
  // On a first visit Python may load before the worker is there to see it.
  new PerformanceObserver((entries) => {
    const missed = entries.getEntries().filter(missedTheWorker);
    if (missed.length > 0)
      void send(registration.active, { type: 'used', urls: missed.map(({ name }) => name) });
  }).observe({ type: 'resource', buffered: true });
}

function missedTheWorker(entry: PerformanceEntry): boolean {
  return entry.name.startsWith(location.origin) && (entry as PerformanceResourceTiming).workerStart === 0;
}

async function takeOver({ active, waiting }: ServiceWorkerRegistration, build: string): Promise<void> {
  // With none waiting, another tab has done it.
  if (!waiting) return;
  void send(waiting, { type: 'take-over' });
  // A browser replaces a worker only when it is idle, which can take minutes. Until then it serves the new build.
  const delay = new Promise((elapsed) => setTimeout(elapsed, HAND_OVER_AFTER_MS));
  const handOver = delay.then(() => send(active, { type: 'hand-over', build }));
  await Promise.race([reaches(waiting, 'activated'), handOver]);
}

/** False if the worker failed or was replaced first. */
async function reaches(worker: ServiceWorker, wanted: ServiceWorkerState): Promise<boolean> {
  while (worker.state !== 'redundant') {
    if (STATES.indexOf(worker.state) >= STATES.indexOf(wanted)) return true;
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  }
  return false;
}

function send(worker: ServiceWorker | null, message: ServiceWorkerMessage): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function identify(worker: ServiceWorker | null): Promise<Identity> {
  return (await send(worker, { type: 'identify', script: pageScript() })) as Identity;
}

/** Its hash changes with any other script's. That of a script loaded later, such as this one, may not. */
function pageScript(): string {
  return document.querySelector<HTMLScriptElement>('script[src^="./assets/"]')?.src ?? '';
}
