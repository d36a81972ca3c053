// What is typed and not yet sent outlasts leaving the screen, and a reload.
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat } from '../support/playground.ts';
import { js, objectOf } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

test('an unsent message and a result typed for a call are kept', async ({ app, page, model }) => {
  await app.api('save', [{ formatVersion: 1, name: 'by_hand', inputSchema: objectOf() }]);
  model.script([['by_hand', {}]], 'Done.');
  const chat = await Chat.open(app, { 'Use drafts, not published versions': true });
  await app.setText('Not sent yet', 'Message');
  await app.reopen();
  await expect(app.editor('Message')).toHaveText('Not sent yet');

  await app.button('Send').click();
  const result = page.getByLabel('Result, as JSON or text');
  await result.fill('{"half": ');
  await app.goTo('Traces');
  await page.goBack();
  await expect(result).toHaveValue('{"half": ');
  await result.fill('1');
  await app.button('Send the result').click();
  await chat.ended();
  await expect(app.editor('Message')).not.toContainText('Not sent yet');
});

test('an edit of a memory store is kept until it is saved', async ({ app, page }) => {
  await app.goTo('Environment');
  await app.fill(page.getByRole('form', { name: 'New store' }), { Name: 'cart' });
  await app.button('Add store').click();
  const store = page.getByRole('group', { name: 'Store cart' });
  await store.getByText('cart').click();
  await app.setText('{"items": 2}', 'Record of cart');
  await app.reopen();
  await expect(app.editor('Record of cart')).toHaveText('{"items": 2}');
  await app.button('Save', store).click();
  await expect(store).not.toContainText('Not saved');
  await expect(app.editor('Record of cart')).toContainText('"items": 2');
});

test('the filters of Traces are kept, and on a phone Back from a trace leads to the list', async ({
  app,
  page,
}) => {
  await app.direct.load(js('return { amount: 10 }'));
  await app.direct.run();
  await app.goTo('Traces');
  await page.getByLabel('Search traces').fill('"amount": 10');
  await app.goTo('Models');
  await page.goBack();
  await expect(page.getByLabel('Search traces')).toHaveValue('"amount": 10');

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByRole('button', { name: /^subject/ }).click();
  await expect(page.getByLabel('Search traces')).toBeHidden();
  await page.goBack();
  await expect(page.getByLabel('Search traces')).toBeVisible();
});

test('a second tab offers to resume only what no other tab is running', async ({
  app,
  page,
  openTab,
  model,
}) => {
  model.script(() => new Promise(() => undefined));
  const chat = await Chat.open(app);
  await chat.send('Hello');
  await expect(page).toHaveURL(/playground\/./);
  const chatUrl = page.url();
  await app.goTo('Evaluations');
  await app.button('New suite').click();
  await app.button('Add a case').click();
  await page.keyboard.type('Split 10 by 2');
  await app.button('Run').click();
  await expect.poll(() => model.requests.length).toBeGreaterThan(1);

  const other = await openTab(chatUrl);
  await expect(other.page.getByText('still answering in another tab')).toBeVisible();
  await expect(other.button('Continue')).toBeHidden();
  await other.page.goto(page.url());
  await expect(other.page.getByText('still running in another tab')).toBeVisible();
  await expect(other.button('Resume')).toBeHidden();
  await app.button('Stop').click();
  await expect(other.button('Resume')).toBeVisible();
});

test('a message that is sent in the same instant as a reload is kept', async ({ app, page, model }) => {
  model.script('Hello.');
  await Chat.open(app);
  await app.setText('Sent at the last moment', 'Message');
  page.on('dialog', (dialog) => dialog.accept());
  const loading = page.waitForEvent('load');
  await app.button('Send').evaluate((button) => {
    button.click();
    location.reload();
  });
  await loading;
  await expect(page.getByRole('log')).toContainText('Sent at the last moment');
});
