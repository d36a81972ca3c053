import { serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat, loadApproved, resultsIn, toolsIn } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const DRAFTS = 'Use drafts, not published versions';
const DOT =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const count = js(
  `const { n = 0 } = (await memory.get_content('visits')) ?? {};
  await memory.set_content('visits', { n: n + 1 });
  context.n = (context.n ?? 0) + 1;
  return [n + 1, context.n];`,
  {},
  { name: 'count' },
);

test('after a reload no call is repeated unasked, and Redo starts from the state before', async ({
  app,
  model,
}) => {
  await loadApproved(app, count);
  await app.api('save', [
    js(
      'await new Promise((end) => setTimeout(end, 100_000));',
      {},
      { name: 'wait', limits: { timeoutMs: 120_000 } },
    ),
    js(`return 'data:image/png;base64,${DOT}';`, {}, { name: 'draw' }),
  ]);
  const chat = await Chat.open(app, { [DRAFTS]: true });
  model.script([
    ['count', {}],
    ['draw', {}],
    ['wait', {}],
  ]);
  await chat.send('Go.');
  await expect(chat.calls('count')).toContainText('[1,1]');
  await expect(chat.calls('draw').getByRole('img', { name: 'Attachment 1' })).toBeVisible();
  await app.reloadWhenSafe();
  await expect(chat.calls('draw').getByRole('img', { name: 'Attachment 1' })).toBeVisible();

  model.script('Done.');
  await app.button('Continue').click();
  await expect(chat.calls('wait')).toContainText('may have had its effect already');
  await expectNoSeriousFindings(app, 'interrupted call');
  await app.button('Decline').click();
  await expect(chat.lastTurn).toContainText('Done.');
  expect(model.requests).toHaveLength(1);
  expect(resultsIn(model.requests[0])).toEqual([
    '[1,1]',
    expect.anything(),
    expect.stringContaining('not known'),
  ]);
  expect(JSON.stringify(model.requests[0])).toContain(DOT);

  async function redo(warning) {
    model.script(
      [
        ['count', {}],
        ['count', {}],
      ],
      'Again.',
    );
    await app.button('Regenerate').click();
    if (warning) {
      await expect(app.dialog).toContainText(warning);
      await app.button('Regenerate', app.dialog).click();
    }
    await expect.poll(() => model.requests.length).toBe(2);
    await chat.ended();
    return resultsIn(model.requests[1]);
  }
  expect(await redo('wait was interrupted')).toEqual(['[1,1]', '[2,2]']);
  await chat.setUp({ Context: '{"n": 2, "typed": true}' });
  expect(await redo()).toEqual(['[1,1]', '[2,2]']);
  await expect(chat.side.getByLabel('Context')).toHaveValue(/typed/);
  await chat.setUp({ Context: '{"n": 10}' });
  expect(await redo('“n” in the context has changed since')).toEqual(['[1,11]', '[2,12]']);
});

test('a renamed tool keeps its published name, and goes with its deleted procedure', async ({
  app,
  model,
}) => {
  const { page } = app;
  await app.direct.load(
    js('return 1;', { n: { type: 'integer', description: 'One.' } }, { name: 'old', description: 'One.' }),
  );
  await app.direct.publish();
  await app.name.fill('renamed');
  await app.saved();
  await app.goTo('Procedures');
  await app.button('New procedure').click();
  await app.setText('Always /use @renamed.', 'Instructions');
  await page.getByRole('button', { name: /^Try it/ }).click();

  const chat = new Chat(app);
  model.script([['old', { n: 1 }]], 'Done.');
  await chat.ask('Now /use @renamed.');
  expect(toolsIn(model.requests[0])).toEqual(['old']);
  expect(JSON.stringify(model.requests)).not.toContain('renamed');
  expect(resultsIn(model.requests[1])).toEqual(['1']);

  await chat.side.getByRole('link', { name: 'Edit it' }).click();
  await app.choose('Procedure actions', 'Delete');
  await app.button('Delete', app.dialog).click();
  await app.goTo('Playground');
  await expect(page.getByText('The procedure was deleted')).toBeVisible();
  model.script('I cannot.');
  await chat.ask('Again.');
  await app.button('Continue without it').click();
  await chat.ask('And now?');
  expect(model.requests.map(toolsIn)).toEqual([[], []]);
});

test('a call that waited for approval still does after a reload, and a forced call can be corrected', async ({
  app,
  model,
}) => {
  await app.api(
    'save',
    ['first', 'second'].map((name) => js('return n;', { n: 'integer' }, { name })),
  );
  const chat = await Chat.open(app, { [DRAFTS]: true, 'Ask me before each call': true });
  model.script([['first', { n: 'one' }]], [['first', { n: 1 }]], [['second', { n: 2 }]], 'Done.');
  await chat.send('/use @first, then /use @second.');
  await app.button('Allow').waitFor();
  await app.reloadWhenSafe();
  await chat.setUp({ 'Ask me before each call': false });
  await app.button('Continue').click();
  await expect(chat.calls('first')).toContainText('Let the model run first with these arguments?');
  await app.button('Allow').click();
  await chat.ended();
  const all = ['first', 'second', 'split_bill'];
  expect(model.requests.map(toolsIn)).toEqual([['first'], all, ['second'], all]);
});

test('a context write that cannot be kept fails, and a removed model is not replaced unnoticed', async ({
  app,
  model,
}) => {
  let respond;
  const api = await serveOnLoopback((_, response, cors) => {
    respond = () => response.writeHead(200, cors).end('{}');
  });
  await app.direct.addModel({ name: 'other', baseUrl: model.baseUrl });
  await loadApproved(
    app,
    js(
      `await fetch('${api.origin}'); context.n = 1; return 1;`,
      {},
      { name: 'note', hosts: [api.host], limits: { timeoutMs: 120_000 } },
    ),
  );
  const chat = await Chat.open(app, { [DRAFTS]: true });
  await chat.side.getByLabel('Model', { exact: true }).selectOption({ index: 1 });
  model.script([['note', {}]], 'Done.');
  await chat.send('Go.');
  await expect.poll(() => respond).toBeDefined();
  await chat.setUp({ Context: '{"half": ' });
  respond();
  await chat.ended();
  api.close();
  expect(resultsIn(model.requests[1])).toEqual([expect.stringContaining('were not saved')]);

  await chat.setUp({ Context: '{}' });
  await app.goTo('Models');
  await app.page
    .getByRole('button', { name: /^Remove/ })
    .last()
    .click();
  await app.button('Remove', app.dialog).click();
  await app.goTo('Playground');
  model.script('Hello.');
  await chat.send('Still there?');
  await expect(app.page.getByRole('alert')).toContainText('continue with scripted');
  expect(model.requests).toEqual([]);
  await chat.ask('Still there?');
});
