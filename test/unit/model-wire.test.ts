import { afterAll, describe, expect, test } from 'vitest';
import { answer } from '../../src/agent/answer.ts';
import { userMessage, withoutLastReply } from '../../src/agent/messages.ts';
import { takeStep } from '../../src/agent/step.ts';
import { takeTurn } from '../../src/agent/turn.ts';
import { PROVIDERS, serveModel } from '../support/model.ts';
import { js, objectOf } from '../support/tools.ts';

const KEY = 'key-of-the-test';
const INPUTS = { n: { type: 'integer', minimum: 1 }, 'size?': { enum: [1, 2], default: 2 } };
const TOOL = js('', INPUTS, { name: 'math.double', description: 'Doubles.' });
const OFFER = { name: 'math_double', description: 'Doubles.' };
const OUTPUTS = objectOf({ Total: 'number', 'Note?': 'string' });
const FILES = [
  { mediaType: 'image/png', base64: 'AAAA' },
  { mediaType: 'application/pdf', base64: 'BBBB' },
];

/** What each provider must be sent. `id` is that of the model's call. */
const WIRE = {
  openai: {
    path: '/v1/responses',
    headers: { authorization: `Bearer ${KEY}` },
    conversation: (id) => ({
      stream: true,
      store: false,
      tools: [{ type: 'function', ...OFFER, parameters: TOOL.inputSchema, strict: false }],
      input: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: [{ type: 'input_text', text: 'Double 2.' }] },
        { type: 'function_call', call_id: id, name: OFFER.name, arguments: '{"n":2}' },
        { type: 'function_call_output', call_id: id, output: 'four' },
      ],
    }),
    forced: { tool_choice: { type: 'function', name: OFFER.name } },
    format: { text: { format: { type: 'json_schema', strict: false, schema: OUTPUTS } } },
    files: ['"image_url":"data:image/png;base64,AAAA"', '"file_data":"data:application/pdf;base64,BBBB"'],
  },
  anthropic: {
    path: '/v1/messages',
    headers: { 'x-api-key': KEY, 'anthropic-dangerous-direct-browser-access': 'true' },
    conversation: (id) => ({
      stream: true,
      system: [{ type: 'text', text: 'Be brief.' }],
      tools: [{ ...OFFER, input_schema: TOOL.inputSchema }],
      messages: [
        { role: 'user', content: [{ type: 'text', text: 'Double 2.' }] },
        { role: 'assistant', content: [{ type: 'tool_use', id, name: OFFER.name, input: { n: 2 } }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'four' }] },
      ],
    }),
    forced: { tool_choice: { type: 'tool', name: OFFER.name } },
    format: { tools: [{ input_schema: OUTPUTS }], tool_choice: { type: 'any' } },
    files: ['"media_type":"image/png","data":"AAAA"', '"media_type":"application/pdf","data":"BBBB"'],
  },
  gemini: {
    path: '/v1beta/models/scripted:streamGenerateContent?alt=sse',
    headers: { 'x-goog-api-key': KEY },
    conversation: () => ({
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      tools: [{ functionDeclarations: [{ ...OFFER, parametersJsonSchema: TOOL.inputSchema }] }],
      contents: [
        { role: 'user', parts: [{ text: 'Double 2.' }] },
        { role: 'model', parts: [{ functionCall: { name: OFFER.name, args: { n: 2 } } }] },
        { role: 'user', parts: [{ functionResponse: { name: OFFER.name, response: { content: 'four' } } }] },
      ],
    }),
    forced: { toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: [OFFER.name] } } },
    format: { generationConfig: { responseMimeType: 'application/json', responseSchema: OUTPUTS } },
    files: ['"mimeType":"image/png","data":"AAAA"', '"mimeType":"application/pdf","data":"BBBB"'],
  },
  'openai-compatible': {
    path: '/v1/chat/completions',
    headers: { authorization: `Bearer ${KEY}` },
    conversation: (id) => ({
      stream: true,
      tools: [{ type: 'function', function: { ...OFFER, parameters: TOOL.inputSchema } }],
      messages: [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content: 'Double 2.' },
        { role: 'assistant', tool_calls: [{ id, function: { name: OFFER.name, arguments: '{"n":2}' } }] },
        { role: 'tool', tool_call_id: id, content: 'four' },
      ],
    }),
    forced: { tool_choice: 'required' },
    format: { response_format: { type: 'json_schema', json_schema: { strict: false, schema: OUTPUTS } } },
    files: ['"url":"data:image/png;base64,AAAA"', '"file_data":"data:application/pdf;base64,BBBB"'],
  },
};

