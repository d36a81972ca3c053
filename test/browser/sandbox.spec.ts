import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js, py } from '../support/tools.ts';

test('Python can neither evaluate JavaScript nor load anything through its worker', async ({ app, site }) => {
  const source = `import pyodide_js
await pyodide_js.loadPackage("${site.origin}/from_tool-1-py3-none-any.whl")
return pyodide_js.runPython.constructor("return 1")()`;
  expect((await app.api('run', py(source), {})).error).toMatchObject({
    line: 3,
    message: expect.stringMatching(/EvalError/),
  });
  expect(site.requests.filter((url) => url.includes('from_tool'))).toEqual([]);
});

test("the sandbox's workers have no network and no storage", async ({ app, site }) => {
  await app.api('run', js('return 1'), {});
  const frame = app.page.frames().find((candidate) => candidate !== app.page.mainFrame());
  await expect(app.page.locator('iframe')).toHaveAttribute('sandbox', 'allow-scripts');

  // The same probe runs in a worker of the page, to show that it can succeed.
  const probe = (url) => {
    const script = `(async () => {
      const works = (action) => Promise.resolve().then(action).then(() => true, () => false);
      postMessage([await works(() => fetch(${JSON.stringify(url)})), await works(() => indexedDB.open('probe'))]);
    })()`;
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  };
  expect(await app.page.evaluate(probe, `${site.origin}/probe-page`)).toEqual([true, true]);
  expect(await frame.evaluate(probe, `${site.origin}/probe-frame`)).toEqual([false, false]);
  expect(site.requests).not.toContain('/probe-frame');
});

test('an answer that Python forges is not believed', async ({ run }) => {
  const forging = (outcome) =>
    py(`import json\njson.dumps = lambda *_, **__: ${JSON.stringify(JSON.stringify(outcome))}\nreturn 1`);
  const { error } = await run(forging({ ok: false, error: { kind: '<b>', message: 1 }, warnings: [] }));
  expect(error).toEqual({ kind: 'exception', message: expect.stringMatching(/cannot be read/) });
  expect((await run(forging({ ok: true, context: '{', warnings: [] }))).error.kind).toBe('output');
});

test('a run is cancelled while it runs, and while its runtime loads', async ({ app }) => {
  for (const tool of [js('for (;;);'), py('while True: pass')]) {
    const { error } = await app.page.evaluate(
      (subject) => window.toolwright.run(subject, {}, { signal: AbortSignal.timeout(500) }),
      tool,
    );
    expect(error.kind).toBe('cancelled');
  }
  expect((await app.api('run', py('return 1'), {})).output).toBe(1);
});

test('a first visit loads no Python, and nothing from elsewhere', async ({ page, site }) => {
  const urls = [];
  page.on('request', (request) => urls.push(request.url()));
  const app = await Screen.open(page, site.url);
  await app.run();
  await expect(app.answer).toContainText('total_with_tip: 96.88');
  expect(urls.filter((url) => /pyodide|python/.test(url))).toEqual([]);
  expect(urls.filter((url) => !url.startsWith(site.url) && !/^(blob|data):/.test(url))).toEqual([]);
});

test('Python shows progress as it loads, reports a failed download, and then tries again', async ({
  app,
}) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await app.page.route('**/pyodide.asm*', async (route) => {
    await held;
    await route.abort();
  });
  await app.load(py('return 41 + 1'));
  await expect(app.tryIt.getByRole('progressbar', { name: 'Downloading Python' })).toBeVisible();
  release();
  expect(await app.runForModel()).toMatch(/could not be loaded/);

  await app.page.unroute('**/pyodide.asm*');
  expect(await app.runForModel()).toBe('42');
  await expect(app.tryIt.getByRole('progressbar')).toBeHidden();
});

test("the app refuses to work inside another page's frame", async ({ page, site }) => {
  await page.goto(`${site.url}tool.schema.json`);
  await page.evaluate(
    (src) => document.body.append(Object.assign(document.createElement('iframe'), { src })),
    site.url,
  );
  const framed = page.frameLocator('iframe');
  await expect(framed.getByText('does not work inside another page')).toBeVisible();
  expect(await framed.locator('body').evaluate(() => 'toolwright' in window)).toBe(false);
});
