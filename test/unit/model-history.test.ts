import { afterAll, describe, expect, test } from 'vitest';
import { withTextsChanged } from '../../src/agent/messages.ts';
import { takeTurn } from '../../src/agent/turn.ts';
import { PROVIDERS, serveModel } from '../support/model.ts';
import { anthropicStream, chatStream, events, refusal, serveRawModel } from '../support/raw-model.ts';
import { js } from '../support/tools.ts';

const [mock, raw] = [await serveModel(), await serveRawModel()];
afterAll(() => Promise.all([mock.close(), raw.close()]));

describe('reasoning', () => {
  const THINKING = [
    { type: 'thinking', thinking: '' },
    { type: 'signature_delta', signature: 'signed' },
  ];
  const SAYING = [
    { type: 'text', text: '' },
    { type: 'text_delta', text: 'Hi.' },
  ];

  test('Claude is told to drop thinking that no longer fits, once there is any', async () => {
    const replies = [anthropicStream([THINKING, SAYING])];
    const { messages } = await raw.turn('anthropic', replies, { system: 'One.' });
    expect(raw.requests[0].body.thinking).toBeUndefined();

    await raw.turn('anthropic', replies, { system: 'Another.', messages });
    const [{ headers, body }] = raw.requests;
    expect(body.messages[1].content[0]).toMatchObject({ type: 'thinking', signature: 'signed' });
    expect(body.thinking).toEqual({ block_binding: { prefix_mismatch_behavior: 'drop_block' } });
    expect(headers['anthropic-beta']).toContain('thinking-binding-controls');
  });

  const TEXT = { type: 'reasoning.text', index: 0, format: 'anthropic-claude-v1' };
  const ENCRYPTED = { type: 'reasoning.encrypted', index: 1, data: 'sealed' };
  const REASONED = chatStream([
    { reasoning: 'Let me ', reasoning_details: [{ ...TEXT, text: 'Let me ', signature: '' }] },
    { reasoning: 'see.', reasoning_details: [{ ...TEXT, text: 'see.' }] },
    { reasoning_details: [{ ...TEXT, signature: 'signed' }, ENCRYPTED] },
    { tool_calls: [{ index: 0, id: 'a', function: { name: 'twice', arguments: '{"n":2}' } }] },
  ]);
  const DONE = chatStream([{ content: 'Done.' }]);

  test('OpenRouter gets its reasoning_details back, joined', async () => {
    await raw.turn('openai-compatible', [REASONED, DONE]);
    const whole = { ...TEXT, text: 'Let me see.', signature: 'signed' };
    expect(raw.requests[1].body.messages[1].reasoning_details).toEqual([whole, ENCRYPTED]);
  });

  test('reasoning that is refused is left out from then on', async () => {
    const picky = (body) =>
      JSON.stringify(body).includes('reasoning')
        ? refusal(400, { message: 'Invalid `signature` in `thinking` block.' })
        : DONE;
    const { text, messages, made } = await raw.turn('openai-compatible', [REASONED, picky]);
    expect([text, made.length, raw.requests.length]).toEqual(['Done.', 1, 3]);
    expect((await raw.turn('openai-compatible', [picky], { messages })).text).toBe('Done.');
    expect(raw.requests).toHaveLength(1);
  });
});

