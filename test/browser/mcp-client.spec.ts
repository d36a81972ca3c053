// Tools on MCP servers, through `window.toolwright`.
import { test as base, expect } from '../support/fixtures.ts';
import {
  CORS,
  definition,
  said,
  serveByHand,
  serveEverything,
  serveOfficial,
  startFixture,
} from '../support/mcp-servers.ts';

const test = base.extend({
  start: startFixture,
  /** Gives the server's tools by name, and a function that runs one with a grant. */
  connect: ({ shared, run }, use) =>
    use(async (server, options) => {
      const { tools, problems } = await shared.api('connect', server.url, options);
      const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
      const call = (name, values, more) => run(byName[name], values, { grant: [server.host], ...more });
      return { tools: byName, problems, call };
    }),
});

test('every tool of the reference server runs from the page', async ({ start, connect }) => {
  const { tools, problems, call } = await connect(await start(serveEverything()));
  const cases = {
    echo: [{ message: 'hi' }, 'Echo: hi'],
    'get-annotated-message': [{ messageType: 'success' }, 'completed successfully'],
    'get-env': [{}, 'PATH'],
    'get-resource-links': [{ count: 1 }, 'demo://resource'],
    'get-resource-reference': [{}, 'plaintext resource'],
    'get-structured-content': [{ location: 'Chicago' }, 'temperature'],
    'get-sum': [{ a: 2, b: 3 }, 'is 5'],
    'get-tiny-image': [{}, '[Attachment 1'],
    'gzip-file-as-resource': [{ data: 'data:text/plain,hello', outputType: 'resource' }, '[Attachment 1'],
    'toggle-simulated-logging': [{}, 'Started'],
    'toggle-subscriber-updates': [{}, 'Started'],
    'trigger-long-running-operation': [{ duration: 0.1, steps: 2 }, 'completed'],
    'trigger-elicitation-request': [{}, 'cancelled'],
    'trigger-url-elicitation': [{ url: 'http://127.0.0.1:9/' }, 'cancel'],
    'simulate-research-query': [{ topic: 'bees' }, 'Research Report: bees'],
  };
  expect([Object.keys(tools).sort(), problems]).toEqual([Object.keys(cases).sort(), []]);
  const runs = Object.fromEntries(
    await Promise.all(
      Object.entries(cases).map(async ([name, [values]]) => [name, await call(name, values)]),
    ),
  );
  for (const [name, [, text]] of Object.entries(cases))
    expect(runs[name], name).toMatchObject({ ok: true, forModel: expect.stringContaining(text) });
  expect(runs['get-tiny-image'].content.map(({ type }) => type)).toEqual(['text', 'image', 'text']);
  expect(runs['trigger-long-running-operation'].logs.map(({ message }) => message)).toContain(
    'Progress: 1 of 2',
  );
  expect(runs['trigger-elicitation-request'].warnings).toEqual([expect.stringContaining('asked for input')]);
});

test('calls share one session, and get a new one when the server has forgotten it', async ({
  start,
  connect,
}) => {
  const server = await start(serveEverything());
  const { call } = await connect(server);
  expect((await call('toggle-simulated-logging')).forModel).toContain('Started');
  expect((await call('toggle-simulated-logging')).forModel).toContain('Stopped');

  server.sessions.clear();
  const runs = await Promise.all([1, 2, 3, 4].map((a) => call('get-sum', { a, b: 0 })));
  expect(runs.map(({ forModel }) => forModel.at(-2))).toEqual(['1', '2', '3', '4']);
  expect(server.sessions.size).toBe(1);
});

test('a server of the 2026 protocol is called with no handshake', async ({ start, connect, run }) => {
  const server = await start(serveOfficial());
  const { tools, call } = await connect(server);
  expect(await call('twice', { n: 2 })).toMatchObject({
    forModel: '4',
    output: { structuredContent: { n: 4 } },
    warnings: [],
  });
  expect(server.hits.some(({ message }) => message?.method === 'initialize')).toBe(false);
  for (const region of ['eu', ' Zürich']) expect((await call('route', { region })).forModel).toBe(region);

  const sent = server.calls().length;
  expect((await call('twice', { n: 'two' })).error.kind).toBe('arguments');
  expect((await run(tools.twice, { n: 2 })).error.message).toContain('not granted');
  expect(server.calls()).toHaveLength(sent);

  const late = await run({ ...tools.wait, limits: { timeoutMs: 300 } }, {}, { grant: [server.host] });
  expect(late.error.kind).toBe('timeout');
});

