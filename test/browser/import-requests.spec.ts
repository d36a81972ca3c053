// The code that Import writes, in the real sandbox. The unit tests cover its rules.
import { expect, test } from '../support/fixtures.ts';

const ID = '7300000000000000123';
const INT64 = { type: 'integer', format: 'int64' };
const BYTES = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

test('a Swagger document’s tools keep digits, bytes and letters', async ({ shared: app, api }) => {
  const order = {
    name: 'order',
    in: 'body',
    schema: { properties: { lines: { type: 'array', items: INT64 } } },
  };
  const paths = {
    '/orders/{id}': { put: { parameters: [{ name: 'id', in: 'path', ...INT64 }, order] } },
    '/scans': { post: { parameters: [{ name: 'scan', in: 'formData', type: 'file' }] } },
    '/bytes': { get: {} },
  };
  const document = JSON.stringify({ swagger: '2.0', host: api.host, schemes: ['http'], paths });
  const { tools } = await app.read('api.json', document);
  const [put, upload, download] = tools;
  const run = (tool, values, options = { grant: [api.host] }) => app.api('run', tool, values, options);
  const answered = (type, bytes) =>
    run(
      download,
      {},
      {
        http: [
          {
            url: `${api.origin}/bytes`,
            headers: { 'content-type': type },
            bodyBase64: bytes.toString('base64'),
          },
        ],
      },
    );

  expect((await run(put, { id: ID, lines: [ID] })).output).toMatchObject({
    url: `/orders/${ID}`,
    body: `{"lines":[${ID}]}`,
  });
  const { output: uploaded } = await run(upload, { scan: BYTES.toString('base64'), scan_name: 'a.png' });
  const form = await new Response(Buffer.from(uploaded.hex, 'hex'), { headers: uploaded.headers }).formData();
  expect([form.get('scan').type, Buffer.from(await form.get('scan').arrayBuffer())]).toEqual([
    'image/png',
    BYTES,
  ]);

  expect((await run(download, {})).output.base64).toBe(BYTES.toString('base64'));
  const latin1 = Buffer.from(`["Köln", ${ID}]`, 'latin1');
  expect((await answered('application/json; charset=latin1', latin1)).output).toEqual(['Köln', ID]);
  const image = await answered('image/png', BYTES);
  expect(image.content.map(({ type }) => type)).toContain('image');
  expect(image.forModel).not.toContain(BYTES.toString('base64'));
});

test('a 64-bit id is typed in one box, for a tool whose 100 schemas refer to each other', async ({
  app,
  api,
  page,
}) => {
  const listOf = (at) => ({ type: 'array', items: { $ref: `#/components/schemas/${at % 100}` } });
  const schemaAt = (at) => [at, { properties: { id: INT64, next: listOf(at + 1), other: listOf(at + 2) } }];
  const document = JSON.stringify({
    openapi: '3.1.0',
    servers: [{ url: api.origin }],
    components: { schemas: Object.fromEntries(Array.from({ length: 100 }, (_, at) => schemaAt(at))) },
    paths: {
      '/x': { post: { requestBody: { content: { 'application/json': { schema: listOf(0).items } } } } },
    },
  });
  const { tools } = await app.read('api.json', document);
  await app.direct.load(tools[0]);
  await page.getByLabel('id', { exact: true }).fill(ID);
  await app.button('Run').click();
  await app.button('Allow').click();
  await expect(app.answer).toContainText(ID);
  expect(api.hits.map(({ body }) => body)).toEqual([`{"id":${ID}}`]);
});
