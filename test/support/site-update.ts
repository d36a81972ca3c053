import { readFileSync } from 'node:fs';
import { cp, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeServiceWorker } from '../../src/node/build/offline-site.ts';
import { DIST } from './site.ts';

export const siteList = async (folder = DIST) =>
  JSON.parse(await readFile(join(folder, 'toolwright-site.json'), 'utf8'));

/** Makes a later build in `folder`, with no second compile: the hash of every file but QuickJS's now ends in NEXT. */
export async function buildUpdate(folder) {
  await cp(DIST, folder, { recursive: true });
  const { files, optional } = await siteList();
  const changed = Object.keys(files).filter((path) => /^assets\/(?!emscripten-module)/.test(path));
  const names = new RegExp(changed.map((path) => basename(path)).join('|'), 'g');
  const renamed = (text) => text.replace(names, (name) => name.replace(/.{4}(?=\.\w+$)/, 'NEXT'));

  for (const path of ['index.html', ...changed]) {
    const file = join(folder, path);
    if (/\.(html|js)$/.test(path)) await writeFile(file, renamed(await readFile(file, 'utf8')));
    await rename(file, join(folder, renamed(path)));
  }
  await writeServiceWorker(folder, optional.map(renamed));
  return folder;
}

/**
 * Answers a request for the service worker with that of `folder`, made to store only what the first paint needs.
 * Storing the whole app would be most of a short test. `before` is code to run ahead of it.
 */
export function sendLightWorker({ url }, response, { folder = DIST, before = '' } = {}) {
  if (!url.endsWith('service-worker.js')) return false;
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const site = JSON.parse(read('toolwright-site.json'));
  const needed = [...read('index.html').match(/assets\/[\w.-]+/g), 'index.html', ...site.optional];
  site.files = Object.fromEntries(needed.map((path) => [path, site.files[path]]));
  const script = read('service-worker.js').replace(
    /^const SITE = .*/,
    `const SITE = ${JSON.stringify(site)};`,
  );
  response.setHeader('content-type', 'text/javascript').end(before + script);
  return true;
}
