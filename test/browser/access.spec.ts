import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

const COUNTER =
  'const n = ((await memory.get_content("count"))?.n ?? 0) + 1;\nawait memory.set_content("count", { n });\nreturn { n }';

test('a tool from outside sees nothing until it is approved, and only while its code stays', async ({
  app,
}) => {
  await app.direct.setEnv('API_KEY=hunter-two\nREGION=eu');
  await app.direct.setConversation({ metadataText: '{"user_id": "u1"}', contextText: '{"a": 1}' });
  const source =
    'const seen = await memory.get_content("notes"); await memory.set_content("notes", { n: 1 }); context.b = 2;\nreturn [env.API_KEY?.length, env.REGION, user, context.a, seen]';
  const tool = js(
    source,
    {},
    { metadataInputs: { user: 'user_id' }, variables: [{ name: 'API_KEY', secret: true }] },
  );
  await app.direct.load(tool);
  await app.direct.run();
  await expect(app.answer).toContainText(
    'ran without: Secret API_KEY in Default; Variable REGION in Default; Memory store notes (session); Metadata user_id; The context',
  );
  expect(await app.direct.run()).toBe('[null,null,null,null,null]');
  await app.setConversation({});
  await expect(app.field('Context')).toHaveValue('{"a": 1}');

  await app.button('Review permissions').click();
  for (const label of ['Secret API_KEY', 'Memory store notes', 'Metadata user_id'])
    await app.dialog.getByLabel(label).check();
  await app.button('Save permissions').click();
  expect(await app.direct.run()).toBe('[10,null,"u1",null,null]');

  await app.api('save', [{ ...tool, description: 'The same code.' }]);
  await expect(app.description).toHaveValue('The same code.');
  expect(await app.direct.run()).toBe('[10,null,"u1",null,{"n":1}]');
  await app.api('save', [{ ...tool, description: 'Other code.', source: `${source};` }]);
  await expect(app.description).toHaveValue('Other code.');
  expect(await app.direct.run()).toBe('[null,null,null,null,null]');
});

test('a missing secret is asked for, then masked, and is in no trace, export or backup', async ({ app }) => {
  await app.direct.write(
    'use_key',
    'console.log(env.TOKEN); context.copy = env.TOKEN; await memory.set_content("s", { copy: env.TOKEN }); return { length: env.TOKEN.length }',
  );
  await app.tab('Access').click();
  await app.addItem('variable', { Name: 'TOKEN', Secret: true, Required: true });
  expect(await app.direct.run()).toMatch(/needs a value for TOKEN/);
  await app.tryIt.getByLabel('TOKEN needs a value').fill('hunter-two');
  await app.page.keyboard.press('Enter');
  await expect(app.tryIt.getByLabel('TOKEN needs a value')).toBeHidden();
  expect(await app.direct.run()).toBe('{"length":10}');

  const files = [await app.export()];
  await app.goTo('Traces');
  await expect(app.page.getByText('2 traces shown')).toBeVisible();
  files.push(await app.download(() => app.button('Export').click()));
  await app.goTo('Settings');
  files.push(await app.export(() => app.button('Download a backup').click()));
  expect(files.map(({ text }) => [text.includes('hunter'), text.includes('[secret TOKEN]')])).toEqual([
    [false, false],
    [false, true],
    [false, true],
  ]);

  await app.goTo('Environment');
  await expect(app.page.getByLabel('TOKEN', { exact: true })).toHaveAttribute('type', 'password');
  await app.page.getByText('s', { exact: true }).click();
  await expect(app.editor('Record of s')).toContainText('hunter-two');
});

