import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat, resultsIn, toolsIn } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const WRITTEN = 'First /use @find_order and /use @split_bill or /use @refund.';
const TOOLS = [
  js('return "Hello.";', {}, { name: 'greet', description: 'Greets.' }),
  js(
    'return `Order ${id} is on its way.`;',
    { id: { type: 'integer', description: 'Its number.' } },
    { name: 'find_order', description: 'Finds an order.' },
  ),
];

const usedTools = ({ page }) => page.getByRole('region', { name: 'Procedure' }).getByRole('group');
const tryIt = ({ page }) => page.getByRole('button', { name: /^Try it/ }).click();

test.beforeEach(async ({ app, page }) => {
  for (const tool of TOOLS) {
    await app.direct.load(tool);
    await app.direct.publish();
  }
  await app.goTo('Procedures');
  await app.button('New procedure').click();
  await page.getByLabel('Procedure name').fill('Orders');
});

test('published tools are completed, and each mention shows its status', async ({ app, page }) => {
  await app.editor('Instructions').pressSequentially('First @');
  const completions = page.getByRole('listbox').getByRole('option');
  await expect(completions).toHaveText([/^find_order/, /^greet/]);
  await page.keyboard.type('fi');
  await expect(completions).toHaveText([/^find_order/]);
  await expectNoSeriousFindings(app, 'completion', { within: '.cm-editor' });
  await page.keyboard.press('Enter');
  await page.keyboard.insertText('and /use @split_bill or /use @refund.');
  await expect(app.editor('Instructions')).toHaveText(WRITTEN);
  await expect(usedTools(app)).toHaveText([
    /find_order\s*Published/,
    /split_bill\s*Draft/,
    /refund\s*Missing/,
  ]);
  await expectNoSeriousFindings(app, 'procedure');
});

test('a model is offered the published tools that it mentions, and those that a message forces', async ({
  app,
  page,
  model,
}) => {
  await app.setText(WRITTEN, 'Instructions');
  await tryIt(app);
  const chat = new Chat(app);
  await expect(page.getByText('split_bill is not published. No tool is named refund.')).toBeVisible();
  model.script([['find_order', { id: 7 }]], 'It is coming.');
  await chat.ask('Where is order 7?');
  expect(toolsIn(model.requests[0])).toEqual(['find_order']);
  expect(model.requests[0].body.messages[0].content).toContain(WRITTEN);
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
});

test('it follows a tool that is renamed, archived and deleted', async ({ app, page, model }) => {
  async function openProcedure() {
    await app.goTo('Procedures');
    await page.getByRole('link', { name: /^Orders/ }).click();
  }
  async function breakBy(action) {
    await app.choose('Tool actions', action);
    await expect(app.dialog).toContainText('This breaks the procedure “Orders”.');
    await app.button(action, app.dialog).click();
  }

  await app.setText(`${WRITTEN} Then /use @greet.`, 'Instructions');
  await app.direct.openTool('find_order');
  await app.name.fill('track_order');
  await app.saved();
  await breakBy('Archive');
  await openProcedure();
  await expect(app.editor('Instructions')).toHaveText(
    `${WRITTEN.replace('find_order', 'track_order')} Then /use @greet.`,
  );
  await expect(usedTools(app).first()).toHaveText(/track_order\s*Archived/);

  await tryIt(app);
  const chat = new Chat(app);
  await chat.setUp({ 'Use drafts, not published versions': true });
  model.script('Sorry.');
  await chat.ask('And order 8?');
  expect(toolsIn(model.requests[0])).toEqual(['greet']);

  await app.direct.openTool('track_order');
  await breakBy('Delete');
  await openProcedure();
  await app.reopen();
  await expect(usedTools(app).first()).toHaveText(/track_order\s*Missing/);
});
