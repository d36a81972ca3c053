// The site's files in Cache Storage, one cache for each build.
import { SITE_NAME } from '../names.ts';

/** The build writes this above the script. */
declare const SITE: { build: string; files: Record<string, string>; optional: string[] };

export const PAGE = 'index.html';
const ROOT = new URL('.', location.href).href;
/** No path holds a #, so a copy in a folder below this one has another prefix. */
const CACHE_PREFIX = `${SITE_NAME}#`;
export const BUILD = SITE.build;
const OWN_CACHE = CACHE_PREFIX + BUILD;
const SNAPSHOT = 'assets/python-snapshot.bin';
/** Where earlier releases kept a snapshot of Python that the browser made. */
const OLD_SNAPSHOT_CACHE = `toolwright-python:${new URL(ROOT).pathname}`;

/** The path within the site, if the URL is in it. */
export function pathOf(url: string): string | undefined {
  const bareUrl = url.replace(/[?#].*/, '');
  return bareUrl.startsWith(ROOT) ? bareUrl.slice(ROOT.length) || PAGE : undefined;
}

export const isOfThisBuild = (path: string): boolean => Object.hasOwn(SITE.files, path);
export const isOptional = (path: string): boolean => SITE.optional.includes(path);
/** The name of such a file holds a hash of its content, so it means the same in every build. */
export const isHashed = (path: string): boolean => path.startsWith('assets/');

/** A tab that still runs an earlier build finds its files in that build's cache. */
export async function findKept(path: string, build = BUILD): Promise<Response | undefined> {
  const cacheNames = isHashed(path) ? [OWN_CACHE, ...(await otherCaches())] : [CACHE_PREFIX + build];
  for (const cacheName of cacheNames) {
    const kept = await caches.match(ROOT + path, { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return undefined;
}

/** Fetches what is missing. An optional file is wanted if any version of it has been used. */
export async function keepAllWanted(): Promise<void> {
  const kept = await pathsIn(OWN_CACHE);
  const used = (await Promise.all((await otherCaches()).map(pathsIn))).flat().map(withoutHash);
  // Earlier releases ran Python without this file, and it must still work offline after the update.
  if (used.includes('assets/python_stdlib.zip')) used.push(SNAPSHOT);
  const wanted = Object.keys(SITE.files).filter(
    (path) => !isOptional(path) || used.includes(withoutHash(path)),
  );
  await Promise.all(wanted.filter((path) => !kept.includes(path)).map(keep));
}

export async function keep(path: string): Promise<void> {
  const cache = await caches.open(OWN_CACHE);
  if (await cache.match(ROOT + path, { ignoreVary: true })) return;
  await cache.put(ROOT + path, (await findKept(path)) ?? (await fetchToKeep(path)));
}

/** Unpacking Python's snapshot on every visit would add a quarter to its start. */
async function fetchToKeep(path: string): Promise<Response> {
  const response = await fetchChecked(path);
  if (withoutHash(path) !== SNAPSHOT) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream('gzip')));
}

export async function forgetOtherBuilds(): Promise<void> {
  await Promise.all([...(await otherCaches()), OLD_SNAPSHOT_CACHE].map((name) => caches.delete(name)));
}

/** Rejects a file that is cut short or of another build, as a host sends while it is being updated. */
async function fetchChecked(path: string): Promise<Response> {
  if (path === PAGE) return fetchPage();
  const integrity = SITE.files[path];
  const fetchWith = (cache: RequestCache): Promise<Response> => fetch(ROOT + path, { cache, integrity });
  // The page has just loaded many of these, so the browser's own cache is tried first.
  return fetchWith('force-cache').catch(() => fetchWith('reload'));
}

/** Some hosts add to a page, so it is known by the hashed files that it names and not by its own hash. */
async function fetchPage(): Promise<Response> {
  const response = await fetch(ROOT + PAGE, { cache: 'reload' });
  const text = await response.text();
  const named = text.match(/(?<=\.\/)assets\/[\w.-]+/g);
  if (!named?.every(isOfThisBuild)) throw new Error('The host sent the page of another build.');
  // A new response, because one that was redirected, as from index.html to ./, cannot answer a navigation.
  return new Response(text, { headers: response.headers });
}

async function otherCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== OWN_CACHE);
}

async function pathsIn(cacheName: string): Promise<string[]> {
  const requests = await (await caches.open(cacheName)).keys();
  return requests.flatMap(({ url }) => pathOf(url) ?? []);
}

function withoutHash(path: string): string {
  return path.replace(/-[\w-]{8}(?=\.\w+$)/, '');
}
