import { draftOf } from '../../src/tool/draft.ts';
import { expectNoneInEitherTheme } from '../support/axe.ts';
import { test, turnLiveServerOn } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';
import { LinkedFolder } from '../support/linked-folder.ts';
import { Screen } from '../support/screen.ts';
import { js, py, toolIn } from '../support/tools.ts';

const N = { n: 'number' };
const EXAMPLE = 'split_bill';
const named = (name, more) => ({ name, ...more });

/** As the person's own tools, which need no permissions but for hosts. */
function write(app, ...tools) {
  return app.inPage(
    async (given) => {
      const { store } = await window[Symbol.for('toolwright.lifecycle')].opening;
      await store.add(
        given.map((draft) => ({ draft, provenance: { kind: 'written' }, onClash: 'keep-both' })),
      );
    },
    tools.map((tool) => draftOf(tool)),
  );
}

async function serving(command, openServed, ...tools) {
  const served = await command.serve();
  const app = await openServed();
  await app.api('setRegistries', { npm: command.origin, pypi: command.origin, pyodide: command.origin });
  await write(app, ...tools);
  await turnLiveServerOn(app);
  return { served, app };
}

test('clients of both eras call Python and TypeScript, and see an edit with no restart', async ({
  command,
  openServed,
}) => {
  const { app } = await serving(
    command,
    openServed,
    py('return 2 * n', N, named('twice')),
    toolIn('typescript', 'const factor: number = 3;\nreturn factor * n', N, named('thrice')),
    { formatVersion: 1, name: 'unwritten', inputSchema: { type: 'object' } },
    {
      formatVersion: 1,
      name: 'remote',
      inputSchema: { type: 'object' },
      server: { url: 'https://mcp.test/' },
    },
  );
  const clients = [
    await command.client({ name: 'Older' }),
    await command.client({ name: 'Newer', era: '2026-07-28' }),
  ];
  for (const client of clients) {
    expect(await client.names()).toEqual([EXAMPLE, 'thrice', 'twice']);
    expect([await client.text('twice', { n: 4 }), await client.text('thrice', { n: 4 })]).toEqual([
      '8',
      '12',
    ]);
    await expect(client.text('unwritten')).rejects.toThrow('unwritten is not served. It has no code yet.');
    await expect(client.text('nothing')).rejects.toThrow('There is no tool named "nothing".');
  }
  await expect(app.page.getByRole('list', { name: 'Connected clients' })).toContainText(/Older.*Newer/s);
  await expectNoneInEitherTheme(app, 'Live server');

  await app.page.getByRole('link', { name: 'thrice' }).last().click();
  await app.setText('return 30 * n');
  for (const client of clients) expect(await client.text('thrice', { n: 4 })).toBe('120');

  const before = clients.map(({ changes }) => changes);
  await app.description.fill('Multiplies by thirty.');
  for (const [index, client] of clients.entries()) {
    await expect.poll(() => client.changes).toBeGreaterThan(before[index]);
    expect((await client.listTools()).tools[1].description).toBe('Multiplies by thirty.');
  }

  await app.goTo('Traces');
  for (const name of ['Older', 'Newer'])
    await expect(app.page.getByText(`· Live server (${name}) ·`)).toHaveCount(3);
});

test('published versions are the default, and the switch takes every tool away', async ({
  command,
  openServed,
}) => {
  await command.serve();
  const app = await openServed();
  await app.direct.write('version', 'return "first"');
  await app.direct.publish();
  await app.setText('return "second"');
  await app.inPage(() => (location.hash = '#/project/live'));
  await app.page.getByRole('switch').check();
  await expect(app.page.getByRole('list', { name: 'Tools of the live server' })).toContainText(
    /version\s*v1\s*split_bill\s*Not served. It is not published./,
  );

  // Started from the config that the page offers.
  const { mcpServers } = JSON.parse(
    await app.page.getByRole('region', { name: 'Clients' }).locator('pre').textContent(),
  );
  const client = await command.client({ launch: mcpServers.toolwright });
  expect([await client.names(), await client.text('version')]).toEqual([['version'], 'first']);
  await app.button('Drafts').click();
  expect([await client.names(), await client.text('version')]).toEqual([[EXAMPLE, 'version'], 'second']);

  await app.inPage(async () => {
    const { store } = await window[Symbol.for('toolwright.lifecycle')].opening;
    await store.update((stored) => (stored.published ? { ...stored, isArchived: true } : undefined));
  });
  expect(await client.names()).toEqual([EXAMPLE]);
  await app.page.getByRole('switch').uncheck();
  await expect.poll(() => client.names()).toEqual([]);
  expect(await client.text(EXAMPLE)).toContain('see that the live server is on');
});

