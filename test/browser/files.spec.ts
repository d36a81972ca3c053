// The Files screen. project-files.spec.ts has what runs make of files.
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

const tree = (app) => app.page.getByRole('navigation', { name: 'Files' });

async function upload(app, files) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.button('Upload').click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
  );
}

test('an error leads to its file, a rename follows it, and a deletion names what it breaks', async ({
  app,
}) => {
  await app.createFile('lib/fail.js', 'export function fail() {\n  throw new Error("No");\n}');
  await app.direct.write('user', "import { fail } from './lib/fail.js';\nreturn fail();");
  await app.run();
  await app.answer.getByRole('link', { name: 'lib/fail.js:2' }).click();
  await expect(app.page.getByRole('region', { name: 'File' })).toContainText('Used by user');

  await app.button('Rename…').click();
  await app.dialog.getByLabel('Path').fill('../fail.js');
  await app.page.keyboard.press('Enter');
  await expect(app.dialog.getByRole('alert')).toContainText('would leave the project');
  await app.dialog.getByLabel('Path').fill('shared/errors.js');
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByText('Updated the paths in user')).toBeVisible();
  const renamed = await app.stored('user');
  expect([renamed.source, Object.keys(renamed.files)]).toEqual([
    expect.stringContaining("'./shared/errors.js'"),
    ['shared/errors.js'],
  ]);

  await app.button('Delete…').click();
  await expect(app.dialog).toContainText('This breaks user.');
  await app.button('Delete', app.dialog).click();
  await expect(tree(app)).toBeHidden();
  await app.button('Undo').click();
  await expect(tree(app)).toContainText('errors.js');
  expect(await app.stored('user')).toEqual(renamed);
});

test('uploads keep their bytes, ask before they replace, and are refused whole', async ({ app }) => {
  const files = {
    'rates.csv': '\ufeffa;b\r\n1;2\r\n',
    'latin.txt': [0x63, 0x61, 0x66, 0xe9],
    'zeros.bin': [0, 0, 255],
  };
  await app.goTo('Files');
  await upload(app, files);
  await expect(tree(app).getByRole('link')).toHaveCount(3);
  await upload(app, { 'new.txt': '', 'Rates.csv': '' });
  await expect(app.page.getByText('differ only in case')).toBeVisible();
  await upload(app, { 'zeros.bin': [1] });
  await expect(app.dialog).toContainText('different zeros.bin already');
  await app.button('Cancel', app.dialog).click();
  await app.reopen();
  await expect(tree(app).getByRole('link')).toHaveCount(3);

  const reads = `return ${JSON.stringify(Object.keys(files))}.map((path) => require('fs').readFileSync(path, 'hex'))`;
  await app.direct.write('reader', reads);
  expect(JSON.parse(await app.direct.run())).toEqual(
    Object.values(files).map((bytes) => Buffer.from(bytes).toString('hex')),
  );
});

test('a changed file marks its tools as edited, shows in their history, and is restored', async ({ app }) => {
  await app.createFile('rate.js', 'export default 1');
  await app.direct.write('priced', "import rate from './rate.js';\nreturn rate;");
  await app.direct.publish();
  await app.goTo('Files');
  await tree(app).getByRole('link').click();
  await app.setText('export default 2', 'Contents of rate.js');
  await app.direct.openTool('priced');
  await expect(app.page.getByRole('main')).toContainText('Edited since v1');
  expect(await app.direct.run()).toBe('2');

  await app.tab('History').click();
  await expect(app.editor('Right side')).toContainText('export default 2');
  await app.page.getByRole('button', { name: /^Restore/ }).click();
  await expect(app.dialog).toContainText('It also puts back rate.js');
  await app.button('Restore', app.dialog).click();
  await expect(app.page.getByRole('region', { name: 'Tool' })).toContainText('Published v1');
  expect(await app.direct.run()).toBe('1');
});

test('an input may be a file of any type', async ({ app }) => {
  const sheet = { type: 'string', contentEncoding: 'base64', contentMediaType: 'application/octet-stream' };
  const inputSchema = { type: 'object', properties: { sheet }, required: ['sheet'] };
  await app.direct.load(js("return [...Buffer.from(sheet, 'base64')]", {}, { inputSchema }));
  await app.tryIt
    .locator('[type=file]')
    .setInputFiles({ name: 'a.xyz', mimeType: '', buffer: Buffer.from([0, 255]) });
  await expect(app.field('sheet')).toHaveValue('AP8=');
  expect(await app.runForModel()).toBe('[0,255]');
});

test("a Zod tool's inputs follow the shared module that has its schema", async ({ app }) => {
  const shape = (fields) => `import { z } from 'zod';\nexport const order = z.object({ ${fields} });`;
  const source = `import { tool } from 'ai';\nimport { order } from './order.js';
    export const subject = tool({ inputSchema: order, execute: () => 1 });`;
  await app.direct.load(js(source, {}, { files: { 'order.js': shape('') } }));
  await app.goTo('Files');
  await tree(app).getByRole('link').click();
  await app.setText(shape('id: z.string()'), 'Contents of order.js');
  await app.goTo('Traces');
  await expect.poll(async () => (await app.stored('subject')).inputSchema.required).toEqual(['id']);
});
