import { serveApi } from '../support/api.ts';
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

test('a double click grants one host, and removes one input', async ({ app, api }) => {
  const other = await serveApi();
  const source = `await Promise.allSettled([fetch('${api.origin}'), fetch('${other.origin}')]); return {};`;
  await app.direct.write('two_hosts', source);
  await app.button('Run').click();
  await expect(app.dialog).toContainText(api.host);
  await app.button('Allow').dblclick({ delay: 60 });
  await expect(app.dialog).toContainText(other.host);
  await app.button('Deny').click();
  await expect(app.answer).toContainText('OK');
  other.close();
  expect([api.hits.length, other.hits.length]).toEqual([1, 0]);

  await app.direct.load(js('', { a: 'string', b: 'string', c: 'string' }));
  await app.tab('Inputs').click();
  await app.button('Remove input').first().dblclick();
  await expect(app.field('a')).toBeHidden();
  await expect(app.field('b')).toBeVisible();
});

test('code that is pasted over code is not also imported', async ({ app, page }) => {
  await app.setText('// Old code.');
  await page.keyboard.press('ControlOrMeta+a');
  // A real paste goes to the token under the selection, which the editor then takes out of the page.
  await app.paste(app.editor().getByText('// Old code.'), 'return { pasted: true };');
  expect(await app.runForModel()).toBe('{"pasted":true}');
  await expect(app.dialog).toBeHidden();
});

test('what is typed before a new tool or file is shown goes into it', async ({ app, page }) => {
  await app.editor().click();
  const before = await app.stored('split_bill');
  const gate = await page.mainFrame().evaluateHandle(async () => {
    const { queue } = await window[Symbol.for('toolwright.lifecycle')].opening;
    const held = Promise.withResolvers();
    void queue.write(() => held.promise);
    return held;
  });
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('new javascript\n');
  await expect(app.dialog).toBeHidden();
  await page.keyboard.type('Quic/?');
  for (const key of ['Backspace', 'CapsLock', 'Backspace']) await page.keyboard.press(key);
  await gate.evaluate(({ resolve }) => resolve());
  await page.keyboard.type('k_one');
  await expect(app.name).toHaveValue('Quick_one');
  expect(await app.stored('split_bill')).toEqual(before);

  await app.goTo('Files');
  await app.button('New file').click();
  await app.dialog.getByLabel('Path').fill('notes.txt');
  await page.keyboard.type('\na\nfirst words');
  await expect(app.editor('Contents of notes.txt').locator('.cm-line')).toHaveText(['a', 'first words']);
});

test('a double click on a kind of tool leaves its name to be typed', async ({ app, page }) => {
  await app.button('New tool').click();
  await page.getByRole('menuitem', { name: 'JavaScript tool' }).hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(app.name).toBeFocused();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.type('typed');
  await expect(app.name).toHaveValue('typed');
});

test('Back closes a dialog that is about the tool that it leaves', async ({ app, page }) => {
  await app.direct.write('other', 'return $city');
  await app.tab('Inputs').click();
  await app.button('Parse').first().click();
  await expect(app.dialog).toContainText('city');
  await page.goBack();
  await expect(app.name).toHaveValue('split_bill');
  await expect(app.dialog).toBeHidden();
});
