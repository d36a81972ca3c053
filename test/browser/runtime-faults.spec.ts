import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { DIST } from '../support/site.ts';
import { js, py } from '../support/tools.ts';

const HALF = Buffer.alloc(100_000);

/** Lets `spoil` answer for every runtime's file, until `site.intercept` is cleared. */
function spoilRuntimes(site, spoil) {
  site.intercept = ({ url }, response) => url.endsWith('.wasm') && (spoil(response), true);
}

/** Only those of this length. A jump of the whole clock would also end the check of the arguments, if that is under way. */
function letTestEndTimers(length) {
  const [start, clear, pending] = [window.setTimeout, window.clearTimeout, new Map()];
  window.setTimeout = (work, ms, ...values) => {
    const id = start(work, ms, ...values);
    if (ms === length) pending.set(id, work);
    return id;
  };
  window.clearTimeout = (id) => {
    pending.delete(id);
    clear(id);
  };
  window.endTimers = () => {
    for (const [id, work] of pending) {
      window.clearTimeout(id);
      work();
    }
  };
}

test('a runtime whose download breaks or is the wrong file says so, and loads on the next run', async ({
  loadTab,
  ownSite,
}) => {
  spoilRuntimes(ownSite, (response) =>
    response.writeHead(200, { 'content-length': 200_000 }).write(HALF, () => response.destroy()),
  );
  const app = await loadTab(ownSite.url);
  expect(await app.direct.run()).toMatch(/could not be loaded \(its download failed\)/);

  // As from the sign-in page of a network, which the browser even caches.
  spoilRuntimes(ownSite, (response) =>
    response.writeHead(200, { 'cache-control': 'max-age=600' }).end('<p>Sign in'),
  );
  expect(await app.direct.run()).toMatch(/its file came damaged/);
  ownSite.intercept = undefined;
  expect(await app.direct.run()).toContain('96.88');
});

test('a download of Python that stalls says so, and the next run gets over it', async ({
  ownProfile: page,
  ownSite,
}) => {
  await page.addInitScript(letTestEndTimers, 30_000);
  const app = await Screen.open(page, ownSite.url);
  spoilRuntimes(ownSite, (response) => response.writeHead(200, { 'content-length': 200_000 }).write(HALF));
  await app.direct.load(py('return 41 + 1'));
  await app.button('Run').click();
  await expect(app.tryIt.getByRole('progressbar', { name: 'Downloading Python' })).toBeVisible();
  // Each piece that arrives starts the wait anew, so this goes on until the last one has come.
  const answerLater = () => page.evaluate(() => window.endTimers()).then(() => app.answer.textContent());
  await expect.poll(answerLater).toContain('stalled for 30 s');
  ownSite.intercept = undefined;
  expect(await app.direct.run()).toBe('42');
  await expect(app.tryIt.getByRole('progressbar')).toBeHidden();
});

test("Python's snapshot, if it is missing or damaged, says so and loads on a later run", async ({
  loadTab,
  ownSite,
}) => {
  const app = await loadTab(ownSite.url);
  const run = () => app.api('run', py('return 41 + 1'), {});
  const cached = (response) => response.writeHead(200, { 'cache-control': 'max-age=600' });
  for (const [spoil, message] of [
    [(response) => response.writeHead(503).end(), /could not be loaded.*status 503/],
    [(response, bytes) => cached(response).end(bytes.subarray(0, 100_000)), /its file came damaged/],
    [(response, bytes) => cached(response).end(bytes.fill(0, 100_000, 100_010)), /its file came damaged/],
  ]) {
    ownSite.intercept = ({ url }, response) =>
      url.includes('python-snapshot') && spoil(response, readFileSync(join(DIST, 'assets', basename(url))));
    expect((await run()).error.message).toMatch(message);
  }
  ownSite.intercept = undefined;
  expect((await run()).output).toBe(42);
});

test('when a worker or the whole sandbox dies, the run fails with its logs and the next one works', async ({
  ownProfile: page,
  site,
}) => {
  await page.clock.install();
  const app = await Screen.open(page, site.url);
  await app.direct.load(
    js('console.log("under way"); await new Promise((done) => setTimeout(done, 50_000));'),
  );

  async function throwInWorkers() {
    // This exception is meant.
    page.removeAllListeners('pageerror');
    const sandboxed = page.workers().filter((worker) => worker.url().startsWith('blob:'));
    for (const worker of sandboxed) await worker.evaluate(() => reportError(new Error('A fault')));
  }
  // To the page this is as silent as the end of the frame's process.
  async function endFrame() {
    await page.locator('iframe').evaluate((frame) => frame.remove());
    await page.clock.runFor(11_000);
  }

  for (const [kill, message] of [
    [throwInWorkers, /interpreter crashed.*A fault/],
    [endFrame, /browser ended the sandbox/],
  ]) {
    await app.button('Run').click();
    await expect(app.button('Stop')).toBeVisible();
    await expect(app.answer).toContainText('under way');
    await kill();
    await expect(app.answer).toContainText(message);
    await expect(app.tab('Logs')).toContainText('1');
    expect((await app.api('run', js('return 7'), {})).output).toBe(7);
  }
});

test('without JSPI only deep recursion and blocking requests are lost, each with a message', async ({
  newTab,
  site,
  api,
}) => {
  const page = await newTab();
  // The sandbox makes each worker's script from a blob.
  await page.addInitScript(() => {
    window.Blob = new Proxy(Blob, {
      construct(Original, [parts, options]) {
        const off = 'delete WebAssembly.promising; delete WebAssembly.Suspending;';
        return new Original(options?.type === 'text/javascript' ? [off, ...parts] : parts, options);
      },
    });
  });
  const app = await Screen.open(page, site.url);
  const run = (tool) => app.api('run', tool, {}, { grant: [api.host] });
  const recursing = (depth) => js(`const down = (n) => (n ? 1 + down(n - 1) : 0); return down(${depth})`);

  expect((await run(recursing(500))).output).toBe(500);
  expect((await run(recursing(1000))).error.message).toMatch(/recursion/i);
  expect((await run(js(`return (await fetch("${api.origin}")).status`))).output).toBe(200);
  const waiting = `import asyncio, time
async def one():
    await asyncio.sleep(0.01)
    return 1
time.sleep(0.01)
memory.set_content("s", {"n": await one()})
return memory.get_content("s")`;
  expect(await run(py(waiting))).toMatchObject({ output: { n: 1 } });
  for (const blocking of [
    `from urllib.request import urlopen\nurlopen("${api.origin}")`,
    'import asyncio\nasyncio.run(asyncio.sleep(0))',
  ])
    expect((await run(py(blocking))).error.message).toMatch(/lacks WebAssembly JSPI/);
});

test('a screen whose download fails says so, and comes with a reload', async ({ loadTab, ownSite }) => {
  const app = await loadTab(ownSite.url);
  const { page } = app;
  ownSite.intercept = ({ url }, response) => url.includes('TracesScreen') && response.writeHead(503).end();
  await app.goTo('Traces');
  await expect(page.getByRole('alert')).toContainText('This screen could not be loaded');
  ownSite.intercept = undefined;
  await app.button('Reload').click();
  await expect(page.getByText('No runs yet')).toBeVisible();
});
