import { addModel, serveModel } from '../support/model.ts';
import { packageOf, serveNpm } from '../support/npm-registry.ts';
import { Chat, resultsIn } from '../support/playground.ts';
import { Screen } from '../support/screen.ts';
import { js, py } from '../support/tools.ts';
import { expect, test } from './fixtures.ts';

test('a tool is written, run, kept, shared, exported and called by a model', async ({
  page,
  context,
  site,
  downloaded,
}) => {
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  const app = await Screen.open(page, site.url);
  expect(await app.runForModel()).toContain('96.88');
  await app.create('TypeScript', 'shout');
  await app.description.fill('Shouts a name.');
  await app.setText('const main = (name: string) => name.toUpperCase();');
  await app.field('name').fill('quiet');
  expect(await app.runForModel()).toBe('QUIET');
  await app.publish();
  await page.reload();
  await expect(app.field('name')).toHaveValue('quiet');

  await app.button('Export').click();
  await app.button('Download', app.dialog).click();
  const tool = await downloaded('shout.tool.json');
  await page.keyboard.press('Escape');
  await app.pickFiles({ name: 'tool.json', text: JSON.stringify({ ...tool, name: 'imported' }) });
  await app.button('Import 1 tool').click();
  await expect(app.name).toHaveValue('imported');

  await app.button('Share').click();
  const link = app.dialog.getByLabel('Link', { exact: true });
  await expect(link).toHaveValue(/share/);
  const other = await Screen.open(await context.newPage(), await link.inputValue());
  await expect(other.editor()).toContainText('toUpperCase');
  await other.page.goto(site.url);
  await other.description.fill('From the other tab.');
  await expect(app.list).toContainText('From the other tab.');
  await other.page.close();
  await page.keyboard.press('Escape');

  const model = await serveModel([['shout', { name: 'model' }]], 'Done.');
  await addModel(app, { baseUrl: model.baseUrl });
  await (await Chat.open(app)).ask('Shout it.');
  expect(resultsIn(model.requests[1])).toEqual(['MODEL']);
  await model.close();

  await app.goTo('Settings');
  await app.button('Download a backup').click();
  const [backup] = (await downloaded('toolwright-backup')).backup.projects;
  expect([backup.tools.length, backup.traces.length, backup.documents.chats.length]).toEqual([3, 3, 1]);
  // Firefox reports it as an error when a library tries whether eval is allowed.
  expect(errors.filter((message) => !message.includes('blocked a JavaScript eval'))).toEqual([]);
});

test('both languages run within their limits and grants, and then offline', async ({
  page,
  ownSite,
  api,
}) => {
  const app = await Screen.open(page, ownSite.url);
  const run = (tool, options = {}) => app.api('run', tool, {}, options);
  const grant = [api.host];
  const fetching = js(`return (await fetch("${api.origin}/js")).status`);
  const opening = py(`from urllib.request import urlopen\nreturn urlopen("${api.origin}/py").status`);
  expect((await run(fetching)).ok).toBe(false);
  expect((await run(fetching, { grant })).output).toBe(200);
  expect((await run(opening, { grant })).output).toBe(200);
  expect(api.hits.map(({ url }) => url)).toEqual(['/js', '/py']);

  for (const [tool, kind] of [
    [js('for (;;);', {}, { limits: { timeoutMs: 300 } }), 'timeout'],
    [js('return new Uint8Array(1e8).length', {}, { limits: { memoryMb: 64 } }), 'memory'],
    [js('function main() { return 1 + main() }'), 'exception'],
    [js('return n', { n: 'integer' }), 'arguments'],
  ])
    expect((await run(tool)).error.kind).toBe(kind);

  const keptFiles = () =>
    page.evaluate(async () => {
      const name = (await caches.keys()).find((key) => key.includes('#'));
      return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
    });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await expect
    .poll(async () => (await keptFiles()).join())
    .toMatch(/(?=.*pyodide\.asm)(?=.*python_stdlib)(?=.*python-snapshot)/);
  ownSite.close();
  await page.reload();
  expect(await app.runForModel()).toContain('96.88');
  expect((await run(js('import { z } from "zod"; return z.string().parse("zod")'))).output).toBe('zod');
  expect((await run(py('return 6 * 7'))).output).toBe(42);
});

test('a tool uses a shared module, a data file, an npm package and a cipher', async ({ page, site }) => {
  const registry = await serveNpm([packageOf('plain', '1.0.0')]);
  const app = await Screen.open(page, site.url);
  await app.api('setRegistries', { npm: registry.origin });
  const source = `import { readFileSync } from 'node:fs'; import name from './a.ts';
    const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']);
    return [name, readFileSync('b.txt', 'utf8'), key.type]`;
  const files = { 'a.ts': "export { default } from 'plain'", 'b.txt': 'é' };
  expect((await app.api('run', js(source, {}, { files }))).output).toEqual(['plain@1.0.0', 'é', 'secret']);
  registry.close();
});

test('both language services mark a mistake', async ({ page, site }) => {
  const app = await Screen.open(page, site.url);
  for (const make of [js, py])
    expect(await app.api('check', make('return city.nope()', { city: 'string' }))).toMatchObject([
      { line: 1 },
    ]);
});