describe('call ids', () => {
  const calling = (...ids) =>
    chatStream([
      {
        tool_calls: ids.map((id, index) => ({
          index,
          id,
          function: { name: 'twice', arguments: '{"n":2}' },
        })),
      },
    ]);
  const CHAT_DONE = chatStream([{ content: 'Done.' }]);
  const idsIn = (body) =>
    Array.from(
      JSON.stringify(body.messages ?? body.input).matchAll(/"(?:tool_use_|tool_call_|call_)?id":"([^"]*)"/g),
      ([, id]) => id,
    );
  const conversationWith = async (...ids) =>
    (await raw.turn('openai-compatible', [calling(...ids), CHAT_DONE])).messages;
  const MISTRAL = [/^[A-Za-z\d]{9}$/, 'Tool call id was x but must be a-z, A-Z, 0-9, with a length of 9.'];
  const picky = (rule, message, reply) => (body) =>
    idsIn(body).every((id) => rule.test(id)) ? reply : refusal(400, { message });

  test.each([
    [
      'anthropic',
      /^[\w-]+$/,
      "messages.1.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'",
      anthropicStream([
        [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'Done.' },
        ],
      ]),
    ],
    [
      'openai',
      /^.{1,64}$/,
      "Invalid 'input[1].call_id': string too long.",
      events(
        { type: 'response.output_text.delta', item_id: 'msg_1', delta: 'Done.' },
        { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
      ),
    ],
    ['openai-compatible', /^.{1,40}$/, "Invalid 'messages[1].tool_calls[0].id': string too long.", CHAT_DONE],
    ['openai-compatible', ...MISTRAL, CHAT_DONE],
    ['openai-compatible', /^[\w-]+$/, "Value at 'toolUse.toolUseId' failed to satisfy constraint", CHAT_DONE],
  ])('that %s refuses, wanting %s, hold up no message', async (provider, rule, message, reply) => {
    const messages = await conversationWith('functions.twice:0', 'call00001', 'x'.repeat(70));
    const replies = [picky(rule, message, reply)];
    const first = await raw.turn(provider, replies, { messages });
    expect([first.text, raw.requests.length]).toEqual(['Done.', 2]);
    const sent = idsIn(raw.requests[1].body);
    const ids = ['call00002', 'call00001', 'call00003'];
    expect(sent).toEqual([...ids, ...ids]);

    await raw.turn(provider, replies, { messages: first.messages });
    expect(raw.requests.map(({ body }) => idsIn(body))).toEqual([sent]);
  });

  test('go unchanged to a model that accepts them, as do the later ids of one that did not', async () => {
    const messages = await conversationWith('functions.twice:0');
    const replies = [picky(/^\w+$/, MISTRAL[1], CHAT_DONE), calling('its_own'), CHAT_DONE];
    const first = await raw.turn('openai-compatible', replies, { messages });
    expect(idsIn(raw.requests[0].body)).toContain('functions.twice:0');
    expect(idsIn(raw.requests[2].body)).toEqual(['call00001', 'call00001', 'its_own', 'its_own']);

    const model = { provider: 'openai-compatible', name: 'another', baseUrl: raw.baseUrl };
    await raw.turn('openai-compatible', [CHAT_DONE], { messages: first.messages, model });
    expect(idsIn(raw.requests[0].body)).toContain('functions.twice:0');
  });

  test.each([400, 404, 500])(
    'a server that refuses its own, with %i, does so twice at most',
    async (status) => {
      const message = 'Tool call IDs should be alphanumeric strings with length 9!';
      function reply(body) {
        const ids = idsIn(body);
        if (!ids.every((id) => MISTRAL[0].test(id))) return refusal(status, { message });
        return ids.length < 10 ? calling(`call_${ids.length}`) : CHAT_DONE;
      }
      const { text, made, messages } = await raw.turn('openai-compatible', [reply]);
      expect([text, made.length, raw.requests.length]).toEqual(['Done.', 5, 8]);

      await raw.turn('openai-compatible', [reply], { messages: JSON.parse(JSON.stringify(messages)) });
      expect(raw.requests).toHaveLength(1);
    },
  );

  test('never take the id of a later call', async () => {
    const messages = await conversationWith('functions.twice:0');
    const replies = [picky(...MISTRAL, CHAT_DONE), calling('call00001'), CHAT_DONE];
    await raw.turn('openai-compatible', replies, { messages });
    expect(new Set(idsIn(raw.requests[2].body)).size).toBe(2);
  });

  test('are replaced while a refused file stays out', async () => {
    const data = btoa('\x89PNG and its pixels');
    const content = [{ type: 'image', mimeType: 'image/png', data }];
    const makeCall = async () => ({ ok: true, forModel: 'A label.', content });
    const blind = (body) =>
      JSON.stringify(body).includes(data) ? refusal(400, { message: 'Could not process image' }) : CHAT_DONE;
    const replies = [calling('functions.twice:0'), picky(...MISTRAL, CHAT_DONE), blind];
    const { text } = await raw.turn('openai-compatible', replies, { makeCall });
    expect([text, raw.requests.length]).toEqual(['Done.', 4]);
  });

  test('are not blamed for a rate limit that names one', async () => {
    const messages = await conversationWith('functions.twice:0');
    await raw.turn('openai-compatible', [refusal(429, { message: 'Slow down (call_id=1)' })], { messages });
    expect(raw.requests).toHaveLength(1);
  });

  test('are not sent again if they were portable', async () => {
    const messages = await conversationWith('abcDEF123');
    await raw.turn('openai-compatible', [picky(/never/, MISTRAL[1])], { messages });
    expect(raw.requests).toHaveLength(1);
  });

  test('a refusal that new ids do not end is reported', async () => {
    const messages = await conversationWith('functions.twice:0');
    const { error } = await raw.turn('openai-compatible', [picky(/never/, MISTRAL[1])], { messages });
    expect([error.message, raw.requests.length]).toEqual([expect.stringContaining('Tool call id'), 2]);
  });
});

