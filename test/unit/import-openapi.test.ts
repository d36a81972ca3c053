import { expect, test } from 'vitest';
import { errorFor, onlyTool, read, requestOf } from './imported.ts';

const STRING = { type: 'string' };
const LIST = { type: 'array', items: STRING };
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const documentOf = (paths, more = {}) => ({
  openapi: '3.0.3',
  info: { title: 'Shop API' },
  servers: [{ url: 'https://{region}.shop.test/v1/', variables: { region: { default: 'eu' } } }],
  paths,
  ...more,
});
const posting = (schema, type = 'application/json', more = {}) =>
  documentOf({ '/x': { post: { requestBody: { required: true, content: { [type]: { schema } } } } } }, more);

test('parameters go to their places, each in its style', async () => {
  const query = (name, schema, more) => ({ name, in: 'query', schema, ...more });
  const parameters = [
    query('id', { type: 'integer', default: 5 }),
    query('tags', LIST),
    query('csv', LIST, { explode: false }),
    query('pipes', LIST, { style: 'pipeDelimited' }),
    query('filter', { type: 'object' }, { style: 'deepObject' }),
    query('extra', { type: 'object' }),
    query('absent', STRING),
    { $ref: '#/components/parameters/trace' },
    { name: 'X-Absent', in: 'header', schema: STRING },
  ];
  const { tool } = await onlyTool(
    documentOf(
      {
        '/orders/{id}': {
          parameters: [{ name: 'id', in: 'path', schema: STRING }],
          get: { summary: 'One order.', parameters },
        },
      },
      { components: { parameters: { trace: { name: 'X-Trace', in: 'header', schema: STRING } } } },
    ),
  );
  expect(tool).toMatchObject({
    name: 'get_orders_by_id',
    description: 'One order.',
    hosts: ['eu.shop.test'],
  });
  const list = ['a', 'b'];
  const { url, headers } = await requestOf(tool, {
    id: 'a/1',
    tags: list,
    csv: list,
    pipes: list,
    filter: { n: 1 },
    extra: { z: false },
    X_Trace: 't',
  });
  expect(decodeURIComponent(url.split('?')[1])).toBe(
    'id=5&tags=a&tags=b&csv=a,b&pipes=a|b&filter[n]=1&z=false',
  );
  expect([url.split('?')[0], headers]).toEqual(['https://eu.shop.test/v1/orders/a%2F1', { 'x-trace': 't' }]);
});

