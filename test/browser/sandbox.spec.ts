import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js, py } from '../support/tools.ts';

test('Python can neither evaluate JavaScript nor load anything through its worker', async ({
  shared: app,
  site,
}) => {
  const source = `import pyodide_js
await pyodide_js.loadPackage("${site.origin}/from_tool-1-py3-none-any.whl")
return pyodide_js.runPython.constructor("return 1")()`;
  expect((await app.api('run', py(source), {})).error).toMatchObject({
    line: 3,
    message: expect.stringMatching(/EvalError/),
  });
  expect(site.requests.filter((url) => url.includes('from_tool'))).toEqual([]);
});

test("the sandbox's workers have no network and no storage", async ({ loadTab, site }) => {
  const app = await loadTab();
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

test('a run is cancelled while it runs, and while its runtime loads', async ({ loadTab }) => {
  const app = await loadTab();
  for (const tool of [js('for (;;);'), py('while True: pass')]) {
    const { error } = await app.page.evaluate(
      (subject) => window.toolwright.run(subject, {}, { signal: AbortSignal.timeout(500) }),
      tool,
    );
    expect(error.kind).toBe('cancelled');
  }
  expect((await app.api('run', py('return 1'), {})).output).toBe(1);
});

test('a first visit loads no Python, and nothing from elsewhere', async ({ newTab, site }) => {
  const page = await newTab();
  const urls = [];
  page.on('request', (request) => urls.push(request.url()));
  const app = await Screen.open(page, site.url);
  await app.run();
  await expect(app.answer).toContainText('total_with_tip: 96.88');
  expect(urls.filter((url) => /pyodide|python_stdlib|python-snapshot/.test(url))).toEqual([]);
  expect(urls.filter((url) => !url.startsWith(site.url) && !/^(blob|data):/.test(url))).toEqual([]);
});

test("the app refuses to work inside another page's frame", async ({ newTab, site }) => {
  const page = await newTab();
  await page.goto(`${site.url}tool.schema.json`);
  await page.evaluate(
    (src) => document.body.append(Object.assign(document.createElement('iframe'), { src })),
    site.url,
  );
  const framed = page.frameLocator('iframe');
  await expect(framed.getByText('does not work inside another page')).toBeVisible();
  expect(await framed.locator('body').evaluate(() => 'toolwright' in window)).toBe(false);
});

test('markup in any text of a tool stays text, and __proto__ is a key like any other', async ({ app }) => {
  const markup = '"><img src=x data-markup>';
  const source = `// ${markup}
const odd = JSON.parse('{"__proto__": {"polluted": true}}');
console.log(${JSON.stringify(markup)});
await memory.set_content("__proto__", odd);
Object.defineProperty(context, "__proto__", { value: { polluted: true }, enumerable: true });
return { ...odd, [${JSON.stringify(markup)}]: input };`;
  const described = { description: markup, title: markup };
  const inputs = {
    [markup]: { ...described, enum: [markup], default: markup },
    ['__proto__?']: { type: 'object', default: { polluted: true } },
  };
  const tool = js(source, inputs, {
    name: '__proto__',
    description: markup,
    annotations: { title: markup },
    metadataInputs: { who: markup, ['__proto__']: '__proto__' },
    outputs: [markup, '__proto__'].map((name) => ({ name, path: 'tool.output.__proto__', route: 'both' })),
    variables: [markup, '__proto__'].map((name) => ({ name, ...described, default: markup })),
    stores: [{ name: markup }, { name: '__proto__' }],
    namespaces: [markup],
    hosts: [markup],
    tests: [{ name: markup, expect: { output: markup } }],
  });
  const expectOnlyText = () => expect(app.page.locator('[data-markup]')).toHaveCount(0);

  await app.pickFiles({ name: `${markup}.json`, text: JSON.stringify(tool) });
  await expect(app.button('Import 1 tool')).toBeEnabled();
  await expectOnlyText();
  await app.button('Import 1 tool').click();
  await app.tab('Access').click();
  await app.button('Review permissions').first().click();
  await expect(app.dialog).toContainText(markup);
  await app.checkAll();
  await expectOnlyText();
  await app.button('Save permissions').click();
  expect(await app.direct.run()).toContain('"__proto__":{"polluted":true}');
  for (const tab of await app.page.getByRole('tab').all()) {
    await tab.click();
    await expectOnlyText();
  }
  await app.goTo('Traces');
  await app.page.getByRole('button', { name: / ms$/ }).click();
  await expect(app.button('Run again')).toBeVisible();
  await expectOnlyText();
  await app.goTo('Environment');
  await expect(app.page.getByRole('main')).toContainText('__proto__');
  expect(await app.inPage(() => 'polluted' in {})).toBe(false);
});
