// Each test that loads packages opens a tab, since a page remembers what its tools needed.
import { STANDARD_MODULES } from '../../src/source/python-standard-modules.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { servePackages, useSources, wheelOf } from '../support/package-sources.ts';
import { py } from '../support/tools.ts';

const NATIVE = 'cp314-cp314-manylinux_2_17_x86_64';

test("the page knows the runtime's standard modules", async ({ run }) => {
  const { output } = await run(py('return [name for name in sys.stdlib_module_names if name[0] != "_"]'));
  expect(new Set(output)).toEqual(STANDARD_MODULES);
});

test('packages are found, kept for offline use and added from a file', async ({ loadTab }) => {
  const app = await loadTab();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const slowImport = 'import random, time\ntime.sleep(2.1)\nDICE = random.Random()';
  const server = await servePackages({
    listed: [
      wheelOf('boxes', '1.0', { files: { 'crate.py': 'VERSION = "listed"' }, imports: ['crate'], held }),
    ],
    indexed: [
      wheelOf('boxes', '2.0'),
      wheelOf('shop', '1.0', { requires: ['coins<2', 'absent; sys_platform == "win32"'] }),
      wheelOf('shop', '1.1', { yanked: true }),
      wheelOf('shop', '1.2', { tag: NATIVE }),
      wheelOf('shop', '2.0rc1'),
      ...['1.5', '2.0'].map((version) => wheelOf('coins', version, { inHtml: true })),
      wheelOf('other_name', '1.0', { files: { 'dice.py': slowImport } }),
    ],
  });
  const section = await useSources(app, server);

  const source =
    'import coins, crate, dice, shop\nreturn [crate.VERSION, shop.VERSION, coins.VERSION, dice.DICE.random()]';
  await app.direct.load(py(source, {}, { limits: { timeoutMs: 2000 } }));
  await app.tab('Settings').click();
  const field = app.page.getByLabel('Packages', { exact: true });
  await field.fill('pip install other-name');
  await expect(field).toHaveAccessibleDescription(/is not a requirement/);
  await field.fill('\n Other_Name>=1  # has dice\n');
  await expect(field).toHaveAccessibleDescription(/coins, crate, dice, shop/);
  await app.saved();
  const tool = await app.stored('subject');
  expect(tool.packages).toEqual(['Other_Name>=1  # has dice']);

  // Neither the wait for a download nor the slow import is on the tool's clock.
  const running = app.direct.run();
  await expect(app.dialog.getByRole('link')).toHaveText(['coins', 'boxes', 'shop']);
  await app.button('Download', app.dialog).click();
  await expect(app.tryIt.getByRole('progressbar', { name: 'Downloading boxes' })).toBeVisible({
    timeout: 90_000,
  });
  release();
  const first = JSON.parse(await running);
  expect(first.slice(0, 3)).toEqual(['listed', '1.0', '1.5']);
  expect((await app.api('run', tool, {})).output[3]).not.toBe(first[3]);
  expect(server.hits).not.toContain('/simple/dice/');

  server.close();
  await app.page.reload();
  await app.goTo('Settings');
  await expect(section).toContainText('5 packages downloaded');
  const own = wheelOf('coins', '1.9');
  await section.locator('[type=file]').setInputFiles(
    [
      ['coins (1).whl', own.bytes],
      ['cut.whl', own.bytes.subarray(0, 100)],
      ['native.whl', wheelOf('native', '1.0', { tag: NATIVE }).bytes],
    ].map(([name, buffer]) => ({ name, buffer, mimeType: 'application/zip' })),
  );
  await expect(section.getByRole('alert')).toHaveText(
    /cut.whl is not a Python wheel.*native.whl is built for cp314/s,
  );
  await expect(section.getByRole('listitem')).toHaveText(/coins 1\.9/);
  await expectNoSeriousFindings(app, 'Python packages');
  expect((await app.api('run', tool, {})).output.slice(0, 3)).toEqual(['listed', '1.0', '1.9']);

  await app.button('Remove the downloads').click();
  await expect(section).toContainText('Nothing has been downloaded');
  expect((await app.api('run', tool, {})).error.message).toMatch(/other-name could not be fetched/);
});

test('a package that cannot be used says why', async ({ loadTab }) => {
  const app = await loadTab();
  const server = await servePackages({
    listed: [],
    indexed: [
      ...['1.5', '2.0'].map((version) => wheelOf('coins', version, { inHtml: true })),
      wheelOf('damaged', '1.0', { hash: '0'.repeat(64) }),
      wheelOf('native', '1.0', { tag: NATIVE }),
    ],
  });
  const run = (source, more) => app.api('run', py(source, {}, more), {});
  const section = await useSources(app, server);

  for (const [requirement, cause] of [
    ['damaged', /does not match its hash/],
    ['native', /no wheel of it that runs in a browser/],
    ['coins>2', /newest that does is 2\.0/],
    ['nowhere', /no project of that name/],
  ]) {
    const { error } = await run('return 1', { packages: [requirement] });
    expect(error).toEqual({ kind: 'unavailable', message: expect.stringMatching(cause) });
  }
  const optional = await run('try:\n    import nowhere\nexcept ImportError:\n    import damaged');
  expect(optional.error).toMatchObject({
    kind: 'unavailable',
    line: 4,
    message: expect.stringMatching(/"damaged".*hash/),
  });
  await app.reopen();
  await expect(section).toContainText('Nothing has been downloaded');
  server.close();
});

test('a script sets the sources of packages', async ({ loadTab }) => {
  const app = await loadTab();
  const server = await servePackages({ listed: [wheelOf('shop', '1.0')], indexed: [] });
  await app.api('setRegistries', { pyodide: `${server.origin}/list`, pypi: `${server.origin}/simple` });
  await expect(
    app.api('setRegistries', { pyodide: `${server.origin}/absent`, pypi: 'ftp://files' }),
  ).rejects.toThrow('starts with https://');
  expect((await app.api('run', py('import shop\nreturn shop.VERSION'), {})).output).toBe('1.0');
  server.close();
});
