import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { modelFixture } from '../support/model.ts';
import { Chat, loadApproved, resultsIn, toolsIn } from '../support/playground.ts';
import { js, objectOf } from '../support/tools.ts';

const test = base.extend({ model: modelFixture });

const DRAFTS = 'Use drafts, not published versions';
const double = js(
  'return n * 2;',
  { n: { type: 'integer', description: 'A number.' } },
  { name: 'double', description: 'Doubles.' },
);

test('a wrong argument is corrected on retry, and the conversation is kept', async ({ app, model, api }) => {
  const { page } = app;
  await app.direct.load({
    ...double,
    source: 'console.log("Doubling", n);\nif (n < 0) throw Error("Too small.");\nreturn n * 2;',
  });
  await app.direct.publish();
  await app.tab('Code').click();
  await app.setText('return "the draft";');
  const chat = await Chat.open(app, { 'System prompt': 'Be brief.' });
  await expectNoSeriousFindings(app, 'empty playground');

  const reply = `It is **42**.\n\n![chart](${api.origin}/pixel) <img src="${api.origin}/tag"> [Go](javascript:alert(1))`;
  model.script([['double', { n: 'many' }]], [['double', { n: -1 }]], [['double', { n: 21 }]], {
    content: reply,
    usage: { prompt_tokens: 1200, completion_tokens: 34 },
  });
  await chat.ask('Double 21.');
  expect(toolsIn(model.requests[0])).toEqual(['double']);
  expect(model.requests[0].body.messages[0]).toEqual({ role: 'system', content: 'Be brief.' });
  expect(resultsIn(model.requests[3])).toEqual([
    expect.stringMatching(/\bn\b.*integer.*"many"/),
    'Tool execution error: Too small.',
    '42',
  ]);
  const outcomes = [/v1.*Invalid arguments/, /Exception/, /OK.*Doubling 21/];
  await expect(chat.calls('double')).toHaveText(outcomes);
  await expect(chat.log.locator('strong', { hasText: '42' })).toBeVisible();
  await expect(chat.log.locator('img, a[href^="javascript"]')).toHaveCount(0);
  expect(api.hits).toEqual([]);
  await expect(chat.log).toContainText('1,200 tokens in, 34 out');
  await expectNoSeriousFindings(app, 'conversation');

  await app.button('View the request').last().click();
  await app.dialog.getByText('As sent').click();
  await expect(app.dialog.getByRole('region', { name: 'Body' })).toHaveText(
    JSON.stringify(model.requests[3].body),
  );
  await expectNoSeriousFindings(app, 'request');
  await page.keyboard.press('Escape');

  await app.reopen();
  await expect(chat.calls('double')).toHaveText(outcomes);
  const corrected = chat.calls('double').last();
  await app.button('Save as test', corrected).click();
  await app.dialog.getByLabel('Expect what the run gave').check();
  await app.button('Save test').click();
  await expect
    .poll(async () => (await app.stored('double')).tests)
    .toMatchObject([{ arguments: { n: 21 }, expect: { output: 42 } }]);
  await corrected.getByRole('link', { name: 'Trace' }).click();
  await expect(page.getByText('Playground · version 1')).toBeVisible();
  await page.goBack();

  await chat.setUp({ [DRAFTS]: true });
  model.script([['double', { n: 1 }]], 'Done.');
  await chat.ask('Once more.');
  expect(toolsIn(model.requests[0])).toEqual(['double', 'split_bill']);
  expect(resultsIn(model.requests[1]).slice(2)).toEqual(['42', 'the draft']);

  await app.button('New conversation').click();
  await expect(chat.lastTurn).toHaveCount(0);
  await app.tab('Conversations').click();
  await chat.side.getByRole('link', { name: /^Double 21.*2 messages/ }).click();
  await expect(chat.lastTurn).toContainText('Done.');
  await expectNoSeriousFindings(app, 'conversations');
  await app.button('Delete Double 21.').click();
  await app.button('Delete', app.dialog).click();
  await expect(chat.side).toContainText('No conversations yet');
});