const COUNTER = js(
  `const count = ((await memory.get_content('visits'))?.count ?? 0) + 1;
  await memory.set_content('visits', { count });
  context.calls = (context.calls ?? 0) + 1;
  return [count, context.calls];`,
  {},
  named('count'),
);

test('each client has its own session, which outlasts a reload and ends with the client', async ({
  command,
  openServed,
}) => {
  const { app } = await serving(command, openServed, COUNTER);
  const [first, second] = [await command.client(), await command.client({ era: '2026-07-28' })];
  const counts = await Promise.all([first, first, first, second].map((client) => client.text('count')));
  expect(counts).toEqual(['[1,1]', '[2,2]', '[3,3]', '[1,1]']);
  expect(await first.text('count', {}, { 'toolwright/metadata': { user_id: 'ann' } })).toBe('[1,1]');
  for (const [client, expected] of [
    [first, '[1,1]'],
    [second, '[2,2]'],
  ])
    expect(await client.text('count', {}, { 'toolwright/session': 'chat-17' })).toBe(expected);

  await app.page.reload();
  await expect(app.page.getByText('Serving', { exact: true })).toBeVisible();
  expect(await first.text('count')).toBe('[4,4]');

  await first.close();
  await expect(app.page.getByRole('list', { name: 'Connected clients' }).getByRole('listitem')).toHaveCount(
    1,
  );
  expect(await second.text('count')).toBe('[2,2]');
  const kept = () =>
    app.inPage(async () => {
      const { data } = await window[Symbol.for('toolwright.lifecycle')].opening;
      return (await data.store.memory()).map(({ owner }) => owner.replace(/:.*/, ''));
    });
  await expect.poll(kept).toEqual(['chat-17', 'mcp-client']);
});

