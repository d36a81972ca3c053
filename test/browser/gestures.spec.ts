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
