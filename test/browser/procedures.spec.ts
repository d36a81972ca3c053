import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat, resultsIn, toolsIn } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

test('a procedure uses a published tool, and follows what becomes of it', async ({ app, model }) => {
  const { page } = app;
  await app.load(js('return "Hello.";', {}, { name: 'greet', description: 'Greets.' }));
  await app.publish();
  await app.load(
    js(
      'return `Order ${id} is on its way.`;',
      { id: { type: 'integer', description: 'Its number.' } },
      { name: 'find_order', description: 'Finds an order.' },
    ),
  );
  await app.publish();

  await app.goTo('Procedures');
  await app.button('New procedure').click();
  await page.getByLabel('Procedure name').fill('Orders');
  const instructions = app.editor('Instructions');
  await instructions.pressSequentially('First @');
  const completions = page.getByRole('listbox').getByRole('option');
  await expect(completions).toHaveText([/^find_order/, /^greet/]);
  await page.keyboard.type('fi');
  await expect(completions).toHaveText([/^find_order/]);
  await expectNoSeriousFindings(app, 'completion');
  await page.keyboard.press('Enter');
  await page.keyboard.insertText('and /use @split_bill or /use @refund.');
  const written = 'First /use @find_order and /use @split_bill or /use @refund.';
  await expect(instructions).toHaveText(written);
  const used = page.getByRole('region', { name: 'Procedure' }).getByRole('group');
  await expect(used).toHaveText([/find_order\s*Published/, /split_bill\s*Draft/, /refund\s*Missing/]);
  await expectNoSeriousFindings(app, 'procedure');

  await page.getByRole('button', { name: /^Try it/ }).click();
  const chat = new Chat(app);
  await expect(page.getByText('split_bill is not published. No tool is named refund.')).toBeVisible();
  model.script([['find_order', { id: 7 }]], 'It is coming.');
  await chat.ask('Where is order 7?');
  expect(toolsIn(model.requests[0])).toEqual(['find_order']);
  expect(model.requests[0].body.messages[0].content).toContain(written);
  expect(resultsIn(model.requests[1])).toEqual(['Order 7 is on its way.']);
  await expectNoSeriousFindings(app, 'procedure in use');

  await chat.send('/use @split_bill');
  await expect(page.getByRole('alert')).toContainText('split_bill is not published.');
  model.script([['greet', {}]], 'Greeted.');
  await chat.ask('Please /use @greet now.');
  expect(model.requests.map((request) => [request.body.tool_choice, toolsIn(request)])).toEqual([
    ['required', ['greet']],
    [undefined, ['find_order', 'greet']],
  ]);

  await app.goTo('Tools');
  await app.openTool('find_order');
  await app.name.fill('track_order');
  await app.saved();
  await app.choose('Tool actions', 'Archive');
  await expect(app.dialog).toContainText('This breaks the procedure “Orders”.');
  await app.button('Archive', app.dialog).click();
  await app.goTo('Procedures');
  await page.getByRole('link', { name: /^Orders/ }).click();
  await expect(instructions).toHaveText(written.replace('find_order', 'track_order'));
  await expect(used.first()).toHaveText(/track_order\s*Archived/);

  await Chat.open(app, { 'Use drafts, not published versions': true });
  model.script('Sorry.');
  await chat.ask('And order 8?');
  expect(toolsIn(model.requests[0])).toEqual(['greet']);

  await app.goTo('Tools');
  await app.choose('Tool actions', 'Delete');
  await expect(app.dialog).toContainText('This breaks the procedure “Orders”.');
  await app.button('Delete', app.dialog).click();
  await app.goTo('Procedures');
  await page.getByRole('link', { name: /^Orders/ }).click();
  await app.reloadWhenSafe();
  await expect(used.first()).toHaveText(/track_order\s*Missing/);
});
