import { afterAll, expect, test } from 'vitest';
import { listModels } from '../../src/agent/models/listing.ts';
import { readAddress } from '../../src/agent/models/model.ts';
import { serveOnLoopback } from '../support/api.ts';

let reply;
let requests;
const server = await serveOnLoopback(({ url, headers }, response) => {
  requests.push({ url, headers });
  const { status = 200, headers: replyHeaders, body = '' } = reply;
  response.writeHead(status, replyHeaders).end(typeof body === 'string' ? body : JSON.stringify(body));
});
afterAll(() => server.close());

function listed(provider, nextReply, key = 'k-123') {
  reply = nextReply;
  requests = [];
  return listModels({ provider, baseUrl: `${server.origin}/v1/`, key });
}

test('chat models are listed in order, with the key in the header that each provider reads', async () => {
  const data = ['m-10', 'text-embedding-3', 'm-9', 'whisper-1', 'm-9'].map((id) => ({ id }));
  expect(await listed('openai', { body: { data } })).toEqual(['m-9', 'm-10']);
  expect(requests).toMatchObject([{ url: '/v1/models', headers: { authorization: 'Bearer k-123' } }]);

  expect(await listed('anthropic', { body: { data: [{ id: 'c', display_name: 'C' }] } })).toEqual(['c']);
  expect(requests[0].headers).toMatchObject({ 'x-api-key': 'k-123', 'anthropic-version': '2023-06-01' });

  const models = [
    { name: 'models/g', supportedGenerationMethods: ['generateContent'] },
    { name: 'models/veo', supportedGenerationMethods: ['predictLongRunning'] },
  ];
  expect(await listed('gemini', { body: { models } })).toEqual(['g']);
  expect(requests).toMatchObject([
    { url: '/v1/models?pageSize=1000', headers: { 'x-goog-api-key': 'k-123' } },
  ]);

  expect(await listed('openai-compatible', { body: { data: null } })).toEqual([]);
});

test('models that make images, sound or video are left out, and those that only read them are not', async () => {
  const chatting = ['gemini-2.5-flash', 'gpt-4o', 'llama3.2-vision:11b'];
  const others = [
    'chatgpt-image-latest',
    'gemini-2.5-flash-image',
    'gpt-4o-audio-preview',
    'gpt-audio',
    'gpt-realtime',
  ];
  const giving = (id, ...outputs) => ({ id, architecture: { output_modalities: outputs } });
  const data = [
    ...[...chatting, ...others].map((id) => ({ id })),
    giving('painter', 'image', 'text'),
    giving('reads-image', 'text'),
    { id: 'drawer', type: 'image' },
  ];
  expect(await listed('openai-compatible', { body: { data } })).toEqual([...chatting, 'reads-image']);
});

test.each([
  ['key', { status: 401, body: { error: 'no' } }],
  ['not-found', { status: 404, body: 'page not found' }],
  ['not-found', { body: '<!doctype html>' }],
  ['setup', { status: 307, headers: { location: '/elsewhere' } }],
])('a failure of the kind %s is named after one request', async (kind, failure) => {
  await expect(listed('openai-compatible', failure)).rejects.toMatchObject({ kind });
  expect(requests).toHaveLength(1);
});

test('a key that was copied wrong is not sent', async () => {
  await expect(listed('openai', {}, 'sk-…abc')).rejects.toThrow('Copy it again');
  expect(requests).toEqual([]);
});

test('an address has one spelling', () => {
  for (const typed of [' HTTP://Localhost:1234/v1/ ', 'http://localhost:1234/v1/chat/completions'])
    expect(readAddress(typed).value).toBe('http://localhost:1234/v1');
  for (const typed of ['localhost:1234', 'https://a:b@example.com', 'https://example.com/v1?key=1'])
    expect(readAddress(typed).ok).toBe(false);
});
