// A linked folder through the interface. test/app/folder.test.ts has the cases of the merge.
import { strFromU8, unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { expectNoneInEitherTheme, expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { LinkedFolder } from '../support/linked-folder.ts';
import { js } from '../support/tools.ts';

const test = base.extend({
  folder: ({ app }, use) => use(new LinkedFolder(app)),
});

const definition = (name, more) =>
  `// Ours.\n${JSON.stringify({ formatVersion: 1, name, language: 'javascript', inputSchema: { type: 'object' }, limits: { timeoutMs: 60_000 }, ...more })}\n`;
const CLONE = {
  'toolwright.json': '{"formatVersion": 1, "name": "Desk"}',
  'greet.tool.json': definition('greet'),
  'greet.js': "import { word } from './lib/word.js';\r\nreturn `${word} one`;\r\n",
  'lib/word.js': "export const word = 'hello';\n",
  'README.md': 'Not a part of the project.',
};
const banner = (app, text) => app.page.getByRole('main').getByRole('status').filter({ hasText: text });
const names = (app) => app.list.getByRole('link');

/** Leaves only the looks on focus and before a run. */
async function withoutObserver(app) {
  await app.page.addInitScript(() => delete window.FileSystemObserver);
  await app.page.evaluate(() => delete window.FileSystemObserver);
}

test('a clone is linked unchanged, and a file changed on disk is what runs, also after a reload', async ({
  app,
  folder,
}) => {
  await withoutObserver(app);
  const files = { ...CLONE, '.env': 'KEY=1', '.git/config': 'x', 'node_modules/a/index.js': 'x' };
  await app.page.evaluate(() => {
    window.touched = new Set();
    for (const [type, method] of [
      [FileSystemFileHandle, 'getFile'],
      [FileSystemDirectoryHandle, 'values'],
    ]) {
      const real = type.prototype[method];
      type.prototype[method] = function () {
        window.touched.add(this.name);
        return real.call(this);
      };
    }
  });
  await folder.pick(files);
  await expect(app.dialog).toContainText(
    /Added to the project 2\s*greet and lib\/word\.js[^]*first example[^]*README\.md/,
  );
  await expectNoneInEitherTheme(app, 'what linking will do');
  await app.button('Trust and link').click();
  await expect(folder.status).toHaveText('Synced');
  await expect(app.button('Project: Desk')).toBeVisible();
  await app.goTo('Tools');
  await expect(app.name).toHaveValue('greet');
  expect(await app.runForModel()).toBe('hello one');
  expect(await app.page.evaluate(() => [...window.touched].sort())).toEqual([
    'desk',
    'greet.js',
    'greet.tool.json',
    'lib',
    'toolwright.json',
    'word.js',
  ]);
  await folder.sync();
  expect(await folder.texts()).toEqual(files);

  await app.direct.setEnv('NAME=Ada');
  await folder.set({ 'greet.js': CLONE['greet.js'].replace('one', '${env.NAME}') });
  expect(await app.runForModel()).toBe('hello Ada');
  await expect(app.editor()).toContainText('env.NAME');

  await folder.set({ 'lib/word.js': "export const word = 'bye';\n" });
  await app.reloadWhenSafe();
  await expect.poll(async () => (await app.stored('greet')).files['lib/word.js']).toContain('bye');
  await folder.set({ 'greet.js': 'return "focused"' });
  await app.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(app.editor()).toHaveText('return "focused"');
});

test('a project is written to an empty folder, loses no key, and is left on both sides by Unlink', async ({
  app,
  folder,
}) => {
  await app.api('save', [js('return 1', {}, { name: 'stranger' })]);
  await app.direct.write('mine', '// ');
  await folder.pick();
  await expect(app.dialog).toContainText(/Kept only in the page 1\s*stranger/);
  await app.button('Trust and link').click();
  await expect(folder.status).toHaveText('Partly synced');
  const written = Object.keys(await folder.texts());
  expect(written).toEqual(
    expect.arrayContaining([
      'mine.js',
      'mine.tool.json',
      'toolwright-env.d.ts',
      'toolwright.json',
      'tsconfig.json',
    ]),
  );
  expect(written).not.toContain('stranger.js');
  await app.button('Trust…', folder.row('stranger')).click();
  await app.button('Trust', app.dialog).click();
  await folder.expectText('stranger.js', 'return 1');

  await app.openTool('mine');
  await app.editor().press('ControlOrMeta+End');
  const words = ['every ', 'key ', 'that ', 'is ', 'typed'];
  for (const description of words) {
    await folder.set({ 'mine.tool.json': definition('mine', { description }) });
    await Promise.all([folder.sync(), app.page.keyboard.type(description, { delay: 40 })]);
  }
  await folder.expectText('mine.js', `// ${words.join('')}`);
  await expect(app.editor()).toHaveText(`// ${words.join('')}`);
  await expect(app.description).toHaveValue('typed');
  await app.saved();

  const before = await folder.texts();
  await folder.show();
  await app.button('Unlink…').click();
  await app.button('Unlink', app.dialog).click();
  await expect(app.button('Link a folder…')).toBeVisible();
  expect([await folder.texts(), (await app.stored('mine')).source]).toEqual([before, before['mine.js']]);
});

test('the inputs of a Zod tool and of a parsed one follow an edit on disk, unasked', async ({
  app,
  folder,
}) => {
  const zod = (input) =>
    `import { tool } from 'ai';\nimport { z } from 'zod';\nexport default tool({ inputSchema: z.object({ ${input}: z.string() }), execute: () => 1 });`;
  const parsed = await app.api('parse', js('function main(word = "first") {}', {}, { name: 'plain' }));
  await folder.link({
    ...CLONE,
    'greet.js': zod('city'),
    'plain.js': parsed.source,
    'plain.tool.json': JSON.stringify({ ...parsed, source: undefined }),
  });
  await app.openTool('greet');
  await folder.set({ 'greet.js': zod('town'), 'plain.js': 'function main(word = "second") {}' });
  await expect(app.field('town')).toBeVisible();
  await folder.expectText('greet.tool.json', expect.stringMatching(/^\/\/ Ours\.[^]*"town"/));
  await folder.expectText('plain.tool.json', expect.stringContaining('"second"'));
  await folder.expectText('toolwright-env.d.ts', expect.stringContaining('town: string'));
});

test("a default that is behind the code is not taken for the person's when the description follows", async ({
  app,
  folder,
}) => {
  const code = (doc, limit) => `/** ${doc} */\nfunction main(limit = ${limit}) { return limit; }`;
  const parsed = await app.api('parse', js(code('Lists.', 10), {}, { name: 'plain', description: '' }));
  await folder.link({
    ...CLONE,
    'plain.js': code('Lists.', 20),
    'plain.tool.json': JSON.stringify({ ...parsed, source: undefined }),
  });
  await folder.set({ 'plain.js': code('Lists all.', 20) });
  await folder.expectText('plain.tool.json', expect.stringContaining('Lists all.'));
  expect(await app.api('run', await app.stored('plain'), {})).toMatchObject({ output: 20 });
});

test.describe("a framework's tool", () => {
  const server = ({ name = 'gross', inputs = 'net: float', doc = 'Adds VAT.', factor = 2 } = {}) =>
    `from fastmcp import FastMCP\nmcp = FastMCP("shop")\n@mcp.tool\ndef ${name}(${inputs}):\n    "${doc}"\n    return net * ${factor}`;
  const gross = (more) =>
    definition('gross', {
      language: 'python',
      entry: 'server.py:gross',
      description: 'Adds VAT.',
      inputSchema: { type: 'object', properties: { net: { type: 'number', minimum: 0 } }, required: ['net'] },
      ...more,
    });
  const first = {
    'toolwright.json': CLONE['toolwright.json'],
    'server.py': server(),
    'gross.tool.json': gross(),
  };

  test('follows a rename, but neither linking nor a checkout writes to its files', async ({
    app,
    folder,
  }) => {
    await folder.link(first);
    const { id } = await app.stored('gross');
    await folder.set({ 'server.py': server({ factor: 3 }) });
    await folder.sync();
    expect(await folder.texts()).toEqual({ ...first, 'server.py': server({ factor: 3 }) });

    await folder.set({ 'server.py': server({ name: 'with_vat' }) });
    await folder.expectText('with_vat.tool.json', expect.stringContaining('server.py:with_vat'));
    await folder.checkOut({ ...first, 'with_vat.tool.json': null });
    await folder.sync();
    expect([await folder.texts(), (await app.stored('gross')).id]).toEqual([first, id]);

    const reworded = {
      'server.py': server({ doc: 'Adds tax.' }),
      'gross.tool.json': gross({ description: 'Adds tax.' }),
    };
    await folder.checkOut(reworded);
    await folder.sync();
    expect(await folder.texts()).toEqual({ ...first, ...reworded });
  });

  test('follows a change of type, and an input that comes with a new entry', async ({ folder }) => {
    await folder.link(first);
    await folder.checkOut({
      'server.py': server({ name: 'total', inputs: 'net: float, country: str' }),
      'gross.tool.json': gross({ entry: 'server.py:total' }),
    });
    await expect.poll(async () => Object.values(await folder.texts()).join()).toContain('"country"');
    await folder.set({ 'server.py': server({ name: 'total', inputs: 'net: bool, country: str' }) });
    await expect.poll(async () => Object.values(await folder.texts()).join()).toContain('"boolean"');
  });
});

test('lost permission is noticed, and edits made meanwhile on both sides are both kept', async ({
  app,
  folder,
}) => {
  await folder.link(CLONE);
  await app.page.addInitScript(() => {
    let state = 'prompt';
    FileSystemHandle.prototype.queryPermission = async () => state;
    FileSystemHandle.prototype.requestPermission = async () => (state = 'granted');
  });
  await app.openTool('greet');
  await app.reloadWhenSafe();
  await expect(banner(app, 'needs your permission')).toBeVisible();
  await app.setText('return "page"');
  await app.saved();
  await folder.set({ 'greet.js': 'return "folder"' });
  await app.button('Allow access').click();
  await expect(banner(app, 'greet.js is not synced')).toBeVisible();
  await expect(app.editor()).toHaveText('return "page"');

  await app.page.getByRole('link', { name: 'Review the folder' }).click();
  await expect(folder.row('greet.js')).toContainText(/return "page"[^]*return "folder"/);
  await expectNoneInEitherTheme(app, 'a conflict');
  await app.button("Use the page's").click();
  await folder.expectText('greet.js', 'return "page"');
  await app.button('Restore', folder.row('greet')).click();
  await folder.expectText('greet_2.js', 'return "folder"');
});

test('a half-written file changes nothing, and is not overwritten, until it is fixed', async ({
  app,
  folder,
}) => {
  const files = {
    ...CLONE,
    'sum.tool.json': definition('sum', { language: 'python' }),
    'sum.py': 'return 1',
  };
  await folder.link(files);
  await app.openTool('greet');
  await folder.set({ 'greet.js': 'return [1,' });
  await expect(banner(app, 'does not parse at line 1')).toBeVisible();
  await app.description.fill('Typed meanwhile.');
  expect(await app.runForModel()).toBe('hello one');
  expect(await folder.sync()).toMatch(/^greet\.js in the linked folder is not in use/);
  expect(await folder.texts()).toEqual({ ...files, 'greet.js': 'return [1,' });

  await folder.set({ 'greet.js': 'return [1, 2]' });
  await expect(app.editor()).toHaveText('return [1, 2]');
  await folder.show();
  await app.button("Use the page's", folder.row('greet.tool.json')).click();
  await folder.expectText('greet.tool.json', expect.stringContaining('Typed meanwhile.'));

  await folder.set({ 'lib/word.js': 'export const', 'sum.py': 'def main(:' });
  await expect(folder.row('sum.py')).toContainText('does not parse at line 1');
  await folder.set({ 'sum.py': 'return 2' });
  await app.button('Use it anyway', folder.row('lib/word.js')).click();
  await expect(folder.status).toHaveText('Synced');
});

test('a switch of branch, seen by two tabs, writes nothing and is undone by switching back', async ({
  app,
  folder,
  openTab,
}) => {
  await folder.link(CLONE);
  await app.direct.openTool('greet');
  await app.direct.publish();
  const second = await openTab();
  const ONLY_HERE = { 'other.js': 'return 2', 'other.tool.json': definition('other') };
  const without = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));

  await folder.set({ 'toolwright.json': null });
  await expect(banner(app, 'has no toolwright.json')).toBeVisible();
  await folder.set({ 'greet.js': null, 'greet.tool.json': null, 'lib/word.js': null, ...ONLY_HERE });
  await folder.sync();
  await expect(names(app)).toHaveText([/greet/]);
  await folder.set({ 'toolwright.json': CLONE['toolwright.json'] });
  for (const tab of [app, second]) await expect(names(tab)).toHaveText([/other/]);
  await folder.show();
  await expect(folder.row('lib/word.js')).toContainText('Removed from the folder');
  await expectNoSeriousFindings(app, 'what was removed');

  await folder.set({ ...without(ONLY_HERE), ...CLONE });
  for (const tab of [app, second]) await expect(names(tab)).toHaveText([/greet/]);
  await folder.sync();
  expect(await folder.texts()).toEqual(CLONE);
  await app.openTool('greet');
  await expect(app.page.getByText('Published v1')).toBeVisible();
  expect(await app.runForModel()).toBe('hello one');
});