test('a result has the shape of an exported server’s, with no secret in it and no timer behind it', async ({
  command,
  openServed,
}) => {
  const outputs = [
    { name: 'id', type: 'number', path: 'tool.output.id', route: 'agent' },
    { name: 'row', type: 'object', path: 'tool.output', route: 'artifacts' },
  ];
  const { app } = await serving(
    command,
    openServed,
    js(
      'context.key ??= env.API_KEY;\nreturn [context.key === env.API_KEY, context.page ?? null, env.API_KEY]',
      {},
      named('keep', { description: 'Uses sk-8f3Kq92LmZx7.' }),
    ),
    js('return { id: n, user }', N, named('route', { outputs, metadataInputs: { user: 'user_id' } })),
    js('if (n < 0) throw new Error("Negative");\nreturn n', N, named('many', { batch: true })),
  );
  await app.direct.setEnv('API_KEY=sk-8f3Kq92LmZx7');
  await app.api('save', [js('context.seen = 1', {}, named('imported'))]);
  const client = await command.client();
  expect((await client.listTools()).tools.find(({ name }) => name === 'keep').description).toBe(
    'Uses [secret API_KEY].',
  );

  const { content, _meta } = await client.callTool({ name: 'keep' });
  expect(content[0].text).toBe('[true,null,"[secret API_KEY]"]');
  expect(_meta['toolwright/context']).toEqual({ key: '[secret API_KEY]' });

  // As in a hidden tab, at its worst.
  await app.page.evaluate(
    () => (window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0),
  );
  const sentBack = { 'toolwright/context': { ..._meta['toolwright/context'], page: 2 } };
  expect(await client.text('keep', {}, sentBack)).toMatch(/^\[true,2,/);
  expect(await client.text('keep', {}, { ...sentBack, 'toolwright/session': 'other' })).toMatch(
    /^\[false,2,/,
  );

  expect(
    await client.callTool({
      name: 'route',
      arguments: { n: 7 },
      _meta: { 'toolwright/metadata': { user_id: 'ann' } },
    }),
  ).toMatchObject({
    content: [{ type: 'text', text: '{"id":7}' }],
    isError: false,
    _meta: { 'toolwright/artifacts': { row: { id: 7, user: 'ann' } }, 'toolwright/warnings': [] },
  });
  expect(JSON.parse(await client.text('many', { items: [{ n: 1 }, { n: -1 }] }))).toEqual([
    { output: 1 },
    { error: expect.stringContaining('Negative') },
  ]);
  for (const n of ['seven', 2 ** 60])
    expect(await client.callTool({ name: 'route', arguments: { n } })).toMatchObject({
      isError: true,
      _meta: { 'toolwright/error': { kind: 'arguments' } },
    });
  expect(await client.text('imported')).toContain('Review its permissions.');
  await expect(client.text('keep', {}, { 'toolwright/context': 5 })).rejects.toThrow('must be objects');
});

test('a call asks about a new host, can be cancelled, and fails at once when its page closes', async ({
  command,
  openServed,
  api,
}) => {
  const { app } = await serving(
    command,
    openServed,
    js(`await fetch('${api.origin}/hang')`, {}, named('wait')),
  );
  const [older, newer] = [await command.client(), await command.client({ era: '2026-07-28' })];
  const outcomes = () =>
    app.inPage(async () => {
      const { traces } = await window[Symbol.for('toolwright.lifecycle')].opening;
      return (await traces.summaries()).map(({ outcome }) => outcome);
    });
  for (const [index, client] of [older, newer].entries()) {
    const stopping = new AbortController();
    const calling = client.callTool({ name: 'wait' }, { signal: stopping.signal }).catch(() => 'stopped');
    if (index === 0) await app.dialog.getByRole('button', { name: 'Allow' }).click();
    await expect.poll(() => api.hits.length).toBe(index + 1);
    stopping.abort();
    expect(await calling).toBe('stopped');
    await expect.poll(outcomes).toEqual(Array(index + 1).fill('cancelled'));
  }

  const calling = older.text('wait');
  await expect.poll(() => api.hits.length).toBe(3);
  await app.page.goto('about:blank');
  expect(await calling).toContain('The page was closed or reloaded during the call.');
  expect(await older.callTool({ name: 'wait' })).toMatchObject({
    isError: true,
    content: [
      {
        text: expect.stringContaining(
          `No Toolwright page is open with its live server on. Open ${command.url}#/project/live`,
        ),
      },
    ],
  });
  expect(await newer.names()).toEqual([EXAMPLE, 'wait']);
});

test('with no command running, a client serves the app, and the port passes from process to process', async ({
  command,
  openServed,
}) => {
  const first = await command.client();
  expect([await first.names(), await first.text('count')]).toEqual([
    [],
    expect.stringContaining('No Toolwright page'),
  ]);
  const [second, app] = [await command.client(), await openServed()];
  await write(app, COUNTER);
  await turnLiveServerOn(app);
  await expect.poll(() => second.changes).toBeGreaterThan(0);
  expect(await second.text('count')).toBe('[1,1]');

  // A call in the very moment of a change fails, and says so.
  const counted = (count) => expect.poll(() => second.text('count')).toBe(`[${count},${count}]`);
  await first.close();
  await counted(2);
  const served = await command.serve();
  await counted(3);
  await served.stop('SIGKILL');
  await counted(4);

  await second.close();
  await app.page.goto('about:blank');
  expect(await (await command.client()).names()).toEqual(['count', EXAMPLE]);
});

test('one tab of one project answers', async ({ command, openServed }) => {
  const { app } = await serving(command, openServed, js('return "first"', {}, named('which')));
  const client = await command.client();
  const openTab = async (url) => Screen.open(await app.page.context().newPage(), url);
  const other = await openTab(`${command.url}#/project/live`);
  await expect(other.page.getByText('Serving from another tab')).toBeVisible();
  await other.button('Serve from this tab').click();
  await expect(app.page.getByText('Serving from another tab')).toBeVisible();
  await other.page.close();
  await expect(app.page.getByText('Serving', { exact: true })).toBeVisible();
  expect(await client.text('which')).toBe('first');

  // Another browser has projects of its own, as a hosted copy does.
  const elsewhere = await Screen.open(
    await (await app.page.context().browser().newContext({ serviceWorkers: 'block' })).newPage(),
    command.url,
  );
  await write(elsewhere, js('return "second"', {}, named('which')));
  await turnLiveServerOn(elsewhere);
  await expect(app.page.getByRole('switch')).not.toBeChecked();
  expect(await client.text('which')).toBe('second');
  await elsewhere.page.context().close();
  await expect.poll(() => client.text('which')).toContain('No Toolwright page');
});

test('a call runs what is in the linked folder, or says why it cannot', async ({ command, openServed }) => {
  const { app } = await serving(command, openServed);
  await app.button('Drafts').click();
  const folder = new LinkedFolder(app);
  const { source, ...definition } = js('return 1', {}, named('count'));
  await folder.link({
    'toolwright.json': '{"formatVersion": 1}',
    'count.tool.json': JSON.stringify(definition),
    'count.js': source,
  });
  const client = await command.client();
  expect(await client.text('count')).toBe('1');
  await folder.set({ 'count.js': 'return 22' });
  expect(await client.text('count')).toBe('22');
  await folder.set({ 'count.js': 'return (3' });
  expect(await client.text('count')).toContain('count.js in the linked folder is not in use');
});

test('a result that would disconnect a client is refused, and half an emoji is replaced', async ({
  command,
  openServed,
}) => {
  const tools = [
    js("return 'x'.repeat(11e6)", {}, named('large')),
    js("return '😀'.slice(0, 1)", {}, named('half')),
  ];
  const { app } = await serving(command, openServed, ...tools);
  await app.button('Drafts').click();
  const client = await command.client();
  expect(await client.text('large')).toContain('larger than the 9 MB');
  expect(await client.text('half')).toBe('\uFFFD');
});
