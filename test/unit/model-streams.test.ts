import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { joinCalls } from '../../src/agent/models/chat-completions/calls.ts';
import { chatStream, events, serveRawModel } from '../support/raw-model.ts';

const mock = await serveRawModel();
afterAll(() => mock.close());

const [ONE, TWO] = ['{"n":1}', '{"n":2}'];
const start = (index, id, text) => ({ index, id, function: { name: 'twice', arguments: text } });
const more = (index, text, id) => ({ index, id, function: { arguments: text } });
const stepWith = (body) => mock.turn('openai-compatible', [body], { stepLimit: 1 });

test.each([
  [
    'two calls under one index, each in pieces',
    [start(0, 'a', '{"n":'), more(0, '1}'), start(0, 'b', '{"n":'), more(0, '2}')],
    [ONE, TWO],
  ],
  [
    'two calls under one index that start empty',
    [start(0, 'a', ''), more(0, ONE), start(0, 'b', ''), more(0, TWO)],
    [ONE, TWO],
  ],
  ['two calls with no index and no id', [start(null, null, ONE), start(null, null, TWO)], [ONE, TWO]],
  [
    'two calls under one index and one id, each after its name',
    [start(0, 'a', ''), more(0, ONE), start(0, 'a', ''), more(0, '{"n":'), more(0, '2}')],
    [ONE, TWO],
  ],
  [
    'the same call twice with no id, each after its name',
    [start(0, null, ''), more(0, ONE), start(0, null, ''), more(0, ONE)],
    [ONE, ONE],
  ],
  ['an empty entry after a call', [start(0, 'a', ONE), more(1, '')], [ONE]],
  ['two calls with one id', [start(0, 'a', ONE), start(1, 'a', TWO)], [ONE, TWO]],
  ['the same call twice', [start(0, 'a', ONE), start(0, 'b', ONE)], [ONE, ONE]],
  [
    'interleaved calls',
    [start(0, 'a', '{"n":'), start(1, 'b', '{"n":'), more(0, '1}'), more(1, '2}')],
    [ONE, TWO],
  ],
  ['a new id on each piece', [start(0, 'a', '{"n":'), more(0, '1', 'b'), start(0, 'c', '}')], [ONE]],
  ['the name after the arguments', [more(0, ONE, 'a'), start(0, null, '')], [ONE]],
  ['arguments as an object', [start(0, 'a', { n: 1 })], [ONE]],
  ['{} before the arguments', [start(0, 'a', '{}'), more(0, '{"n":'), more(0, '1}')], [ONE]],
  [
    'an empty object before the arguments, and the name again',
    [start(0, 'a', {}), start(0, 'a', ONE)],
    [ONE],
  ],
  ['{} after the arguments', [start(0, 'a', ONE), more(0, '{}')], [ONE]],
  ['{} inside the arguments', [start(0, 'a', '{"n":'), more(0, '{}'), more(0, '}')], ['{"n":{}}']],
  ['the whole call again at its end', [start(0, 'a', '{"n":'), more(0, '1}'), start(0, 'a', ONE)], [ONE]],
])('%s', async (_, pieces, expected) => {
  const deltas = pieces.map((piece) => ({ tool_calls: [piece] }));
  const { made, calls } = await stepWith(chatStream(deltas, { finish_reason: 'tool_calls' }));
  expect(made).toEqual(expected);
  expect(new Set(calls.map(({ id }) => id)).size).toBe(expected.length);
});

test('calls come out as they went in, however they are cut and numbered', () => {
  const call = fc.record({
    text: fc.object({ maxDepth: 2 }).map((value) => JSON.stringify(value)),
    size: fc.integer({ min: 1, max: 9 }),
  });
  const property = fc.property(
    fc.array(call),
    fc.boolean(),
    fc.boolean(),
    (calls, sharesIndex, repeatsName) => {
      const pieces = calls.flatMap(({ text, size }, number) =>
        ['', ...text.match(new RegExp(`.{1,${size}}`, 'gs'))].map((argumentsText, position) => ({
          index: sharesIndex ? 0 : number,
          id: position === 0 ? `call_${number}` : '',
          name: position === 0 || repeatsName ? 'twice' : '',
          argumentsText,
        })),
      );
      expect(joinCalls(pieces).map(({ argumentsText }) => argumentsText)).toEqual(
        calls.map(({ text }) => text),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a long number in arguments that come as an object keeps its digits', async () => {
  const body = chatStream([{ tool_calls: [start(0, 'a', { n: 'ID' })] }]).replace(
    '"ID"',
    '7300000000000000123',
  );
  expect((await stepWith(body)).made).toEqual(['{"n":7300000000000000123}']);
});

test('a server that answers in plain JSON is understood', async () => {
  const message = {
    role: 'assistant',
    content: 'Well',
    tool_calls: [start(0, 'a', ONE), start(0, 'a', ONE)],
  };
  const reply = {
    choices: [{ message, finish_reason: 'tool_calls' }],
    usage: { prompt_tokens: 5, completion_tokens: 3 },
  };
  expect(await stepWith(`\n${JSON.stringify(reply, null, 2)}`)).toMatchObject({
    text: 'Well',
    made: [ONE, ONE],
    usage: { inputTokens: 5, outputTokens: 3 },
  });
  expect((await stepWith('{"error": "No model is loaded"}')).error.message).toContain('No model is loaded');
});

test('an empty call, and a placeholder for the finish reason, do not spoil an answer', async () => {
  const delta = { content: 'Hi', tool_calls: [{ index: 0, function: { name: '', arguments: '' } }] };
  const body = events({ choices: [{ delta, finish_reason: 'null' }] }) + chatStream([]);
  expect(await stepWith(body)).toMatchObject({ ending: 'complete', text: 'Hi' });
});

test('comments, and a last chunk with no choices, do no harm', async () => {
  const chunks = [
    { error: null, choices: [{ delta: { content: 'Hi' }, finish_reason: 'stop' }] },
    { usage: { prompt_tokens: 5 } },
  ];
  const turn = await stepWith(`: processing\n\n${events(...chunks)}`);
  expect(turn).toMatchObject({ ending: 'complete', text: 'Hi', usage: { inputTokens: 5 } });
});

test.each([
  ['a call with no name', chatStream([{ tool_calls: [more(0, ONE, 'a')] }]), 'server'],
  ['a stream that just stops', events({ choices: [{ delta: { tool_calls: [start(0, 'a', ONE)] } }] }), 'cut'],
  ['a chunk that is not JSON', 'data: <html>\n\n', 'server'],
])('%s is a failure', async (_, body, kind) => {
  expect(await stepWith(body)).toMatchObject({ made: [], error: { kind } });
});
