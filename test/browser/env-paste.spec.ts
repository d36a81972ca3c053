import { expect, test } from '../support/fixtures.ts';

test('a pasted .env keeps a Windows path, and asks about what may be one', async ({ app }) => {
  await app.goTo('Environment');
  await app.page.getByText('Paste a .env file').click();
  await app.page.getByLabel('Text of the .env file').fill('DIR="C:\\new\\tools"\nLOGIN="CORP\\nancy"');
  const add = app.button('Add 2 variables to Default');
  await expect(add).toBeDisabled();
  await app.button('Keep the backslashes').click();
  await add.click();
  await app.goTo('Tools');
  await app.write('mine', 'return `${env.DIR} ${env.LOGIN}`');
  expect(await app.runForModel()).toBe('C:\\new\\tools CORP\\nancy');
});