test('a credential that is typed for a variable with an ordinary name is a secret', async ({ app }) => {
  await app.direct.write('connect', 'return [env.DATABASE_URL, env.REGION]');
  for (const [name, value] of [
    ['DATABASE_URL', 'postgres://admin:Xk29fjq8Lm3z@db.example.com/shop'],
    ['REGION', 'eu-north-1'],
  ]) {
    const field = app.tryIt.getByLabel(`${name} has no value`);
    await field.fill(value);
    await field.press('Enter');
    await expect(field).toBeHidden();
  }
  expect(await app.direct.run()).toBe('["[secret DATABASE_URL]","eu-north-1"]');

  await app.goTo('Environment');
  await app.page.getByLabel('REGION', { exact: true }).clear();
  await app.page.keyboard.type('redis://me:Pw9xLq27@r.test');
  await expect(app.page.getByRole('group', { name: 'Variable REGION' }).getByLabel('Secret')).toBeChecked();
  await expect(app.page.getByLabel('REGION', { exact: true })).toHaveValue('redis://me:Pw9xLq27@r.test');
});

test('stores last as long as their scope, and the Environment screen edits and clears them', async ({
  app,
}) => {
  await app.direct.write('count', COUNTER);
  expect([await app.direct.run(), await app.direct.run()]).toEqual(['{"n":1}', '{"n":2}']);
  await app.setConversation({ Metadata: '{"user_id": "first"}' });
  await app.button('Start a new session').click();
  expect(await app.direct.run()).toBe('{"n":1}');

  await app.tab('Access').click();
  const store = await app.addItem('store', { Name: 'count', Scope: 'User' });
  await app.direct.run();
  await app.button('Start a new session').click();
  expect(await app.direct.run()).toBe('{"n":2}');
  await app.setConversation({ Metadata: '{"user_id": "second"}' });
  expect(await app.direct.run()).toBe('{"n":1}');

  await app.fill(store, {
    Scope: 'App',
    'JSON Schema of its record': '{"properties": {"n": {"maximum": 41}}}',
  });
  await app.direct.run();
  await app.goTo('Environment');
  await app.page.locator('summary', { hasText: 'App' }).click();
  await app.setText('{"n": 40}', 'Record of count');
  await app.button('Save').click();
  await expect(app.button('Save')).toBeDisabled();
  await app.goTo('Tools');
  expect(await app.direct.run()).toBe('{"n":41}');
  expect(await app.direct.run()).toMatch(/would break its schema/);

  await app.goTo('Environment');
  await app.button('Clear all stores…').click();
  await app.button('Clear').click();
  await app.goTo('Tools');
  expect(await app.direct.run()).toBe('{"n":1}');
});

test('runs in two tabs at the same time lose no write', async ({ app, openTab }) => {
  await app.direct.write(
    'count',
    COUNTER.replace('\n', '\nawait new Promise((done) => setTimeout(done, 1500));'),
  );
  await app.saved();
  const other = await openTab();
  await expect(other.name).toHaveValue('count');
  expect((await Promise.all([app.direct.run(), other.direct.run()])).sort()).toEqual(['{"n":1}', '{"n":2}']);
});

test('an old version does not inherit access', async ({ app }) => {
  await app.direct.setEnv('REGION=eu');
  const described = { description: 'Returns it.' };
  await app.direct.load(js('return { first: env.REGION }', {}, described));
  await app.direct.publish();
  await app.api('save', [js('return { second: env.REGION }', {}, described)]);
  await expect(app.editor()).toContainText('second');
  await app.direct.run();
  await app.button('Review permissions').click();
  await app.dialog.getByLabel('Variable REGION').check();
  await app.button('Save permissions').click();
  expect(await app.direct.run()).toBe('{"second":"eu"}');
  await app.tab('History').click();
  await app.button('Restore').click();
  await app.button('Restore', app.dialog).click();
  await expect(app.page.getByText('Published v1')).toBeVisible();
  expect(await app.direct.run()).toBe('{}');
});

test('a file that asks for more does not inherit access', async ({ app }) => {
  await app.direct.setEnv('REGION=eu');
  await app.direct.write('mine', 'return { ...env }');
  expect(await app.direct.run()).toBe('{"REGION":"eu"}');
  await app.api('save', [{ ...(await app.stored('mine')), description: 'Wider.', namespaces: ['Live'] }]);
  await expect(app.list).toContainText('Wider.');
  expect(await app.direct.run()).toBe('{}');
});

