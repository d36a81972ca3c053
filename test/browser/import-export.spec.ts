import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from '../support/fixtures.ts';
import { js, py } from '../support/tools.ts';

const named = (name, source = 'return "new"') => js(source, {}, { name });
const fileOf = (...tools) => ({
  name: 'tools.json',
  text: JSON.stringify({ formatVersion: 1, tools }, null, 2),
});
const sources = async (app) =>
  Object.fromEntries(
    (await app.api('list'))
      .filter(({ name }) => name !== 'split_bill')
      .map(({ name, source }) => [name, source]),
  );

test('a strict export refuses a broken tool, and takes one that is only for another format', async ({
  shared,
}) => {
  const write = (format, ...tools) =>
    shared.inPage(
      ([given, name]) =>
        window.toolwright.write(given, name, { strict: true }).then(
          () => 'written',
          ({ message }) => message,
        ),
      [[named('sound'), py('return 1', {}, { name: 'brew' }), ...tools], format],
    );
  const importing = (files) => js('import "./a.js"; return 1', {}, { files });
  for (const [format, tool, expected] of [
    ['mcp-server-node', importing({ 'a.js': 'try { require("./b.js") } catch {}' }), 'written'],
    ['mcp-server-node', py('def main(:'), 'written'],
    ['mcp-server-node', importing(undefined), 'subject: The file "./a.js" was not found'],
    ['ai-sdk', importing({ 'a.js': 'import "./b.js"' }), '"./b.js" was not found from a.js'],
    ['mcp-server-python', py('def main(:'), 'subject, line 1: '],
    ['mcp-server-node', js('return 1', { n: 'int' }), 'subject, inputSchema: '],
    ['mcp-server-node', { ...js('return 1'), language: undefined }, 'written'],
    ['anthropic', js('return 1', { 'sku code': 'string' }), 'sku code'],
  ])
    expect(await write(format, tool), format).toContain(expected);
});

test('each name clash is replaced, kept beside or skipped, as chosen', async ({ app }) => {
  await app.api(
    'save',
    ['a', 'b', 'c'].map((name) => named(name, 'old')),
  );
  await app.pickFiles(fileOf(...['a', 'b', 'c', 'd'].map((name) => named(name, 'new'))));
  await expect(app.dialog).toContainText('4 tools found, 3 with a name in use');
  await app.dialog.getByLabel('For every name in use').selectOption('Replace');
  await app.dialog.getByLabel('What to do with b').selectOption('Keep both');
  await app.dialog.getByLabel('What to do with c').selectOption('Skip');
  await app.button('Import 3 tools').click();
  await expect(app.dialog).toBeHidden();
  expect(await sources(app)).toEqual({ a: 'new', b: 'old', b_2: 'new', c: 'old', d: 'new' });
});

test('a file that is dropped, and text that is pasted, open the preview', async ({ app }) => {
  const dataTransfer = await app.page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'dropped.tool.json'));
      return transfer;
    },
    JSON.stringify(named('dropped')),
  );
  await app.editor().dispatchEvent('drop', { dataTransfer });
  await app.button('Import 1 tool').click();
  await expect(app.name).toHaveValue('dropped');

  await app.paste(app.page.locator('body'), JSON.stringify(named('pasted')));
  await app.button('Import 1 tool').click();
  await expect(app.name).toHaveValue('pasted');
  expect((await app.stored('split_bill')).source).not.toContain('dropped');
});

test('a broken file gets its line and cause, and cannot be imported', async ({ app }) => {
  await app.pickFiles({ name: 'broken.json', text: '{\n  "formatVersion": 1\n  "name": "a"\n}' });
  await expect(app.dialog.getByRole('alert')).toHaveText(
    'broken.json: Line 3, column 3: a comma is missing.',
  );
  await expect(app.button('Import', app.dialog)).toBeDisabled();
});

test('an import that fails half-way saves nothing', async ({ loadTab }) => {
  const app = await loadTab();
  await app.api('save', [named('a', 'old')]);
  await app.pickFiles(fileOf(named('a'), named('b'), named('c')));
  await app.dialog.getByLabel('What to do with a').selectOption('Replace');
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value) {
      if (value.name === 'c') throw new DOMException('', 'QuotaExceededError');
      return put.call(this, value);
    };
  });
  await app.button('Import 3 tools').click();
  await expect(app.dialog.getByRole('alert')).toContainText(
    "Nothing was imported. The browser's storage is full.",
  );
  expect(await sources(app)).toEqual({ a: 'old' });
});

test('several tools, or all, are exported as one file that the served schema accepts', async ({
  app,
  site,
}) => {
  await app.api('save', [named('a'), named('b'), named('c')]);
  await app.choose('Library actions', 'Select several');
  await app.list.getByRole('checkbox', { name: /^a / }).check();
  await app.list.getByRole('checkbox', { name: /^c / }).check();
  const some = JSON.parse((await app.export(() => app.button('Export selected').click())).text);
  expect(some.tools.map(({ name }) => name)).toEqual(['a', 'c']);

  const all = JSON.parse((await app.export(() => app.choose('Library actions', 'Export all'))).text);
  expect(all.tools.map(({ name }) => name)).toEqual(['a', 'b', 'c', 'split_bill']);

  const isValid = new Ajv2020().compile(await (await fetch(`${site.url}tool.schema.json`)).json());
  expect([all, all.tools[3], { ...all.tools[3], language: 'cobol' }].map((file) => isValid(file))).toEqual([
    true,
    true,
    false,
  ]);
});