test('a body’s fields are inputs, in JSON Schema that stands alone', async () => {
  const schemas = {
    Base: {
      properties: { id: { ...STRING, readOnly: true }, name: { ...STRING, nullable: true } },
      required: ['id', 'name'],
    },
    Node: { type: 'object', properties: { children: { type: 'array', items: ref('Node') } } },
    Price: { type: 'number', minimum: 0, exclusiveMinimum: true, default: 1, xml: {} },
  };
  const own = {
    properties: {
      tree: ref('Node'),
      price: ref('Price'),
      code: { pattern: '(a', required: true },
      word: { pattern: '(?i)a' },
      far: { $ref: 'other.yaml' },
    },
  };
  const { tool, limits } = await onlyTool(
    posting({ allOf: [ref('Base'), own] }, 'application/json', { components: { schemas } }),
  );
  expect(tool.inputSchema).toEqual({
    type: 'object',
    properties: {
      name: { type: ['string', 'null'] },
      tree: { $ref: '#/$defs/Node' },
      price: { type: 'number', exclusiveMinimum: 0, description: 'Default: 1.' },
      code: {},
      word: { pattern: '(?i)a' },
      far: {},
    },
    required: ['name'],
    $defs: {
      Node: { type: 'object', properties: { children: { type: 'array', items: { $ref: '#/$defs/Node' } } } },
    },
  });
  expect(errorFor(tool, { name: null, tree: { children: [1] } })).toContain('tree.children[0]');
  expect(limits).toMatch(/other\.yaml[^]*\(a/);
  expect(await requestOf(tool, { name: null })).toMatchObject({
    body: '{"name":null}',
    headers: { 'content-type': 'application/json' },
  });
});

test.each([
  ['application/json', LIST, { body: ['a'] }, '["a"]'],
  [
    'application/x-www-form-urlencoded',
    { properties: { a: STRING, b: { type: 'object' } } },
    { a: 'x y', b: { c: 1 } },
    'a=x%20y&b=%7B%22c%22%3A1%7D',
  ],
  ['text/csv', STRING, { body: 'a,b' }, 'a,b'],
  ['image/png', { format: 'binary' }, { body: btoa('png') }, 'png'],
  [
    'multipart/form-data',
    { properties: { file: { format: 'binary' } } },
    { file: btoa('hi'), file_name: 'a.txt' },
    'filename="a.txt"',
  ],
])('a body of %s', async (type, schema, values, expected) => {
  const { body, headers } = await requestOf((await onlyTool(posting(schema, type))).tool, values);
  expect(body).toContain(expected);
  expect(headers['content-type']).toContain(type);
});

test.each([
  [[{ bearer: [] }], '', { authorization: 'Bearer <EU_SHOP_TOKEN>' }],
  [[{ basic: [] }], '', { authorization: `Basic ${btoa('<EU_SHOP_USER>:')}` }],
  [
    [{ digest: [] }, { header: [], query: [] }],
    '?key=%3CEU_SHOP_KEY%3E',
    { 'x-api-key': '<EU_SHOP_API_KEY>' },
  ],
  [[{}, { bearer: [] }], '', {}],
  [[], '', {}],
])('the security %j is met by secret variables', async (security, query, headers) => {
  const securitySchemes = {
    bearer: { type: 'http', scheme: 'bearer' },
    basic: { type: 'http', scheme: 'basic' },
    digest: { type: 'http', scheme: 'digest' },
    header: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
    query: { type: 'apiKey', in: 'query', name: 'key' },
  };
  const parameters = [{ name: 'x-api-key', in: 'header', schema: STRING, example: 'hunter2' }];
  const { tool } = await onlyTool(
    documentOf(
      { '/x': { get: { security, parameters } } },
      { security: [{ basic: [] }], components: { securitySchemes } },
    ),
  );
  const request = await requestOf(tool);
  expect([request.url, request.headers]).toEqual([`https://eu.shop.test/v1/x${query}`, headers]);
  expect(tool.inputSchema).toEqual({ type: 'object' });
  expect(tool.variables.every(({ secret }) => secret)).toBe(true);
});

test('a relative server is found from the document’s address, or else asked for', async () => {
  const document = documentOf({ '/x': { get: {} } }, { servers: [{ url: '/api' }] });
  const fetched = await read(document, '', { address: 'https://a.test/docs/openapi.json' });
  expect((await requestOf(fetched.tools[0])).url).toBe('https://a.test/api/x');
  const { tool, limits } = await onlyTool(document);
  expect(limits).toContain('Set SHOP_BASE_URL');
  expect((await requestOf(tool, {}, { env: { SHOP_BASE_URL: 'https://b.test/api/' } })).url).toBe(
    'https://b.test/api/x',
  );
});

test('the document’s text never becomes code', async () => {
  const text = '`${boom()}`"\'\\*/';
  const parameters = [{ name: text, in: 'query', schema: STRING }];
  const { tool } = await onlyTool(
    documentOf({ '/`$`"/{a}': { get: { operationId: text, description: text, parameters } } }),
  );
  const url = new URL((await requestOf(tool, { a: '1', boom: 'v' })).url);
  expect([decodeURIComponent(url.pathname), url.searchParams.get(text)]).toEqual(['/v1/`$`"/1', 'v']);
});

test('a field may have the name of a global that the code uses', async () => {
  const form = { properties: { File: { format: 'binary' }, Object: STRING, fetch: STRING } };
  const { tool } = await onlyTool(posting(form, 'multipart/form-data'));
  const values = Object.keys(tool.inputSchema.properties).map((name) => [name, btoa('hi')]);
  const sent = await (await requestOf(tool, Object.fromEntries(values))).request.formData();
  expect([...sent.keys()]).toEqual(['File', 'Object', 'fetch']);
});

test('a path may have a query of its own', async () => {
  const parameters = [{ name: 'q', in: 'query', schema: STRING }];
  const { tool } = await onlyTool(documentOf({ '/api?method=search': { get: { parameters } } }));
  expect((await requestOf(tool, { q: 'a' })).url).toBe('https://eu.shop.test/v1/api?method=search&q=a');
});

test('names need not be in Latin letters', async () => {
  const requestBody = { content: { 'application/json': { schema: ref(encodeURIComponent('Page«订单»')) } } };
  const schemas = { 'Page«订单»': { properties: { size: STRING } } };
  const { tool } = await onlyTool(
    documentOf({ '/orders': { post: { operationId: '查询', requestBody } } }, { components: { schemas } }),
  );
  expect(tool).toMatchObject({ name: 'post_orders', inputSchema: { properties: { size: STRING } } });
});

test('a bad operation is named, and does not stop the others', async () => {
  const deep = Array.from({ length: 200 }).reduce((items) => ({ items }), STRING);
  const { tools, problems } = await read(
    documentOf({
      '/a': { get: { parameters: [{ $ref: 'common.yaml#/page' }] }, put: { operationId: 'same' } },
      '/b': { $ref: '#/paths/~1b' },
      '/c': {
        get: { operationId: 'same' },
        put: { parameters: [{ name: 'deep', in: 'query', schema: deep }] },
      },
    }),
  );
  expect(tools.map(({ name }) => name)).toEqual(['same', 'same_2']);
  expect(problems).toEqual([
    '/b: #/paths/~1b refers to itself.',
    expect.stringMatching(/^GET \/a: common.yaml#\/page is not in this file/),
    expect.stringMatching(/^PUT \/c: .*nested/),
  ]);
});

test('an unknown version, no operations and too many are refused by name', async () => {
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, n) => [`/${n}`, { get: {} }]));
  expect((await read({ swagger: '1.2', paths: {} })).problems[0]).toContain('version 1.2');
  expect((await read(documentOf({}))).problems[0]).toContain('no operation');
  expect((await read(documentOf(many))).problems).toEqual([
    'The file holds 20,001 tools; the limit is 20,000.',
  ]);
});

