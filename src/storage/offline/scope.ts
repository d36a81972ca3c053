// TypeScript cannot load its types for a page and for a service worker in one project, so here are the few in use.

interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: LastingEvent;
  activate: LastingEvent;
  fetch: LastingEvent & { request: Request; respondWith(response: Promise<Response>): void };
  message: LastingEvent & { data: ServiceWorkerMessage; ports: readonly MessagePort[] };
}

interface Scope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
}

/** A page also sends these to the workers of other builds, so none may change. `script` tells the page's build. */
export type ServiceWorkerMessage =
  | { type: 'opened'; script: string }
  | { type: 'used'; urls: string[] }
  | { type: 'take-over' }
  | { type: 'hand-over'; build: string }
  | { type: 'identify'; script: string };

/** The response to `identify`. */
export interface Identity {
  build: string;
  ownsScript: boolean;
}

export const worker = self as unknown as Scope;