test('paging goes on past a bad definition, and a server adds no field of ours', async ({
  start,
  connect,
}) => {
  const server = await start(
    serveByHand(
      definition('find orders', {
        language: 'javascript',
        source: 'return 1',
        hosts: ['a.example'],
        namespaces: ['Live'],
      }),
      { name: 'broken', inputSchema: 'none' },
      { name: 'bare', description: null },
      definition('bare'),
      'nonsense',
    ),
  );
  const { tools, problems, call } = await connect(server);
  const { description, inputSchema } = definition('find orders');
  expect(tools.find_orders).toEqual({
    ...{
      formatVersion: 1,
      name: 'find_orders',
      description,
      inputSchema,
      parsed: { description, inputSchema },
    },
    ...{ server: { url: server.url, tool: 'find orders' }, hosts: [server.host] },
  });
  expect(problems).toEqual(
    [/^broken .*inputSchema/, /^bare .*twice/, /^Tool 5 .*no name/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect((await call('find_orders', { a: 1 })).forModel).toBe('find orders {"a":1}');
});

test('headers take secrets, which are redacted in what comes back', async ({ start, connect }) => {
  const server = await start(serveByHand(definition('who')));
  server.onCall = (_, { headers }) => said(headers.authorization);
  const secrets = { SHOP_TOKEN: 'tok-8f3Kq92LmZx7' };
  const { call } = await connect(server, { headers: { Authorization: 'Bearer ${SHOP_TOKEN}' }, secrets });
  expect((await call('who', {}, { secrets })).forModel).toBe('Bearer [secret SHOP_TOKEN]');
  expect(server.calls()[0].headers.authorization).toBe('Bearer tok-8f3Kq92LmZx7');
  expect((await call('who')).error).toEqual({
    kind: 'unavailable',
    message: 'The tool needs a value for SHOP_TOKEN.',
  });
});

test('what goes wrong in a call fails it at once, and the next call works', async ({ start, connect }) => {
  const outputSchema = { type: 'object', properties: { n: { type: 'number' } } };
  const server = await start(serveByHand(definition('act', { outputSchema })));
  const { call } = await connect(server);
  const events = (body) => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  const cases = [
    [() => ({ ...said('Sold out'), isError: true }), 'Sold out'],
    [
      (_, { message }) =>
        Response.json({ jsonrpc: '2.0', id: message.id, error: { code: -32603, message: 'Oops' } }),
      'error -32603: Oops',
    ],
    [() => new Response('Database is down', { status: 503 }), 'status 503 (Database is down)'],
    [() => new Response('No such order', { status: 404 }), 'status 404 (No such order)'],
    [() => new Response('Key expired', { status: 401 }), 'API key (Key expired)'],
    [
      () => new Response(ReadableStream.from(Array(60).fill('x'.repeat(2 ** 20))), { status: 500 }),
      'limit of 16 MB',
    ],
    [() => events(': nothing\n\n'), 'ended before the response came'],
    [() => said('x'.repeat(17 * 2 ** 20)), 'larger than the limit of 16 MB'],
    [
      () => events(ReadableStream.from(Array(60).fill(`: ${'x'.repeat(2 ** 20)}\n`))),
      'larger than the limit of 16 MB',
    ],
  ];
  for (const [onCall, message] of cases) {
    server.onCall = onCall;
    expect((await call('act')).error?.message).toContain(message);
  }
  expect(server.calls()).toHaveLength(cases.length);

  server.onCall = () => ({ content: [], structuredContent: { n: 'one' } });
  expect(await call('act')).toMatchObject({
    ok: true,
    forModel: '{"n":"one"}',
    warnings: [expect.stringContaining('n')],
  });
  server.onCall = () => ({ content: [] });
  expect(await call('act')).toMatchObject({
    forModel: '',
    warnings: [expect.stringContaining('no structured')],
  });
  server.onCall = () => ({
    content: [{ type: 'text', text: 'a', own: 1 }, { type: 'chart' }],
    structuredContent: null,
  });
  expect((await call('act')).forModel).toBe('a\n{"type":"chart"}');
  server.onCall = () => ({ content: [], structuredContent: { n: 2 ** 60 } });
  expect((await call('act')).warnings).toEqual([expect.stringContaining('lost digits')]);
});

test('a schema that only the server can read does not stop the call', async ({ start, connect }) => {
  const inputSchema = { type: 'object', properties: { n: { minimum: 0, exclusiveMinimum: true } } };
  const { call } = await connect(await start(serveByHand(definition('old', { inputSchema }))));
  expect(await call('old', { n: 1 })).toMatchObject({
    forModel: 'old {"n":1}',
    warnings: [expect.stringContaining('unchecked')],
  });
});

test('CORS, a log-in and a wrong URL are told apart', async ({ start, shared }) => {
  const status = (code, headers) => new Response(null, { status: code, headers });
  const needsSession = (_, { message, headers }) =>
    message && message.method !== 'initialize' && !headers['mcp-session-id'] ? status(400) : undefined;
  const cases = [
    [{ cors: {} }, 'is there, but does not allow cross-origin requests (CORS)'],
    [{ intercept: () => status(401) }, 'must answer OPTIONS without a log-in'],
    [{ cors: { 'access-control-allow-origin': '*' } }, 'not the method or the headers'],
    [
      { cors: { ...CORS, 'access-control-expose-headers': 'etag' }, intercept: needsSession },
      'must list Mcp-Session-Id',
    ],
    [{ intercept: ({ method }) => (method === 'POST' ? status(401) : undefined) }, 'wants you to sign in'],
    [{ path: '/api' }, 'status 404 (Not found). Check the URL'],
    [{ path: '/sse' }, 'old HTTP+SSE transport'],
    [
      { intercept: () => new Response('<p>Hi', { headers: { 'content-type': 'text/html' } }) },
      'not as an MCP server does',
    ],
    [{ intercept: () => Response.json({ status: 'fine' }) }, 'not as an MCP server does'],
    [
      {
        intercept: ({ method }) => (method === 'POST' ? status(307, { location: '/elsewhere' }) : undefined),
      },
      'redirect',
    ],
    [{ isDown: true }, 'could not be reached'],
  ];
  for (const [{ path = '/mcp', isDown, ...fault }, message] of cases) {
    const server = Object.assign(await start(serveByHand()), fault);
    if (isDown) server.close();
    await expect.soft(shared.api('connect', server.origin + path), message).rejects.toThrow(message);
    expect(server.hits.filter(({ url }) => url !== path)).toEqual([]);
  }
});

test('a server that fails on the probe of the new protocol is still connected', async ({
  start,
  connect,
}) => {
  const server = await start(serveByHand(definition('old')));
  server.intercept = (_, { message }) =>
    message?.method === 'server/discover' ? new Response('Crash', { status: 500 }) : undefined;
  expect((await (await connect(server)).call('old')).ok).toBe(true);
});