describe('a model that wants a reply before each user message', () => {
  const rolesIn = ({ messages }) => messages.map(({ role }) => role).join(' ');
  const CALL = chatStream([
    { tool_calls: [{ index: 0, id: 'a', function: { name: 'twice', arguments: '{}' } }] },
  ]);
  const strict = (status, message) => (body) =>
    /(tool|user) user/.test(rolesIn(body))
      ? refusal(status, { message })
      : chatStream([{ content: 'Done.' }]);
  const MISTRAL = strict(400, "Unexpected role 'user' after role 'tool'");

  test('goes on after the step limit, and refuses only once', async () => {
    const { messages } = await raw.turn('openai-compatible', [CALL], { stepLimit: 1 });
    const first = await raw.turn('openai-compatible', [MISTRAL], { messages });
    expect([first.text, rolesIn(raw.requests[1].body)]).toEqual([
      'Done.',
      'user assistant tool assistant user',
    ]);
    await raw.turn('openai-compatible', [MISTRAL], { messages: first.messages });
    expect(raw.requests).toHaveLength(1);
  });

  test('goes on after a message that got no reply', async () => {
    const { messages } = await raw.turn('openai-compatible', [refusal(503, { message: 'Busy' })]);
    const replies = [strict(500, 'Conversation roles must alternate user/assistant/user/assistant/...')];
    expect((await raw.turn('openai-compatible', replies, { messages })).text).toBe('Done.');
  });

  test('is asked again only once', async () => {
    const { error } = await raw.turn('openai-compatible', [
      refusal(400, { message: 'Roles must alternate' }),
    ]);
    expect([error.kind, raw.requests.length]).toEqual(['refused', 2]);
  });

  test('gets the image of a result', async () => {
    const data = btoa('\x89PNG and its pixels');
    const content = [{ type: 'image', mimeType: 'image/png', data }];
    const makeCall = async () => ({ ok: true, forModel: 'A label.', content });
    const { text } = await raw.turn('openai-compatible', [CALL, MISTRAL], { makeCall });
    expect([text, JSON.stringify(raw.requests.at(-1).body)]).toEqual([
      'Done.',
      expect.stringContaining(data),
    ]);
  });
});

