import { afterAll, beforeEach, expect, test } from 'vitest';
import { ollamaFunction } from '../../src/agent/models/ollama/schema.ts';
import { PROVIDERS } from '../../src/agent/models/providers.ts';
import { routeTo } from '../../src/agent/models/route.ts';
import { subschemas } from '../../src/schema/subschemas.ts';
import { chatStream, serveRawModel } from '../support/raw-model.ts';
import { js, objectOf } from '../support/tools.ts';

const pages = {};
const mock = await serveRawModel(pages);
beforeEach(() => {
  pages['/api/ps'] = { models: [] };
  pages['/api/generate'] = { done: true };
  pages['/api/show'] = { capabilities: ['tools', 'vision'] };
});
afterAll(() => mock.close());

const lines = (...replies) => replies.map((reply) => `${JSON.stringify(reply)}\n`).join('');
const END = {
  message: { content: '' },
  done: true,
  done_reason: 'stop',
  prompt_eval_count: 9,
  eval_count: 2,
};
const DONE = lines({ message: { content: 'Done.' } }, END);
const calling = (n) => ({ message: { tool_calls: [{ function: { name: 'twice', arguments: { n } } }] } });

const data = btoa('\x89PNG and its pixels');
const makeCall = async () => ({ ok: true, content: [{ type: 'image', mimeType: 'image/png', data }] });

test('a model at the port of Ollama is taken for one', () => {
  const at = (baseUrl) => routeTo({ provider: 'openai-compatible', baseUrl }).provider;
  expect(at('http://localhost:11434/v1')).toBe(PROVIDERS.ollama);
  expect(at('http://localhost:1234/v1')).toBe(PROVIDERS['openai-compatible']);
});

test('calls, thinking, results and images travel in its own API, which is told to leave nothing out', async () => {
  const replies = [lines({ message: { thinking: 'Hm.' } }, calling(1), calling(1), END), DONE];
  const turn = await mock.turn('ollama', replies, { makeCall });
  expect(turn).toMatchObject({ text: 'Done.', usage: { inputTokens: 18, outputTokens: 4 } });
  const call = { function: { name: 'twice', arguments: { n: 1 } } };
  const result = { role: 'tool', tool_name: 'twice' };
  expect(mock.requests[1]).toMatchObject({ path: '/api/chat', body: { truncate: false, shift: false } });
  expect(mock.requests[1].body.messages).toMatchObject([
    { role: 'user', content: 'Go.' },
    { role: 'assistant', thinking: 'Hm.', tool_calls: [call, call] },
    result,
    result,
    { role: 'user', images: [data, data] },
  ]);
});

test('a model that cannot see is told so, and is not left to guess', async () => {
  pages['/api/show'] = { capabilities: ['tools'] };
  expect((await mock.turn('ollama', [lines(calling(1), END), DONE], { makeCall })).text).toBe('Done.');
  expect(mock.requests[1].body.messages.at(-1).content).toContain('You have not seen it');
});

test.each([
  [10, undefined, undefined],
  [20_000, undefined, 16_384],
  [20_000, 4096, 16_384],
  [20_000, 64_000, 64_000],
])('a prompt of %i characters, with a context of %s loaded, asks for %s', async (length, loaded, asked) => {
  if (loaded) pages['/api/ps'].models.push({ name: 'scripted:latest', context_length: loaded });
  await mock.turn('ollama', [DONE], { prompt: 'x'.repeat(length) });
  expect(mock.requests[0].body.options.num_ctx).toBe(asked);
});

test('a model that is set up with a large context keeps it', async () => {
  const onEvent = ({ url }) => {
    if (url?.endsWith('/api/generate'))
      pages['/api/ps'].models.push({ name: 'scripted', context_length: 64_000 });
  };
  await mock.turn('ollama', [DONE], { prompt: 'x'.repeat(5000), onEvent });
  expect(mock.requests[0].body.options.num_ctx).toBe(64_000);
});

test('a cut reply makes no call, and an error in the stream is reported', async () => {
  const cut = lines(calling(1), { ...END, done_reason: 'length' });
  expect(await mock.turn('ollama', [cut])).toMatchObject({ ending: 'length', made: [] });
  expect((await mock.turn('ollama', [lines({ error: 'out of memory' })])).error.message).toContain(
    'out of memory',
  );
});

test('behind a proxy that passes on only /v1, the schema is still one that it reads', async () => {
  delete pages['/api/ps'];
  const turn = await mock.turn('ollama', [chatStream([{ content: 'Done.' }])], {
    tools: [js('', { a: { const: 1 } })],
  });
  const [{ path, body }] = mock.requests;
  expect([turn.text, path]).toEqual(['Done.', '/v1/chat/completions']);
  expect(body.tools[0].function.parameters.properties.a).toEqual({ enum: [1] });
});

test('references are written out, and what has no place goes into the descriptions', () => {
  const parameters = {
    description: 'Give a or b.',
    properties: {
      size: { type: 'integer', description: 'How many.', minimum: 1, default: 5 },
      to: { $ref: '#/$defs/Place' },
      pay: { oneOf: [{ type: 'string', const: 'cash' }, { type: 'null' }] },
      any: true,
    },
    $defs: {
      Place: objectOf({ zip: { type: 'string', pattern: '^A' }, 'near?': { $ref: '#/$defs/Place' } }),
    },
  };
  const sent = ollamaFunction({ name: 'ship', description: 'Ships.', parameters });
  expect(sent.description).toBe('Ships.\nGive a or b.');
  expect(sent.parameters.properties).toEqual({
    size: { type: 'integer', description: 'How many. (minimum: 1, default: 5)' },
    to: objectOf({ zip: { type: 'string', description: '(pattern: "^A")' }, 'near?': 'object' }),
    pay: { type: ['string', 'null'], anyOf: [{ type: 'string', enum: ['cash'] }, { type: 'null' }] },
    any: {},
  });
});

test('schemas that all refer to each other stay small', () => {
  const names = Array.from({ length: 30 }, (_, number) => `s${number}`);
  const properties = Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
  const $defs = Object.fromEntries(names.map((name) => [name, { type: 'object', properties }]));
  const { parameters } = ollamaFunction({ parameters: { properties: { first: properties.s0 }, $defs } });
  expect(Object.keys(parameters.properties.first.properties)).toEqual(names);
  expect(subschemas(parameters).length).toBeLessThan(500);
});
