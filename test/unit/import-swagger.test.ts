import { expect, test } from 'vitest';
import { errorFor, onlyTool, partsIn, read, requestOf } from './imported.ts';

const LIST = { type: 'array', items: { type: 'string', enum: ['a', 'b'] } };
const documentOf = (paths, more = {}) => ({
  swagger: '2.0',
  info: { title: 'Shop' },
  host: 'shop.test',
  basePath: '/v1',
  paths,
  ...more,
});
const toolOf = async (post, more) => (await onlyTool(documentOf({ '/x': { post } }, more))).tool;

test('an operation has its server, credentials, parameters and body', async () => {
  const { tool } = await onlyTool(
    documentOf(
      {
        '/orders/{id}': {
          put: { parameters: [{ $ref: '#/parameters/order' }, { $ref: '#/parameters/dry' }] },
          parameters: [{ name: 'id', in: 'path', type: 'integer' }],
          'x-owner': null,
        },
      },
      {
        swagger: 2,
        schemes: ['http', 'https'],
        produces: ['application/xml', 'application/json'],
        security: [{ login: [] }],
        securityDefinitions: { login: { type: 'basic' } },
        parameters: {
          order: { name: 'order', in: 'body', required: true, schema: { $ref: '#/definitions/Order' } },
          dry: { name: 'dry', in: 'query', type: 'boolean', default: true },
        },
        definitions: { Order: { properties: { tags: LIST }, required: ['tags'] } },
      },
    ),
  );
  expect(tool.inputSchema.required).toEqual(['id', 'tags']);
  expect(await requestOf(tool, { id: 7, tags: ['a'] })).toMatchObject({
    method: 'PUT',
    url: 'https://shop.test/v1/orders/7?dry=true',
    headers: {
      authorization: `Basic ${btoa('<SHOP_USER>:')}`,
      accept: 'application/json',
      'content-type': 'application/json',
    },
    body: '{"tags":["a"]}',
  });
});

test.each([
  [undefined, 'a,b'],
  ['csv', 'a,b'],
  ['ssv', 'a b'],
  ['tsv', 'a\tb'],
  ['pipes', 'a|b'],
])('a list in the format %s', async (collectionFormat, text) => {
  const places = ['path', 'query', 'header', 'formData'];
  const parameters = places.map((place) => ({ name: place, in: place, ...LIST, collectionFormat }));
  const { tool } = await onlyTool(documentOf({ '/{path}': { post: { parameters } } }));
  const { url, headers, body } = await requestOf(
    tool,
    Object.fromEntries(places.map((place) => [place, ['a', 'b']])),
  );
  expect([decodeURIComponent(url), headers.header, decodeURIComponent(body)]).toEqual([
    `https://shop.test/v1/${text}?query=${text}`,
    text,
    `formData=${text}`,
  ]);
});

test('a form keeps its files, its shared fields and their rules', async () => {
  const tool = await toolOf(
    {
      parameters: [
        { name: 'scan', in: 'formData', type: 'file', required: true },
        { $ref: '#/parameters/tags' },
      ],
    },
    { parameters: { tags: { name: 'tags', in: 'formData', ...LIST, collectionFormat: 'multi' } } },
  );
  expect(errorFor(tool, { tags: ['c'] })).toMatch(/scan[^]*tags|tags[^]*scan/);
  const { body, headers } = await requestOf(tool, { scan: btoa('hi'), scan_name: 'a.txt', tags: ['a', 'b'] });
  expect(partsIn(body, headers['content-type'])).toEqual([
    { name: 'scan', fileName: 'a.txt', type: 'text/plain', content: 'hi' },
    { name: 'tags', content: 'a' },
    { name: 'tags', content: 'b' },
  ]);
});

test('with no host, the server is where the document came from', async () => {
  const document = documentOf({ '/x': { get: {} } }, { host: undefined });
  const { tools } = await read(document, '', { address: 'https://a.test/docs/swagger.json' });
  expect((await requestOf(tools[0])).url).toBe('https://a.test/v1/x');
});

test('a bad operation is named, and does not stop the others', async () => {
  const { tools, problems } = await read(
    documentOf({ '/x': { get: { responses: { 200: null } }, put: { parameters: [{ name: 'a' }] } } }),
  );
  expect([tools.length, problems]).toEqual([1, [expect.stringMatching(/^PUT \/x: .*"in"/)]]);
});

test.each(['https://shop.test', 'https://shop.test/', 'shop.test/'])(
  'a host may be written as %s',
  async (host) => {
    expect((await requestOf(await toolOf({}, { host }))).url).toBe('https://shop.test/v1/x');
  },
);
