import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cachedSnapshot } from '../../src/node/build/python-snapshot/cache.ts';

test("a build makes Python's snapshot again only if a source changed or the kept one is damaged", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'toolwright-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [source, file] = [join(folder, 'guest.py'), join(folder, 'cache/snapshot.json')];
  let made = 0;
  const make = async () => ({ gzipped: Buffer.from(`number ${++made}`), sources: [source] });
  const build = async () => String((await cachedSnapshot(file, make)).gzipped);

  await writeFile(source, 'one');
  expect([await build(), await build()]).toEqual(['number 1', 'number 1']);
  await writeFile(source, 'two');
  expect([await build(), await build()]).toEqual(['number 2', 'number 2']);
  await writeFile(file, (await readFile(file, 'utf8')).replace('"base64":"', '$&AAAA'));
  expect(await build()).toBe('number 3');
});
