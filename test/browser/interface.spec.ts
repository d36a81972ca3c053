import { expect, test } from '../support/fixtures.ts';
import { js, objectOf, toolIn } from '../support/tools.ts';

const ZOD_TOOL = `import { z } from 'zod';
import { createTool } from '@kikoyu/core';
export const shout = createTool({ name: 'shout', description: 'Shouts.', inputSchema: z.object({ word: z.string() }),
  execute: ({ word }) => word.toUpperCase() });`;

test('a pasted Zod tool that is left at once takes its name, and its duplicate can be edited', async ({
  app,
  page,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.inPage((text) => navigator.clipboard.writeText(text), ZOD_TOOL);
  await app.choose('New tool', 'JavaScript tool');
  await expect(app.name).toBeFocused();
  await app.editor().click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await page.goBack();
  await app.openTool('shout');
  await expect(app.dialog).toBeHidden();

  await app.choose('Tool actions', 'Duplicate');
  await expect(app.name).toHaveValue('shout_copy');
  await app.setText(ZOD_TOOL.replace('Shouts.', 'Shouts louder.'));
  await expect(app.description).toHaveValue('Shouts louder.');
  await expect(app.name).toHaveValue('shout_copy');
});

test('a Zod tool that is pasted just before a reload takes its name', async ({ app }) => {
  await app.direct.write('unnamed', '');
  const loading = app.page.waitForEvent('load');
  await app.editor().evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    location.reload();
  }, ZOD_TOOL);
  await loading;
  await expect(app.name).toHaveValue('shout');
});

test('an object keeps its properties as a list of objects, and losing them can be undone', async ({
  app,
  page,
}) => {
  const address = objectOf({ city: 'string' });
  const inputs = async () => (await app.stored('subject')).inputSchema.properties;
  await app.direct.load(js('', { address }));
  await app.tab('Inputs').click();
  const type = page.getByRole('group', { name: 'Input address' }).getByLabel('Type', { exact: true }).first();
  await type.selectOption('array');
  expect(await inputs()).toEqual({ address: { type: 'array', items: address } });
  await type.selectOption('string');
  await app.button('Undo').click();
  await type.selectOption('object');
  expect(await inputs()).toEqual({ address });
});

test('a limit that is typed wrong leaves the old one, and an AI tool can be switched back', async ({
  app,
  page,
}) => {
  await app.direct.load(toolIn('instruction', 'Say hello.'));
  await app.tab('Settings').click();
  await page.getByLabel('Time limit').selectText();
  await page.keyboard.type('2.5');
  await expect(page.getByText('Type a whole number')).toBeVisible();
  for (const label of ['Python', 'AI tool'])
    await page.getByRole('combobox', { name: 'Language' }).selectOption({ label });
  expect(await app.stored('subject')).toEqual(toolIn('instruction', 'Say hello.'));
});

test('Delete selected spares the tools that the search hides, and names the others', async ({
  app,
  page,
}) => {
  await app.api(
    'save',
    ['old_one', 'old_two'].map((name) => js('', {}, { name })),
  );
  await app.choose('Library actions', 'Select several');
  await page.getByLabel('Select all shown').check();
  await page.getByLabel('Search tools').fill('old');
  await app.button('Delete selected…').click();
  await expect(app.dialog).toContainText('This deletes old_one and old_two.');
  await app.button('Delete').click();
  await expect(page.getByText('Deleted 2 tools.')).toBeVisible();
  expect((await app.api('list')).map(({ name }) => name)).toEqual(['split_bill']);
});

test('a result is marked as out of date after its routing or its arguments change', async ({ app, page }) => {
  const mark = app.answer.getByText('before your last edit');
  await app.direct.run();
  await app.tab('Output').click();
  await page.getByLabel('Also send it to the artifacts').check();
  await expect(mark).toBeVisible();
  await page.getByLabel('Also send it to the artifacts').uncheck();
  await expect(mark).toBeHidden();
  await app.field('people').fill('4');
  await expect(mark).toBeVisible();
});

test('a shared tool’s result goes out of date, and Back knows that the tool was added', async ({
  app,
  page,
}) => {
  await app.direct.load(js('return n', { 'n?': 'number' }));
  await app.button('Share').click();
  const link = await app.dialog.getByLabel('Link', { exact: true }).inputValue();
  await app.button('Done').click();
  await app.setText('return "changed since"');
  await page.goto(link);
  await expect(page.getByRole('region', { name: 'Shared tool' })).toContainText('Not saved');
  await app.run();
  await app.field('n').fill('1');
  await expect(app.answer).toContainText('before your last edit');
  await app.button('Add to my tools').click();
  await expect(app.name).toHaveValue('subject_2');
  await page.goBack();
  await expect(page.getByRole('region', { name: 'Shared tool' })).toContainText('In your tools');
});

