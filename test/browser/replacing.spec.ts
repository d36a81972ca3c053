import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

async function importWithReplace(app, tool) {
  await app.pickFiles({ name: 'tool.json', text: JSON.stringify(tool) });
  await app.page.getByLabel(`What to do with ${tool.name}`).selectOption('replace');
  await app.page.getByRole('button', { name: /^Import 1 tool/ }).click();
  await expect(app.dialog).toBeHidden();
}

test('Replace with a definition keeps the code and the tests', async ({ app }) => {
  const before = await app.stored('split_bill');
  await importWithReplace(app, { name: 'split_bill', description: 'New.', input_schema: before.inputSchema });
  expect(await app.stored('split_bill')).toEqual({ ...before, description: 'New.' });
});

test('what Replace and Restore replace can be restored from History', async ({ app, page }) => {
  const before = await app.stored('split_bill');
  await importWithReplace(app, js('return "theirs"', {}, { name: 'split_bill' }));
  await app.reopen();
  await app.tab('History').click();
  const restoreNewest = async () => {
    await app.button('Restore').click();
    await app.button('Restore', app.dialog).click();
  };

  await restoreNewest();
  await expect.poll(() => app.stored('split_bill')).toEqual(before);
  await expect(page.getByLabel('Version on the left').getByRole('option')).toHaveCount(2);
  await restoreNewest();
  await expect.poll(async () => (await app.stored('split_bill')).source).toBe('return "theirs"');
});