test('a clone can be opened as a new project, and one from a newer Toolwright is refused', async ({
  app,
  folder,
}) => {
  await app.direct.write('mine', 'return 1');
  await folder.pick({ ...CLONE, 'toolwright.json': '{"formatVersion": 2}' });
  await expect(app.page.getByRole('alert')).toContainText('newer Toolwright');
  await folder.pick(CLONE);
  await app.button('Trust and open as a new project').click();
  await expect(app.button('Project: Desk')).toBeVisible();
  await expect(folder.status).toHaveText('Synced');
  await expect(names(app)).toHaveText([/greet/]);
  expect(await folder.texts()).toEqual(CLONE);

  await app.choose('Project actions', 'Rename');
  await app.dialog.getByLabel('Name').fill('Help');
  await app.button('Rename', app.dialog).click();
  await folder.expectText('toolwright.json', CLONE['toolwright.json'].replace('Desk', 'Help'));
});

test('a browser that cannot link a folder offers the same files as a zip', async ({ app, folder }) => {
  await app.direct.write('mine', 'return 1');
  await app.page.evaluate(() => delete window.showDirectoryPicker);
  await folder.show();
  await expect(app.page.getByText('This browser cannot link a folder')).toBeVisible();
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    app.button('Download as a zip').click(),
  ]);
  const zip = unzipSync(await readFile(await download.path()));
  await app.goTo('Tools');
  await folder.link();
  expect(await folder.texts()).toEqual(
    Object.fromEntries(Object.entries(zip).map(([path, bytes]) => [path, strFromU8(bytes)])),
  );
});

test("a zip waits for a look at the tests that hold a variable's value", async ({ app, folder }) => {
  await app.page.evaluate(async () => {
    const { data } = await window[Symbol.for('toolwright.lifecycle')].opening;
    await data.setVariables([{ namespace: 'Default', name: 'SHOP', value: 'shop.internal', secret: false }]);
    delete window.showDirectoryPicker;
  });
  const tests = ['shop.internal', 'example.com'].map((SHOP) => ({
    arguments: {},
    fixtures: { env: { SHOP } },
  }));
  await app.api('save', [js('return env.SHOP', {}, { name: 'shop', tests })]);
  await folder.show();
  await app.button('Download as a zip').click();
  await app.dialog.getByRole('checkbox', { name: 'shop, test 1: Your value of SHOP' }).check();
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    app.button('Download', app.dialog).click(),
  ]);
  const zip = unzipSync(await readFile(await download.path()));
  expect(JSON.parse(strFromU8(zip['shop.tool.json'])).tests).toEqual([tests[1]]);
});