test('a server export and a restore say how the draft differs from the version', async ({ app, page }) => {
  await app.direct.publish();
  await app.name.fill('renamed');
  await app.description.fill('Edited.');
  await app.button('Export').click();
  await app.dialog.getByText('Node server').click();
  await expect(app.dialog).toContainText('This is version 1. The draft has later changes');
  await app.button('Done').click();
  await app.tab('History').click();
  await app.button('Restore').click();
  await app.button('Restore', app.dialog).click();
  await expect(page.getByText('a copy of version 1, except that it keeps the name renamed')).toBeVisible();
});

test('a variable that is set but not allowed is reported as a missing permission', async ({ app }) => {
  await app.direct.setEnv('REGION=north');
  await app.direct.load(js('return env.REGION', {}, { variables: [{ name: 'REGION', required: true }] }));
  expect(await app.direct.run()).toContain('not allowed to read REGION');
  await app.button('Review permissions').click();
  await app.checkAll();
  await app.button('Save permissions').click();
  expect(await app.direct.run()).toBe('north');
});

test('thousands of inputs are drawn a page at a time, with the defaults of lists', async ({ app, page }) => {
  const many = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`field_${index}?`, 'string']));
  await app.direct.load(js('', { 'tags?': { type: 'array', default: ['new'] }, ...many }));
  await expect(app.tryIt).toContainText('default: ["new"]');
  await app.tab('Inputs').click();
  const rows = page.locator('[aria-label^="Input "]');
  await expect(rows).toHaveCount(50);
  await page.getByText('Add input').click();
  await page.keyboard.type('last');
  await expect(rows.last()).toHaveAttribute('aria-label', 'Input last');
  await page.getByText('Show 100 more').first().click();
  await expect(rows).toHaveCount(151);
});

test('a large table is read while the dialog stays in use', async ({ app, page }) => {
  await app.direct.load(js('return 1', { id: 'integer', day: { type: 'string', format: 'date' } }));
  await app.button('Run on a table').click();
  const rows = Array.from({ length: 30_000 }, (_, id) => `${id},2024-03-${10 + (id % 19)}`);
  const buffer = Buffer.from(['id,day', ...rows].join('\n'));
  await app.dialog.locator('[type=file]').setInputFiles({ name: 'large.csv', mimeType: 'text/csv', buffer });
  await app.dialog.getByLabel('id', { exact: true }).selectOption('A fixed value');
  await page.getByLabel('Fixed value of id').fill('77');
  await expect(page.getByRole('group', { name: 'Preview' })).toContainText('77');
  await expect(app.button('Run 30,000 rows')).toBeEnabled();
});

test('the first edit asks for persistent storage, and a reminder follows until there is a backup', async ({
  loadTab,
}) => {
  const app = await loadTab();
  const { page } = app;
  await expect(page.getByText('Build, test and share tools for LLM agents')).toBeVisible();
  await page.evaluate(() => (navigator.storage.persist = () => Promise.resolve((window.wasAsked = true))));
  await app.description.fill('Mine.');
  await page.waitForFunction(() => window.wasAsked);
  const reminder = page.getByText('You have no recent backup');
  await expect(reminder).toBeHidden();

  await page.evaluate(() => {
    const later = Date.now() + 2 * 3_600_000;
    Date.now = () => later;
  });
  await app.description.fill('Mine, later.');
  expect((await app.download(() => app.button('Back up now').click())).text).toContain('Mine, later.');
  await expect(reminder).toBeHidden();
});

test('each screen links to its page of the manual, and the palette finds a section', async ({
  app,
  page,
}) => {
  await app.tab('Tests').click();
  await page.getByRole('link', { name: 'Manual' }).click();
  await expect(page.getByRole('article').getByRole('heading').first()).toHaveText('Saved tests');
  await page.goBack();

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('glossary');
  await page
    .getByRole('option', { name: /Glossary/ })
    .first()
    .click();
  await expect(page.getByRole('heading', { name: 'Glossary' })).toBeFocused();
});

test('Back returns to the place where the manual was left', async ({ app, page }) => {
  await app.inPage(() => (location.hash = '#/manual/tutorial'));
  const step = page.getByRole('heading', { name: 'Publish it' });
  await step.scrollIntoViewIfNeeded();
  await app.goTo('Tools');
  await page.goBack();
  await expect(step).toBeInViewport();
});