const getting = (parameter, more) =>
  documentOf({ '/x': { get: { parameters: [{ in: 'query', schema: STRING, ...parameter }] } } }, more);
const SECURED = {
  security: [{ bearer: [] }],
  components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
};

test.each([
  [{ name: 'token', schema: { ...STRING, enum: ['a', 'b'] } }],
  [{ name: 'token', schema: { anyOf: [{ enum: ['a'] }, { type: 'null' }] } }],
  [{ name: 'token', description: 'The symbol of the coin.' }],
  [{ name: 'token' }, SECURED],
  [{ name: 'startToken' }],
  [{ name: 'inviteToken' }],
  [{ name: 'signature' }],
  [{ name: 'sid' }],
  [{ name: 'api_key_id', description: 'The id of the API key to revoke.' }],
])('%j is an input', async (parameter, more) => {
  const { tool } = await onlyTool(getting(parameter, more));
  expect((await requestOf(tool, { [parameter.name]: 'a' })).url).toContain(`?${parameter.name}=a`);
});

test.each([
  [{ name: 'token' }],
  [{ name: 'token', description: 'Authentication token.' }, SECURED],
  [{ name: 'key', description: 'Your API key.' }],
  [{ name: 'project_api_key' }],
  [{ name: 'access_token', schema: { anyOf: [STRING, { type: 'null' }] } }],
  [{ name: 'X-Vault-Token', in: 'header' }],
])('%j is a secret', async (parameter, more) => {
  const { tool } = await onlyTool(getting(parameter, more));
  expect([tool.inputSchema, tool.variables.at(-1).secret]).toEqual([{ type: 'object' }, true]);
});

test('two schemes of one kind have a variable each', async () => {
  const bearer = { type: 'http', scheme: 'bearer' };
  const { tools } = await read(
    documentOf(
      { '/x': { get: { security: [{ userToken: [] }] }, delete: { security: [{ adminToken: [] }] } } },
      { components: { securitySchemes: { userToken: bearer, adminToken: bearer } } },
    ),
  );
  expect(tools.map(({ variables }) => variables[0].name)).toEqual([
    'EU_SHOP_USER_TOKEN',
    'EU_SHOP_ADMIN_TOKEN',
  ]);
});

test('a cookie that holds a credential is sent as it is', async () => {
  const securitySchemes = { session: { type: 'apiKey', in: 'cookie', name: 'sid' } };
  const { tool } = await onlyTool(
    getting({ name: 'lang', in: 'cookie' }, { security: [{ session: [] }], components: { securitySchemes } }),
  );
  const { headers } = await requestOf(tool, { lang: 'a;b' }, { env: { EU_SHOP_SID: 's%3Aa/b==' } });
  expect(headers.cookie).toBe('sid=s%3Aa/b==; lang=a%3Bb');
});

test('a server that is offered over HTTPS too is not called over HTTP', async () => {
  const servers = [{ url: 'http://a.test/v1' }, { url: 'https://a.test/v1' }];
  const { tool } = await onlyTool(documentOf({ '/x': { get: {} } }, { servers }));
  expect((await requestOf(tool)).url).toBe('https://a.test/v1/x');
});

test('an operation is refused if what it needs cannot be sent', async () => {
  const requestBody = { required: true, content: { 'application/json': {} } };
  const parameters = [{ name: 'q', in: 'body', required: true }];
  expect(await read(documentOf({ '/x': { get: { requestBody }, put: { parameters } } }))).toMatchObject({
    tools: [],
    problems: [expect.stringContaining('needs a body'), expect.stringContaining('required parameter q')],
  });
});

test('keywords may be in other letters, and numbers and flags in quotes', async () => {
  const parameters = [
    { name: 'tags', in: 'Query ', required: 'true', explode: 'false', schema: { type: 'Array' } },
    { name: 'limit', in: 'query', schema: { type: 'Integer', maximum: '100', default: '10' } },
  ];
  const { tool } = await onlyTool(documentOf({ '/x': { GET: { parameters } } }));
  expect(tool.inputSchema).toEqual({
    type: 'object',
    properties: { tags: { type: 'array' }, limit: { type: 'integer', maximum: 100, default: 10 } },
    required: ['tags'],
  });
  expect((await requestOf(tool, { tags: ['a', 'b'] })).url).toContain('?tags=a,b&limit=10');
});
