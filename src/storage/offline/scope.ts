// TypeScript cannot load its types for a page and for a service worker in one project, so here are the few in use.

interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: LastingEvent;
  activate: LastingEvent;
  fetch: LastingEvent & { request: Request; respondWith(response: Promise<Response>): void };
  message: LastingEvent & { data: PageMessage };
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

export type PageMessage =
  /** `script` is the address of one of the page's scripts, which tells its build. */
  { type: 'opened'; script: string } | { type: 'used'; urls: string[] } | { type: 'take-over' };

export const worker = self as unknown as Scope;