const mock = await serveModel();
afterAll(() => mock.close());
const refusal = (status, message, more) => ({ status, error: { message }, ...more });

describe.each(PROVIDERS)('%s', (provider) => {
  const wire = WIRE[provider];
  const model = mock.as(provider, { key: KEY });

  async function turnWith(replies, more = {}) {
    mock.script(...replies);
    const events = [];
    const turn = await takeTurn({
      ...{ model, system: 'Be brief.', prompt: 'Double 2.', tools: [TOOL] },
      makeCall: async () => ({ ok: true, forModel: 'four' }),
      onEvent: (event) => events.push(event),
      ...more,
    });
    return { ...turn, of: (type) => events.filter((event) => event.type === type) };
  }

  function answerWith(...replies) {
    mock.script(...replies);
    const question = { system: 'S', content: ['Read.', ...FILES], corrections: [], answerSchema: OUTPUTS };
    return answer(model, question, { signal: new AbortController().signal, log() {} });
  }

  test('a call and its result travel in its own format, and the reply streams', async () => {
    const turn = await turnWith([[[OFFER.name, { n: 2 }]], 'Twice two makes four.']);
    expect(turn).toMatchObject({ ending: 'complete', text: 'Twice two makes four.' });
    expect(turn.calls).toMatchObject([{ name: TOOL.name, argumentsText: '{"n":2}' }]);
    expect(turn.of('text').map(({ text }) => text)).toEqual(['Twice tw', 'o makes ', 'four.']);

    const { path, headers } = wire;
    expect(mock.requests[1]).toMatchObject({ path, headers, body: wire.conversation(turn.calls[0].id) });
    expect(turn.of('request').map(({ body }) => JSON.parse(body))).toEqual(
      mock.requests.map(({ body }) => body),
    );
    expect(JSON.stringify([turn.of('request'), turn.messages])).not.toContain(KEY);
  });

  test('token counts are read', async () => {
    const usage = {
      openai: { input_tokens: 120, output_tokens: 7 },
      anthropic: { input_tokens: 120, output_tokens: 7 },
      gemini: { promptTokenCount: 120, candidatesTokenCount: 7 },
      'openai-compatible': { prompt_tokens: 120, completion_tokens: 7 },
    }[provider];
    const turn = await turnWith([{ content: 'Done.', usage }]);
    expect(turn.usage).toEqual({ inputTokens: 120, outputTokens: 7 });
  });

  test('a tool is forced in the first step only', async () => {
    await turnWith([[[OFFER.name, { n: 2 }]], 'Done.'], { forcedTool: TOOL.name });
    expect(mock.requests[0].body).toMatchObject(wire.forced);
    expect(mock.requests[1].body).not.toMatchObject(wire.forced);
  });

  test('a schema that refers to itself is sent whole', async () => {
    const tree = js('', { 'child?': { $ref: '#' } });
    expect((await turnWith(['Done.'], { tools: [tree] })).ending).toBe('complete');
    expect(JSON.stringify(mock.requests[0].body)).toContain(JSON.stringify(tree.inputSchema));
  });

  test('malformed calls each get a result, and the conversation goes on', async () => {
    const turn = await turnWith([
      [
        [OFFER.name, '{"n": '],
        ['triple', { n: 1 }],
      ],
      'Sorry.',
    ]);
    expect(turn.text).toBe('Sorry.');
    // Only OpenAI's protocols carry arguments as text, which can be broken.
    expect(turn.calls[0].argumentsText).toBe(provider.startsWith('openai') ? '{"n": ' : '{}');
    const sent = JSON.stringify(mock.requests[1].body);
    expect(sent).toContain('There is no tool named triple. The tools are: math_double.');
    expect(sent).not.toContain('\\"n\\": ');
  });

  test.each([
    ['key', refusal(401, `Incorrect key ${KEY}`), /did not accept the API key.*Incorrect key \[key\]/],
    ['rate-limit', refusal(429, 'Slow down', { retryAfter: 7 }), /Try again in 7 s/],
    ['quota', refusal(429, 'insufficient_quota'), /no credit/],
    ['no-tools', refusal(400, 'gemma does not support tools'), /cannot call tools/],
    ['not-found', refusal(404, 'No such model'), /no such model/],
    ['refused', refusal(400, 'Too long'), /status 400.*Too long/],
    ['refused', refusal(500, 'image input is not supported'), /cannot read such a file/],
    ['server', refusal(503, 'Overloaded'), /failed.*Overloaded/],
    ['cut', { content: 'On and on. '.repeat(20), cutAfter: 6 }, /ended before the response did/],
  ])('a failure of the kind %s is named, and not retried', async (kind, reply, message) => {
    const turn = await turnWith([reply]);
    expect(turn).toMatchObject({
      ending: 'failed',
      error: { kind, message: expect.stringMatching(message) },
    });
    expect(withoutLastReply(turn.messages)).toEqual([userMessage('Double 2.')]);
    expect(mock.requests).toHaveLength(1);
  });

  test('a call that the connection cuts short is not made', async () => {
    const toolCalls = [{ name: OFFER.name, arguments: JSON.stringify({ n: 2, note: 'x'.repeat(200) }) }];
    const turn = await turnWith([{ content: 'Let me work that out for you.', toolCalls, cutAfter: 3 }]);
    expect([turn.error.kind, turn.calls]).toEqual(['cut', []]);
  });

  test('Stop ends a reply that is under way', async () => {
    const stopper = new AbortController();
    const onEvent = ({ type }) => type === 'text' && stopper.abort();
    expect((await turnWith(['word '.repeat(200)], { signal: stopper.signal, onEvent })).ending).toBe(
      'stopped',
    );
  });

  test('with no key, no key header is sent', async () => {
    mock.script('Hello.');
    await takeStep({ model: mock.as(provider), messages: [userMessage('Hi.')] });
    expect(Object.keys(mock.requests[0].headers).filter((name) => /key|authorization/.test(name))).toEqual(
      [],
    );
  });

  test("an AI tool's files and outputs are sent, after a rate limit too", async () => {
    const result = await answerWith(refusal(429, 'Wait', { retryAfter: 0 }), { answer: { Total: 3 } });
    expect(result).toEqual({ ok: true, value: '{"Total":3}' });
    expect(mock.requests[1].body).toMatchObject(wire.format);
    for (const file of wire.files) expect(JSON.stringify(mock.requests[1].body)).toContain(file);
  });

  test('an AI tool asks again when the provider is overloaded, but not after a spend cap', async () => {
    const overloaded = refusal(529, 'Overloaded. Try again in 0s.');
    expect((await answerWith(overloaded, { answer: { Total: 3 } })).value).toBe('{"Total":3}');

    const { error } = await answerWith(refusal(429, 'This would exceed your monthly spend limit.'));
    expect([error.message, mock.requests.length]).toEqual([expect.stringContaining('spending'), 1]);
  });

  test('a refused format is left out, and a lasting rate limit ends the run', async () => {
    expect((await answerWith(refusal(400, 'Bad schema'), '{"Total":3}')).value).toBe('{"Total":3}');
    expect(mock.requests[1].body).not.toMatchObject(wire.format);

    const { error } = await answerWith(refusal(429, 'Wait', { retryAfter: 0 }));
    expect([error.kind, mock.requests.length]).toEqual(['unavailable', 3]);
  });
});