describe('files in a result', () => {
  const PNG = btoa('\x89PNG and its pixels');
  const PDF = btoa('%PDF-1.7 and its pages');
  const image = (data, mimeType = 'image/png') => ({ type: 'image', mimeType, data });
  const file = (mimeType, blob) => ({ type: 'resource', resource: { uri: 'file:///a', mimeType, blob } });
  const text = (value) => ({ type: 'text', text: value });
  const CALL = [['draw', {}]];
  const lastSent = () => JSON.stringify(mock.requests.at(-1).body);

  function turnWith(model, content, replies = [CALL, 'Done.'], messages = []) {
    mock.script(...replies);
    const makeCall = async () => ({ ok: true, forModel: 'A label.', content });
    return takeTurn({ model, messages, prompt: 'Go.', tools: [js('', {}, { name: 'draw' })], makeCall });
  }

  test('a WAV file is sent under the name that Python gives its type', async () => {
    await turnWith(mock.as('openai-compatible'), [file('audio/x-wav', btoa('RIFF and its samples'))]);
    expect(lastSent()).toContain('"format":"wav"');
  });

  const [PNG_URL, PDF_URL] = [`data:image/png;base64,${PNG}`, `data:application/pdf;base64,${PDF}`];
  const FORMS = {
    openai: ({ input }) =>
      expect(input.at(-1).output).toMatchObject([
        { type: 'input_text', text: 'Before' },
        { type: 'input_image', image_url: PNG_URL },
        { type: 'input_text', text: 'After' },
        { type: 'input_file', file_data: PDF_URL, filename: 'result.pdf' },
      ]),
    anthropic: ({ messages }) =>
      expect(messages.at(-1).content[0].content).toMatchObject([
        { type: 'text', text: 'Before' },
        { type: 'image', source: { media_type: 'image/png', data: PNG } },
        { type: 'text', text: 'After' },
        { type: 'document', source: { media_type: 'application/pdf', data: PDF } },
      ]),
    gemini({ contents }) {
      const { parts } = contents.at(-1);
      expect(parts.flatMap((part) => part.functionResponse?.response.content ?? [])).toEqual([
        'Before\nAfter',
      ]);
      expect(parts.flatMap((part) => part.inlineData?.data ?? [])).toEqual([PNG, PDF]);
    },
    'openai-compatible'({ messages }) {
      const [result, following] = messages.slice(-2);
      expect(result).toMatchObject({
        role: 'tool',
        content: expect.stringMatching(/^Before\n.*next message.*\nAfter/),
      });
      expect(following).toMatchObject({
        role: 'user',
        content: [
          { type: 'text' },
          { image_url: { url: PNG_URL } },
          { type: 'text' },
          { file: { file_data: PDF_URL } },
        ],
      });
    },
  };

  describe.each(PROVIDERS)('%s', (provider) => {
    const model = mock.as(provider);

    test('go in its own form, as the type that their bytes have', async () => {
      await turnWith(model, [
        text('Before'),
        image(PNG, 'image/jpeg'),
        text(''),
        text('After'),
        file('application/pdf', PDF),
      ]);
      FORMS[provider](mock.requests[1].body);
    });

    test('of a type that it cannot read are named in words', async () => {
      const zip = btoa('PK and its entries');
      await turnWith(model, [file('application/zip', zip)]);
      expect(lastSent()).toMatch(/application\/zip\) that could not be sent/);
      expect(lastSent()).not.toContain(zip);
    });

    test('that the model refuses are named in words, and hold up no later message', async () => {
      const refused = { status: 400, error: { message: 'Could not process image' } };
      const first = await turnWith(model, [image(PNG)], [CALL, refused, 'Done.']);
      expect([first.text, lastSent()]).toEqual(['Done.', expect.stringContaining('could not be sent')]);

      const other = btoa('\x89PNG, another picture');
      await turnWith(model, [image(other)], undefined, first.messages);
      expect(mock.requests).toHaveLength(2);
      expect([lastSent().includes(PNG), lastSent().includes(other)]).toEqual([false, true]);

      await turnWith({ ...model, name: 'another' }, [], ['Done.'], first.messages);
      expect(lastSent()).toContain(PNG);
    });
  });

  test('a refusal with another cause is reported', async () => {
    const turn = await turnWith(
      mock.as(),
      [image(PNG)],
      [CALL, { status: 400, error: { message: 'Never' } }],
    );
    expect([turn.error.message, mock.requests.length]).toEqual([expect.stringContaining('Never'), 3]);
  });

  test('text beside a file, and a file of text, can be redacted', async () => {
    const { messages } = await turnWith(mock.as(), [
      text('a hunter2'),
      file('text/csv', btoa('b,hunter2')),
      image(PNG),
    ]);
    const redacted = withTextsChanged(messages[2], (value) => value.replace('hunter2', '[secret]'));
    expect(redacted.content[0].output.value).toMatchObject([
      text('a [secret]'),
      text('b,[secret]'),
      { data: PNG },
    ]);
  });
});
