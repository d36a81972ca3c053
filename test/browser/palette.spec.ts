import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

async function command(app, words) {
  await app.page.keyboard.press('ControlOrMeta+k');
  await app.page.keyboard.type(words);
  await app.page.keyboard.press('Enter');
}

test('the palette runs commands, and opens tools and screens', async ({ app }) => {
  await app.api('save', [js('return 1', {}, { name: 'tide_table', description: 'Gives high water.' })]);
  await app.editor().click();
  const source = (await app.stored('split_bill')).source;
  await command(app, 'run');
  await expect(app.answer).toContainText('96.88');
  await expect(app.editor()).toBeFocused();
  expect((await app.stored('split_bill')).source).toBe(source);

  await command(app, 'high water');
  await expect(app.name).toHaveValue('tide_table');
  await command(app, 'new python');
  await expect(app.name).toBeFocused();
  await command(app, 'traces');
  await expect(app.page).toHaveURL(/#\/traces$/);

  await app.page.keyboard.press('ControlOrMeta+k');
  await expect(app.dialog.getByRole('option', { name: /Publish/ })).toHaveCount(0);
  await app.page.keyboard.press('ArrowUp');
  await expect(app.dialog.getByRole('option', { selected: true })).toContainText('Settings');
  await expectNoSeriousFindings(app, 'palette');
  await app.page.keyboard.type('zebra xylophone');
  await expect(app.dialog).toContainText('Nothing matches');
  await app.page.keyboard.press('Escape');
  await expect(app.dialog).toBeHidden();
});

test('a character is a shortcut only outside a field', async ({ app }) => {
  await app.page.keyboard.press('Shift+?');
  await expect(app.dialog).toContainText('Ctrl+Enter');
  await expectNoSeriousFindings(app, 'shortcuts');
  await app.page.keyboard.press('Escape');
  await app.description.fill('');
  await app.page.keyboard.type('a/b?');
  await expect(app.description).toHaveValue('a/b?');
});
