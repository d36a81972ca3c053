// Serves one build, whole, from Cache Storage. A later build waits until the person agrees or all tabs are closed.
import { worker, type Identity, type ServiceWorkerMessage } from './scope.ts';
import {
  BUILD,
  findKept,
  forgetOtherBuilds,
  isHashed,
  isOfThisBuild,
  isOptional,
  keep,
  keepAllWanted,
  PAGE,
  pathOf,
} from './site-files.ts';

/** A later build's, once the person has agreed to it. When this worker stops, that build's own takes its place. */
let buildToServe = BUILD;

worker.addEventListener('install', (event) => event.waitUntil(keepAllWanted()));
// Not waited for: in Firefox a claim lasts until each of the page's workers answers, and all loads would wait too.
worker.addEventListener('activate', () => void worker.clients.claim());
worker.addEventListener('message', (event) => {
  event.waitUntil(takeMessage(event.data).then((response) => event.ports[0]?.postMessage(response)));
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  // All else, such as the requests of tools and to models, never passes through here.
  if (request.method !== 'GET' || path === undefined || !(isOfThisBuild(path) || isHashed(path))) return;
  event.respondWith(answer(request, path, (work) => event.waitUntil(work)));
});

async function answer(
  request: Request,
  path: string,
  later: (work: Promise<void>) => void,
): Promise<Response> {
  const kept = await findKept(path, buildToServe).catch(() => undefined);
  if (kept) return kept;
  const response = await fetch(request);
  // The page gets the file as it comes, and can show progress. The checked copy then comes from the browser's cache.
  if (response.ok && isOptional(path)) later(whenRead(response.clone()).then(() => keep(path)));
  return response;
}

async function whenRead({ body }: Response): Promise<void> {
  await body?.pipeTo(new WritableStream());
}

async function takeMessage(message: ServiceWorkerMessage): Promise<unknown> {
  switch (message.type) {
    case 'take-over':
      return worker.skipWaiting();
    case 'hand-over':
      buildToServe = message.build;
      return;
    case 'identify':
      return { build: BUILD, ownsScript: ownsScript(message.script) } satisfies Identity;
    case 'used':
      return Promise.all(
        message.urls
          .flatMap((url) => pathOf(url) ?? [])
          .filter(isOptional)
          .map(keep),
      );
    case 'opened':
      // Another site on this origin may have emptied the cache.
      await keepAllWanted();
      return (await isOnlyBuildInUse(message.script)) && forgetOtherBuilds();
  }
}

function ownsScript(script: string): boolean {
  return isOfThisBuild(pathOf(script) ?? '');
}

/** True if the page that runs `script` is of this build and is the site's only tab, and no update is on its way. */
async function isOnlyBuildInUse(script: string): Promise<boolean> {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const tabCount = pages.filter(({ url }) => pathOf(url) === PAGE).length;
  const { installing, waiting } = worker.registration;
  return tabCount === 1 && ownsScript(script) && !installing && !waiting;
}
