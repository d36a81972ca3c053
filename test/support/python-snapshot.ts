// A profile's first Python run takes six times as long as that of a return visit, which starts from a snapshot. So the
// app makes one snapshot before the tests, and their profiles borrow it.
import { chromium, expect } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchOptions } from './browser.ts';
import { Screen } from './screen.ts';
import { serveSite, SNAPSHOT_PATH } from './site.ts';
import { py } from './tools.ts';

export default async function makeSnapshot() {
  const folder = await mkdtemp(join(tmpdir(), 'toolwright-snapshot-'));
  const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions)]);
  try {
    const app = await Screen.open(await browser.newPage({ serviceWorkers: 'block' }), site.url);
    expect(await app.api('run', py('return 1'), {})).toMatchObject({ output: 1 });
    const downloading = app.page.waitForEvent('download');
    await expect.poll(() => app.page.evaluate(downloadIfStored), { timeout: 30_000 }).toBe(true);
    process.env.PYTHON_SNAPSHOT_KEY = await app.page.evaluate(async () => {
      const [{ url }] = await (await caches.open(`toolwright-python:${location.pathname}`)).keys();
      return url.split('/site/')[1];
    });
    process.env.PYTHON_SNAPSHOT = join(folder, 'snapshot');
    await (await downloading).saveAs(process.env.PYTHON_SNAPSHOT);
  } finally {
    await browser.close();
    site.close();
  }
  return () => rm(folder, { recursive: true });
}

async function downloadIfStored() {
  const [stored] = await (await caches.open(`toolwright-python:${location.pathname}`)).matchAll();
  if (!stored) return false;
  const href = URL.createObjectURL(await stored.blob());
  Object.assign(document.createElement('a'), { href, download: 'snapshot' }).click();
  return true;
}

/** Puts the snapshot where an earlier visit would have left it, or in its place a `damaged` one. */
export function storeSnapshot(page, { damaged = false } = {}) {
  return page.evaluate(
    async ([key, path]) => {
      const cache = await caches.open(`toolwright-python:${location.pathname}`);
      await cache.put(key, path ? await fetch(path) : new Response('damaged'));
    },
    [process.env.PYTHON_SNAPSHOT_KEY, !damaged && SNAPSHOT_PATH],
  );
}

/** The snapshot is fetched only when the app looks for one, so a test without Python pays nothing. */
export async function lendSnapshot(context) {
  if (!process.env.PYTHON_SNAPSHOT) return;
  await context.addInitScript((path) => {
    if (window !== window.top || !window.CacheStorage) return;
    const { match } = CacheStorage.prototype;
    function borrow() {
      // The tab that opens those of a reused profile holds a copy. Other tabs have no opener.
      try {
        const { snapshot } = window.opener;
        return Promise.resolve({ blob: () => Promise.resolve(snapshot) });
      } catch {
        return fetch(path);
      }
    }
    CacheStorage.prototype.match = function (key, options) {
      return String(key).startsWith('python-snapshot') ? borrow() : match.call(this, key, options);
    };
  }, SNAPSHOT_PATH);
}