test('a secret typed into code leaves in no file, and the backup can still be restored', async ({ app }) => {
  await app.direct.setEnv(
    'API_KEY=hunter-two\nAUTH_MODE=message\nHOOK=declared-only\nADDRESS=a?k=hunter-two',
  );
  await app.direct.load(
    js('console.log(1); return "hunter-two"', {}, { variables: [{ name: 'HOOK', secret: true }] }),
  );
  await app.direct.run();
  await app.button('Export').click();
  await expect(app.page.getByText('The value of the secret API_KEY')).toBeVisible();
  expect((await app.download(() => app.button('Download').click())).text).toContain(
    'return process.env.API_KEY',
  );
  await app.goTo('Settings');
  const { text } = await app.export(() => app.button('Download a backup').click());
  expect(text).not.toMatch(/hunter|declared-only/);

  await app.page
    .getByRole('region', { name: 'Backup' })
    .locator('input[type=file]')
    .setInputFiles({ name: 'b.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await app.button('Replace everything').click();
  await expect(app.page.getByText('Restored 2 tools')).toBeVisible();
  await app.goTo('Environment');
  await expect(app.page.getByLabel('ADDRESS', { exact: true })).toHaveValue('a?k=hunter-two');
  await expect(app.page.getByLabel('HOOK', { exact: true })).toHaveValue('declared-only');
});

test('a key that one tool names leaves in no other', async ({ app }) => {
  const key = 'a8f3k29dk3h5j7s9d0f1g2h4';
  const tools = [js(`return "v1/${key}"`, {}, { name: 'copy' }), js(`const API_KEY = "${key}"`)];
  await app.api('save', tools);
  const texts = [
    await app.inPage(
      async (given) => (await window.toolwright.write(given, 'toolwright')).text(),
      [tools[0]],
    ),
    (await app.export(() => app.choose('Library actions', 'Export all'))).text,
  ];
  await app.goTo('Settings');
  texts.push((await app.export(() => app.button('Download a backup').click())).text);
  for (const text of texts)
    expect([text.includes(key), text.includes('COPY_API_KEY')]).toEqual([false, true]);
});

test('an image in a result shows as a picture, and can be downloaded', async ({ app }) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';
  const data = Buffer.from(svg).toString('base64');
  const outputs = [{ name: 'Chart', path: 'tool.output.block', route: 'artifacts' }];
  const result = {
    url: `data:image/svg+xml;base64,${data}`,
    block: { type: 'image', mimeType: 'image/svg+xml', data },
    remote: 'https://example.com/a.png',
  };
  await app.direct.load(js(`return ${JSON.stringify(result)}`, {}, { outputs }));
  await app.direct.run();
  await expect
    .poll(() => app.answer.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth)))
    .toEqual([7, 7]);
  await app.tab('Model sees').click();
  expect(await app.download(() => app.button('Download Chart').click())).toEqual({
    name: 'Chart.svg',
    text: svg,
  });
});

test('what a tool uses without declaring it can be added to its file', async ({ app, api }) => {
  await app.direct.setEnv(`DESK_URL=${api.origin}\nDESK_TOKEN=hunter-two`);
  await app.direct.write('desk', 'await fetch(env.DESK_URL);\nreturn env.DESK_TOKEN.length');
  await app.button('Run').click();
  await app.button('Allow', app.dialog).click();
  await expect(app.answer).toContainText('OK');
  await app.tab('Access').click();
  await app.button('Declare them').click();
  await app.button('Add it to the file').click();
  await expect
    .poll(() => app.stored('desk'))
    .toMatchObject({
      hosts: [new URL(api.origin).host],
      variables: [{ name: 'DESK_URL' }, { name: 'DESK_TOKEN', secret: true }],
    });
});
