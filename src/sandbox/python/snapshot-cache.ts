// Keeps Python's snapshot between visits. It only saves time, so every failure here is passed over.

const CACHE_NAME = `toolwright-python:${new URL('.', location.href).pathname}`;

/** A snapshot is only good for the build that made it. */
function keyFor(build: string): string {
  return `python-snapshot?build=${encodeURIComponent(build)}`;
}

export async function cachedSnapshot(build: string): Promise<Blob | undefined> {
  try {
    return await (await caches.match(keyFor(build), { cacheName: CACHE_NAME }))?.blob();
  } catch {
    return undefined;
  }
}

/** Replaces whatever was kept. */
export async function cacheSnapshot(build: string, snapshot: Blob): Promise<void> {
  try {
    await caches.delete(CACHE_NAME);
    await (await caches.open(CACHE_NAME)).put(keyFor(build), new Response(snapshot));
  } catch {
    // The next visit makes it again.
  }
}
