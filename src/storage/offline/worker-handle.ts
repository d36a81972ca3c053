// How the page talks to a service worker and follows its state.
import type { Identity, PageMessage } from './scope.ts';

const STATES: ServiceWorkerState[] = ['parsed', 'installing', 'installed', 'activating', 'activated'];

/** False if the worker failed or was replaced first. */
export async function reaches(worker: ServiceWorker, wanted: ServiceWorkerState): Promise<boolean> {
  while (worker.state !== 'redundant') {
    if (STATES.indexOf(worker.state) >= STATES.indexOf(wanted)) return true;
    await new Promise((changed) => worker.addEventListener('statechange', changed, { once: true }));
  }
  return false;
}

export function tell(worker: ServiceWorker | null, message: PageMessage): void {
  worker?.postMessage(message);
}

export function ask(worker: ServiceWorker, message: PageMessage): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((replied) => (port1.onmessage = ({ data }) => replied(data)));
}

export async function identify(worker: ServiceWorker): Promise<Identity> {
  return (await ask(worker, { type: 'identify', script: pageScript() })) as Identity;
}

/** Its hash changes with any other script's. That of a script loaded later, such as this one, may not. */
export function pageScript(): string {
  return document.querySelector<HTMLScriptElement>('script[src^="./assets/"]')?.src ?? '';
}
