import { serveApi, serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { dumpDatabase, recordsOf } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { loadApproved } from '../support/playground.ts';
import { js } from '../support/tools.ts';

const SECRET = 'sk-live-4f9a/7c+21';
const results = (app) => app.page.getByRole('status', { name: 'Test results' });
const card = (app, name) => app.page.getByRole('group', { name: `Test ${name}` });
const runTests = (app) => app.page.getByRole('button', { name: /^Run \d+ tests?$/ }).click();

async function saveAsTest(app, name, before = async () => undefined) {
  await app.button('Save as test').click();
  await app.dialog.getByLabel('Test name').fill(name);
  await before();
  await app.button('Save test').click();
  await expect(app.page.getByText(`Added "${name}"`)).toBeVisible();
}

test('a run that called an API with a secret passes as a test for someone else, with the API stopped', async ({
  app,
}) => {
  const api = await serveApi();
  await app.direct.setEnv(`API_KEY=${SECRET}\nREGION=north\nUNUSED=private`);
  await app.direct.write(
    'stock',
    `const query = new URLSearchParams({ key: env.API_KEY, region: env.REGION, at: Date.now(), id: crypto.randomUUID() });
     const reply = await fetch('${api.origin}/stock?' + query, { headers: { authorization: 'Bearer ' + env.API_KEY } });
     const { method, headers } = await reply.json();
     await memory.set_content('calls', { last: env.REGION });
     return { method, sent: headers.authorization, who: context.who ?? 'nobody' };`,
  );
  await app.direct.setConversation({ contextText: '{"who": "a private name"}' });
  await app.button('Run').click();
  await expect(app.dialog).toContainText(`Let stock reach ${api.host}?`);
  expect(api.hits).toEqual([]);
  await expectNoSeriousFindings(app, 'the question about a host');
  await app.button('Allow').click();
  await app.tab('Requests').click();
  await expect(app.answer.getByRole('listitem')).toContainText(/200.*ms.*GET .*key=\[secret API_KEY\]/s);
  expect(api.hits[0].headers.authorization).toBe(`Bearer ${SECRET}`);

  await saveAsTest(app, 'asks for the stock', async () => {
    await expect(app.dialog).toContainText('does not store the value of API_KEY');
    await expect(app.dialog).toContainText('The test gives another result');
    await expectNoSeriousFindings(app, 'saving a test');
  });
  const file = await app.export();
  api.close();
  for (const text of [SECRET, encodeURIComponent(SECRET), 'private']) expect(file.text).not.toContain(text);
  const { tests, hosts } = JSON.parse(file.text);
  expect(hosts).toEqual([api.host]);
  expect(tests[0].expect).toMatchObject({
    output: { method: 'GET', sent: 'Bearer [secret API_KEY]', who: 'nobody' },
    memory: { calls: { last: 'north' } },
  });

  const fresh = await app.startAfresh();
  await fresh.pickFiles(file);
  await fresh.page.getByRole('button', { name: /^Import 1 tool/ }).click();
  await expect(fresh.name).toHaveValue('stock');
  await fresh.tab('Tests').click();
  await runTests(fresh);
  await expect(results(fresh)).toHaveText('1 passed');
  await expect(fresh.list.getByRole('img', { name: 'Tests pass' })).toBeVisible();
});

test('a failure shows as a diff, warns on publishing, and can be edited or accepted', async ({ app }) => {
  await app.setText('function main(total, people) { return { shares: [total / people] }; }');
  await app.button('Publish').first().click();
  await expect(app.dialog).toContainText(
    '2 of 3 tests failed: shares add up to the cent; adds the tip first',
  );
  await expect(app.button('Publish version 1 anyway')).toBeEnabled();
  await app.button('Show the tests').click();
  await expect(app.list.getByRole('img', { name: '2 of 3 tests fail' })).toBeVisible();

  const first = card(app, 'shares add up to the cent');
  await first.getByRole('button', { name: 'shares add up' }).click();
  await expect(first.getByLabel('Left side')).toContainText('33.34');
  await expect(first.getByLabel('Right side')).toContainText('33.333333333333336');
  await expectNoSeriousFindings(app, 'a failed test');
  await app.button('Accept the new result').click();
  await expect(results(app)).toHaveText('2 passed, 1 failed');

  const second = card(app, 'adds the tip first');
  await second.getByRole('button', { name: 'adds the tip' }).click();
  await second.getByRole('textbox', { name: 'Result equals', exact: true }).fill('{"shares": [2');
  await app.reopen();
  await runTests(app);
  const half = second.getByRole('textbox', { name: 'Result equals', exact: true });
  await expect(half).toHaveValue('{"shares": [2');
  await half.fill('{"shares": [9.995]}');
  await expect(results(app)).toHaveText('3 passed');
  await expect(app.list.getByRole('img', { name: 'Tests pass' })).toBeVisible();

  await app.tab('Code').click();
  await app.setText('return 1');
  await expect(app.list.getByRole('img', { name: 'Tests pass' })).toBeHidden();
});

test('a trace becomes a test, with the context only if that is ticked', async ({ app, page }) => {
  await app.direct.write(
    'greet',
    'return [context.name, new Date().getFullYear() > 2000, typeof Math.random()];',
  );
  await app.direct.setConversation({ contextText: '{"name": "guest"}' });
  await app.direct.run();
  await app.goTo('Traces');
  await page.getByRole('button', { name: /greet/ }).click();
  await app.reopen();
  await saveAsTest(app, 'knows the name', () => app.dialog.getByLabel('Keep the context (name)').check());
  const [saved] = (await app.stored('greet')).tests;
  expect(saved.expect).toEqual({ output: ['guest', true, 'number'] });
  expect(saved.fixtures).toEqual({
    context: { name: 'guest' },
    now: expect.any(String),
    seed: expect.any(Number),
  });
});

test('suggested cases find the inputs that crash a tool', async ({ app }) => {
  const inputs = { names: { type: 'array', items: { type: 'string' } }, note: { type: ['string', 'null'] } };
  await app.direct.load(js('return names[0].toUpperCase() + note.length;', inputs));
  await app.tab('Tests').click();
  await app.button('Suggest tests').click();
  await expect(app.dialog).toContainText('2 crashed the tool');
  const crashes = app.dialog.getByRole('region', { name: 'These crash the tool' });
  await expect(crashes.getByRole('listitem')).toContainText(['names is empty', 'note is null']);
  await expectNoSeriousFindings(app, 'edge cases');
  await app.button('Keep as test', crashes).first().click();
  await app.button('Close').click();
  await expect(results(app)).toHaveText('1 failed');
});

test("all tools' tests run together, and can be stopped", async ({ app }) => {
  const tested = (name, source, limits) =>
    js(source, {}, { name, limits, tests: [{ name: 'gives one', expect: { output: 1 } }] });
  await app.api('save', [
    tested('a_wrong', 'return 2'),
    tested('z_endless', 'for (;;);', { timeoutMs: 180_000 }),
  ]);
  await app.choose('Library actions', 'Run all tests');
  await expect(app.dialog).toContainText('4 of 5');
  await app.button('Stop').click();
  await expect(app.dialog).toContainText('3 tests passed and 1 failed. 1 test did not run.');
  await app.dialog.getByRole('link', { name: 'a_wrong' }).click();
  await expect(results(app)).toHaveText('1 failed');
});

test('a saved OAuth POST keeps no token, and fails when its body or a header changes', async ({
  app,
  page,
}) => {
  const api = await serveOnLoopback(({ url }, response, cors) =>
    response.writeHead(200, cors).end(url === '/token' ? '{"access_token":"canary-0123456789"}' : '{"id":7}'),
  );
  await app.direct.setEnv(`CLIENT_SECRET=${SECRET}`);
  await app.direct.write(
    'note',
    `const form = new URLSearchParams({ client_secret: env.CLIENT_SECRET });
     const { access_token } = await (await fetch('${api.origin}/token', { method: 'POST', body: form })).json();
     console.log(access_token);
     const headers = { authorization: 'Bearer ' + access_token };
     const body = JSON.stringify({ text: 'hello', id: crypto.randomUUID() });
     return (await fetch('${api.origin}/notes/' + crypto.randomUUID(), { method: 'POST', headers, body })).json();`,
  );
  await app.direct.setConversation({ contextText: '{"unread": "canary in the context"}' });
  await app.button('Run').click();
  await app.button('Allow').click();
  await saveAsTest(app, 'posts a note');
  api.close();

  const tool = await app.stored('note');
  expect(tool.tests[0].expect.requests).toMatchObject([
    { body: { client_secret: '[secret CLIENT_SECRET]' } },
    { headers: { authorization: 'Bearer [secret access_token]' }, body: { text: 'hello' } },
  ]);
  const passes = async (right, wrong) =>
    (await app.api('test', { ...tool, source: tool.source.replace(right, wrong) }))[0].passed;
  expect(await passes('', '')).toBe(true);
  expect(await passes('{ text:', '{ txet:')).toBe(false);
  expect(await passes('headers, body', 'body')).toBe(false);
  expect(await passes('env.CLIENT_SECRET', '"other"')).toBe(false);

  await app.tab('Code').click();
  await app.setText(tool.source.replace('hello', 'goodbye'));
  await app.tab('Tests').click();
  await runTests(app);
  await expect(card(app, 'posts a note').getByLabel('Right side')).toContainText('goodbye');

  await app.saved();
  const stored = await dumpDatabase(page);
  expect(JSON.stringify([recordsOf(stored, 'traces'), tool.tests])).not.toContain('canary');
});

test('a password that is an ordinary word leaves the same word in a call as it is', async ({ app }) => {
  const api = await serveApi();
  await app.direct.setEnv('DB_PASSWORD=postgres');
  const source = `const headers = { authorization: 'Basic ' + btoa('ann@example.com:' + env.DB_PASSWORD) };
    const { ok } = await fetch('${api.origin}/' + $engine + '/info?p=' + env.DB_PASSWORD, { headers });
    return { ok, isDefault: $engine === 'postgres', engine: $engine };`;
  await loadApproved(app, js(source, { engine: 'string' }, { hosts: [api.host] }));
  await app.page.getByRole('textbox', { name: /^engine/ }).fill('postgres');
  await app.direct.run();
  api.close();
  await saveAsTest(app, 'the default engine', async () => {
    await expect(app.button('Save test')).toBeEnabled();
    await expect(app.dialog).not.toContainText('another result');
  });
  const exported = JSON.parse((await app.export()).text);
  expect(exported.tests[0]).toMatchObject({
    arguments: { engine: 'postgres' },
    expect: { output: { ok: true, isDefault: true, engine: 'postgres' } },
  });
  expect(JSON.stringify(exported)).not.toContain('p=postgres');
  expect(await app.api('test', exported)).toMatchObject([{ passed: true }]);
});