test('secrets, context, metadata and artifacts reach the tools and no request', async ({ app, model }) => {
  await app.direct.setEnv('API_KEY=sesame-1234');
  const source = `const { count = 0 } = (await memory.get_content('visits')) ?? {};
    await memory.set_content('visits', { count: count + 1 });
    context.last = 'private-written';
    return { said: [count + 1, env.API_KEY, userId.length, context.plan.length], file: 'private-' + userId };`;
  const visit = js(
    source,
    {},
    {
      name: 'visit',
      description: 'Signs in with sesame-1234.',
      metadataInputs: { userId: 'user_id' },
      outputs: [
        { name: 'said', type: 'array', path: 'tool.output.said', route: 'agent' },
        { name: 'file', type: 'string', path: 'tool.output.file', route: 'artifacts' },
      ],
    },
  );
  await loadApproved(app, visit);
  await app.api('save', [{ ...double, batch: true }]);
  const chat = await Chat.open(app, {
    [DRAFTS]: true,
    'System prompt': 'The key is sesame-1234.',
    Metadata: '{"user_id": "private-user"}',
    Context: '{"plan": "private-plan!"',
  });
  await chat.send('Hello.');
  await expect(app.page.getByRole('alert')).toContainText('context under Setup is not valid JSON');
  await chat.setUp({ Context: '{"plan": "private-plan!"}' });

  const together = [
    ['visit', { userId: 'forged' }],
    ['visit', {}],
    ['double', { items: [{ n: 2 }, { n: 'x' }] }],
  ];
  model.script(together, 'Done.');
  await chat.send('Use sesame-1234.');
  await chat.ended();
  const said = (count) => `{"said":[${count},"[secret API_KEY]",12,13]}`;
  const [first, second, batch] = resultsIn(model.requests[1]);
  expect([first, second]).toEqual([said(1), said(2)]);
  expect(JSON.parse(batch)).toEqual([{ output: 4 }, { error: expect.stringContaining('integer') }]);
  await expect(chat.calls('double')).toContainText('1 item failed');
  expect(JSON.stringify(model.requests)).not.toMatch(/sesame|private-|user_id/);
  expect(JSON.stringify(model.requests[0])).not.toContain('userId');
  await expect(chat.side.getByLabel('Context')).toHaveValue(/private-plan[^]*private-written/);
  await expect(chat.side.getByRole('group', { name: 'Session memory' })).toContainText(/count\W+2/);

  const card = chat.calls('visit').first();
  await card.getByRole('button', { name: /^visit/ }).click();
  await card.getByRole('tab', { name: 'Model sees' }).click();
  await expect(card.getByRole('region', { name: 'Artifacts' })).toContainText('private-private-user');
  await expectNoSeriousFindings(app, 'open card');

  await app.button('New conversation').click();
  await expect(chat.side.getByLabel('Context')).toHaveValue('{"plan": "private-plan!"}');
  model.script([['visit', {}]], 'Done.');
  await chat.ask('Anew.');
  expect(resultsIn(model.requests[1])).toEqual([said(1)]);

  // A value that only an offered tool calls a secret, and only after it was typed.
  await app.direct.setEnv('DOOR=back-door-77');
  model.script('Noted.');
  await chat.ask('Take back-door-77.');
  expect(JSON.stringify(model.requests)).toContain('back-door-77');
  const variables = [{ name: 'DOOR', secret: true }];
  await app.api('save', [{ ...double, variables }, js('return "back-door" + "-77"', {}, { name: 'tell' })]);
  model.script([['tell', {}]], 'Done.');
  await chat.ask('Which door?');
  expect(JSON.stringify(model.requests)).not.toContain('back-door-77');
  await expect(chat.calls('tell')).toContainText('[secret DOOR]');
});

