import { afterAll, describe, expect, test } from 'vitest';
import { assistantMessage, userMessage, withoutLastReply } from '../../src/agent/messages.ts';
import { anthropicStream, chatStream, events, serveRawModel } from '../support/raw-model.ts';
import { js } from '../support/tools.ts';

const mock = await serveRawModel();
afterAll(() => mock.close());

const ARGUMENTS = '{"n":2}';
const callDelta = (id, index = 0) => ({
  tool_calls: [{ index, id, function: { name: 'twice', arguments: ARGUMENTS } }],
});

/** A reply that says "Well" and calls a tool, with the provider's own finish reason. */
const CALLING = {
  'openai-compatible': (reason) =>
    chatStream([{ content: 'Well' }, callDelta('a')], { finish_reason: reason }),
  anthropic: (reason) =>
    anthropicStream(
      [
        [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'Well' },
        ],
        [
          { type: 'tool_use', id: 'a', name: 'twice', input: {} },
          { type: 'input_json_delta', partial_json: ARGUMENTS },
        ],
      ],
      reason,
    ),
  gemini(finishReason, args = { n: 2 }) {
    const parts = [{ text: 'Well' }, { functionCall: { name: 'twice', args } }];
    return events({ candidates: [{ content: { role: 'model', parts }, finishReason }] });
  },
  openai(reason) {
    const item = { type: 'function_call', id: 'f', call_id: 'a', name: 'twice', arguments: ARGUMENTS };
    const type = ['completed', 'refusal'].includes(reason) ? 'response.completed' : 'response.incomplete';
    const details = type === 'response.incomplete' && reason ? { reason } : null;
    return events(
      { type: 'response.output_item.added', output_index: 0, item: { type: 'message', id: 'm' } },
      {
        type: `response.${reason === 'refusal' ? reason : 'output_text'}.delta`,
        item_id: 'm',
        output_index: 0,
        delta: 'Well',
      },
      { type: 'response.output_item.added', output_index: 1, item },
      { type: 'response.output_item.done', output_index: 1, item: { ...item, status: 'completed' } },
      { type, response: { incomplete_details: details, usage: { input_tokens: 1, output_tokens: 1 } } },
    );
  },
};

test.each([
  ['openai-compatible', 'tool_calls'],
  ['openai-compatible', 'stop'],
  ['openai-compatible', 'eos'],
  ['anthropic', 'tool_use'],
  ['gemini', 'STOP'],
  ['openai', 'completed'],
])('%s: a call is made after %s', async (provider, reason) => {
  expect((await mock.turn(provider, [CALLING[provider](reason)], { stepLimit: 1 })).made).toEqual([
    ARGUMENTS,
  ]);
});

test.each([
  ['openai-compatible', 'length', 'length'],
  ['openai-compatible', 'model_length', 'length'],
  ['openai-compatible', 'content_filter', 'filtered'],
  ['openai-compatible', 'refusal', 'refused'],
  ['openai-compatible', 'error', 'failed'],
  ['openai-compatible', 'abort', 'unknown'],
  ['openai-compatible', null, 'unknown'],
  ['anthropic', 'max_tokens', 'length'],
  ['anthropic', 'model_context_window_exceeded', 'length'],
  ['anthropic', 'refusal', 'refused'],
  ['anthropic', 'pause_turn', 'unknown'],
  ['gemini', 'MAX_TOKENS', 'length'],
  ['gemini', 'SPII', 'filtered'],
  ['gemini', 'UNEXPECTED_TOOL_CALL', 'failed'],
  ['gemini', 'OTHER', 'unknown'],
  ['openai', 'max_output_tokens', 'length'],
  ['openai', 'content_filter', 'filtered'],
  ['openai', 'refusal', 'refused'],
  ['openai', 'a_new_reason', 'unknown'],
  ['openai', null, 'unknown'],
])('%s: after %s the ending is %s, no call is made, and the text stays', async (provider, reason, ending) => {
  const turn = await mock.turn(provider, [CALLING[provider](reason)]);
  expect([turn.ending, turn.made]).toEqual([ending, []]);
  expect(turn.messages).toEqual([userMessage('Go.'), assistantMessage('Well')]);
});

test.each([
  ['length', [callDelta('a')], { finish_reason: 'tool_calls', native_finish_reason: 'max_output_tokens' }],
  ['refused', [{ refusal: 'No.' }, callDelta('a')], { finish_reason: 'tool_calls' }],
  ['unknown', [], { finish_reason: 'tool_calls' }],
])('a reply that is said to end in calls can still be %s', async (ending, deltas, last) => {
  expect(await mock.turn('openai-compatible', [chatStream(deltas, last)])).toMatchObject({
    ending,
    made: [],
  });
});

test('an id that Gemini has passed through a double is refused', async () => {
  const reply = CALLING.gemini('STOP', { n: 'ID' }).replace('"ID"', '7300000000000000123');
  const { made, calls } = await mock.turn('gemini', [reply], { stepLimit: 1 });
  expect([made, calls[0].run.forModel]).toEqual([[], expect.stringContaining('as a string')]);
});

test.each([
  ['a number beside an integer', { n: 'number', 'count?': 'integer' }, 'ID', 1],
  ['a list of numbers', { n: { type: 'array', items: { type: 'number' } }, 'count?': 'integer' }, ['ID'], 1],
  ['an object of any shape', { n: 'object' }, { id: 'ID' }, 0],
  ['a number that may be text', { n: { type: ['number', 'string'] } }, 'ID', 0],
])('a number of 19 digits from Gemini, for %s', async (_, inputs, n, callCount) => {
  const reply = CALLING.gemini('STOP', { n }).replace('"ID"', '7.3e18');
  const tools = [js('', inputs, { name: 'twice' })];
  expect((await mock.turn('gemini', [reply], { tools, stepLimit: 1 })).made).toHaveLength(callCount);
});

test('blank text before a call is not sent back, since Anthropic refuses it', async () => {
  const turn = await mock.turn('anthropic', [CALLING.anthropic('tool_use').replace('Well', ' ')], {
    stepLimit: 1,
  });
  expect(turn.messages[1].content.map(({ type }) => type)).toEqual(['tool-call']);
});

describe('an interrupted turn', () => {
  test('keeps the text that was shown before Stop, unless the reply is to be replaced', async () => {
    const stopper = new AbortController();
    const { ending, messages } = await mock.turn('openai-compatible', [chatStream([{ content: 'One' }])], {
      signal: stopper.signal,
      onEvent: ({ type }) => type === 'text' && stopper.abort(),
    });
    expect([ending, messages]).toEqual(['stopped', [userMessage('Go.'), assistantMessage('One')]]);
    expect(withoutLastReply(messages)).toEqual([userMessage('Go.')]);
  });

  test('is resumed with only the calls that have no result', async () => {
    let stored;
    await mock.turn('openai-compatible', [chatStream([callDelta('a'), callDelta('b', 1)])], {
      stepLimit: 1,
      onCalls: (step) => (stored = structuredClone(step)),
    });
    stored.calls[0].run = { ok: true, forModel: 'earlier' };
    const turn = await mock.turn('openai-compatible', [chatStream([{ content: 'Done.' }])], {
      resume: stored,
    });
    expect([turn.text, turn.made]).toEqual(['Done.', [ARGUMENTS]]);
    expect(mock.requests[0].body.messages.slice(2)).toMatchObject([
      { tool_call_id: 'a', content: 'earlier' },
      { tool_call_id: 'b', content: 'four' },
    ]);
  });
});
