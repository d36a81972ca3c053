// A double click is one press, also on a button that turns into Stop.
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const doubleClick = (button) => button.dblclick({ delay: 40 });

/** Double-clicks while the model's answer is held, so that the second click finds the work under way. */
async function whileModelWaits(model, answer, button) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  model.script(() => held.then(() => answer));
  await doubleClick(button);
  release();
}

test('Run, Run again and a table’s Run each run once', async ({ app, page }) => {
  await app.direct.load(
    js('await new Promise((done) => setTimeout(done, 150)); return n * 2', { n: 'number' }),
  );
  await app.field('n').fill('21');
  await doubleClick(app.button('Run'));
  await expect(app.answer).toContainText('42');

  await app.button('Run on a table').click();
  await page.getByLabel('Text of the table').fill('n\n1\n2');
  await doubleClick(app.button('Run 2 rows'));
  await expect(app.dialog).toContainText('2 OK');
  await app.button('Close').click();

  await app.goTo('Traces');
  await page.getByRole('button', { name: /^subject/ }).click();
  await doubleClick(app.button('Run again'));
  await expect(page.getByRole('region', { name: 'Trace', exact: true })).toContainText('· Run again');
  await expect(page.getByRole('button', { name: /^subject OK/ })).toHaveCount(2);
  await expect(app.button('Run again')).toBeVisible();
});

test('Send, Test connection and Suggest are not stopped', async ({ app, page, model }) => {
  await app.button('Improve with a model').click();
  await whileModelWaits(model, 'Splits a bill. Returns the shares.', app.button('Suggest'));
  await expect(app.button('Accept')).toBeEnabled();
  await app.button('Close').click();

  await app.goTo('Models');
  await whileModelWaits(model, [['get_weather', { city: 'Paris' }]], app.button('Test connection'));
  await expect(page.getByText('Connected.')).toBeVisible();

  const chat = await Chat.open(app);
  await app.setText('Hello', 'Message');
  await whileModelWaits(model, 'Hello to you.', app.button('Send'));
  await expect(chat.lastTurn).toContainText('Hello to you.');
});