test('the person approves calls and answers for a definition', async ({ app, model }) => {
  const lookUp = { formatVersion: 1, name: 'look_up', inputSchema: objectOf({ word: 'string' }) };
  await app.api('save', [double, lookUp]);
  const chat = await Chat.open(app, { [DRAFTS]: true, 'Ask me before each call': true });

  const calls = [
    ['double', { n: 1 }],
    ['double', { n: 2 }],
    ['look_up', { word: 'ice' }],
    ['look_up', {}],
    ['halve', {}],
  ];
  model.script(calls, 'Done.');
  await chat.send('Go.');
  await expect(app.page.getByText('Waiting for your answer to 3 calls.')).toBeVisible();
  await app.button('Show').click();
  await expect(app.button('Allow').first()).toBeFocused();
  await chat.lastTurn.getByLabel('Result, as JSON or text').fill('{"meaning": ');
  await expect(app.button('Send the result')).toBeDisabled();
  await expectNoSeriousFindings(app, 'questions');
  await chat.lastTurn.getByLabel('Result, as JSON or text').fill('{"meaning": "cold"}');
  await app.button('Send the result').click();
  await app.button('Decline', chat.calls('double').first()).click();
  await app.button('Allow', chat.calls('double').last()).click();
  await chat.ended();
  await expect(chat.calls('double').first()).toContainText('Declined');
  expect(resultsIn(model.requests[1])).toEqual([
    expect.stringContaining('declined'),
    '4',
    '{"meaning":"cold"}',
    expect.stringMatching(/word.*required|required.*word/),
    expect.stringContaining('There is no tool named halve.'),
  ]);

  await chat.setUp({ 'Ask me before each call': false });
  model.script([['double', { n: 3 }]], 'Six.');
  await chat.ask('Again.');
  // The earlier turn's calls keep their results, whoever gave them.
  expect(resultsIn(model.requests[1])).toHaveLength(calls.length + 1);
});

test('a turn ends at the step limit, and goes on after that and after a failure', async ({ app, model }) => {
  await app.api('save', [double]);
  const chat = await Chat.open(app, { [DRAFTS]: true, 'Step limit': '2' });
  model.script([['double', { n: 3 }]]);
  await chat.ask('For ever.');
  await expect(chat.lastTurn).toContainText('step limit');
  expect(model.requests).toHaveLength(2);
  model.script({ status: 500, error: { message: 'Out of order.' } }, 'At last.');
  await app.button('Continue').click();
  await expect(chat.lastTurn.getByRole('alert')).toContainText('Out of order.');
  await expectNoSeriousFindings(app, 'failure');
  await app.button('Try again').click();
  await expect(chat.lastTurn).toContainText('At last.');
  await expect(chat.calls('double')).toHaveCount(2);
});

test('a turn is stopped in a call or a reply, and a reply that breaks off is not kept', async ({
  app,
  model,
}) => {
  await app.api('save', [js('while (true);', {}, { name: 'spin' })]);
  const chat = await Chat.open(app, { [DRAFTS]: true });
  model.script([['spin', {}]], () => new Promise(() => {}), 'Awake.');
  await chat.send('Spin.');
  await expect(chat.calls('spin')).toContainText('Running');
  await app.button('Stop').click();
  await expect(chat.calls('spin')).toContainText('Stopped');
  await app.button('Continue').click();
  await expect.poll(() => model.requests.length).toBe(2);
  await app.button('Stop').click();
  await chat.ended();
  await chat.ask('Still there?');
  await expect(chat.lastTurn).toContainText('Awake.');
  // Providers refuse a conversation in which a call has no result.
  expect(resultsIn(model.requests[2])).toHaveLength(1);

  model.script({ content: 'Half of this reply never comes. '.repeat(20), cutAfter: 10 }, 'Whole.');
  await app.button('Regenerate').click();
  await expect(chat.lastTurn.getByRole('alert')).toBeVisible();
  await app.button('Try again').click();
  await expect(chat.lastTurn).toContainText('Whole.');
  await expect(chat.log).not.toContainText(/Half of|Awake/);
  expect(JSON.stringify(model.requests[1])).not.toMatch(/Half of|Awake/);
});
