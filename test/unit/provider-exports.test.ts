import { describe, expect, test } from 'vitest';
import { compatibilityOf } from '../../src/features/export/verdict.ts';
import { WRITABLE_FORMATS } from '../../src/formats/write.ts';
import { expectAnthropicStrict, expectOpenAiStrict } from '../support/sdk-checks.ts';
import { js, objectOf } from '../support/tools.ts';

const PROVIDER_FORMATS = [...WRITABLE_FORMATS].filter(([, { review }]) => review).map(([name]) => name);

async function write(format, ...tools) {
  const { file, notes } = await WRITABLE_FORMATS.get(format).write(tools);
  const text = await file.text();
  return { text, content: JSON.parse(text), notes: notes.map(({ kind, text }) => `${kind}: ${text}`) };
}

const taking = (inputs, more) => js('return 1', inputs, more);
const copies = (count) => Array.from({ length: count }, (_, index) => taking({}, { name: `t${index}` }));

test('each provider gets its own shape', async () => {
  const tool = taking({ city: 'string' }, { description: 'Weather.' });
  const [named, schema] = [{ name: 'subject', description: 'Weather.' }, tool.inputSchema];
  const closed = { ...schema, additionalProperties: false };
  const written = await Promise.all(
    PROVIDER_FORMATS.map(async (name) => [name, (await write(name, tool)).content]),
  );
  expect(Object.fromEntries(written)).toEqual({
    mcp: { tools: [{ ...named, inputSchema: schema }] },
    openai: [{ type: 'function', function: { ...named, parameters: schema } }],
    'openai-strict': [{ type: 'function', function: { ...named, parameters: closed, strict: true } }],
    'openai-responses': [{ type: 'function', ...named, parameters: schema, strict: false }],
    anthropic: [{ ...named, input_schema: schema }],
    'anthropic-strict': [{ ...named, input_schema: closed, strict: true }],
    gemini: [{ functionDeclarations: [{ ...named, parametersJsonSchema: schema }] }],
    bedrock: [{ toolSpec: { ...named, inputSchema: { json: schema } } }],
  });
});

describe.each(PROVIDER_FORMATS)('%s', (format) => {
  test('shows nothing private', async () => {
    const tool = js(
      'return "private"',
      {},
      {
        inputSchema: {
          ...objectOf({ a: 'string', private1: 'string' }),
          allOf: [objectOf({ private2: 'string' })],
        },
        metadataInputs: { private1: 'private_key', private2: 'private_key' },
        variables: [{ name: 'private' }],
        hosts: ['private.test'],
        tests: [{ name: 'private' }],
      },
    );
    expect((await write(format, tool)).text).not.toContain('private');
  });

  test('gives every list its items, and offers a batch as one', async () => {
    const { text } = await write(format, taking({ tags: 'array' }, { batch: true }));
    expect(text.match(/"items": \{/g)).toHaveLength(3);
  });
});

describe('strict mode', () => {
  const tool = taking({ 'days?': { type: 'integer', minimum: 1 }, site: { type: 'string', format: 'uri' } });

  test('for OpenAI requires all, with null for what is left out', async () => {
    const { content, notes } = await write('openai-strict', tool);
    const { parameters } = content[0].function;
    expectOpenAiStrict(parameters);
    expect(parameters.properties).toEqual({
      days: { type: ['integer', 'null'], minimum: 1 },
      site: { type: 'string', description: '(format: "uri")' },
    });
    expect(notes).toContainEqual(expect.stringMatching(/^loss: site: .*format/));
  });

  test('for Anthropic keeps optional inputs, and tells bounds in words', async () => {
    const { content, notes } = await write('anthropic-strict', tool);
    const schema = content[0].input_schema;
    expectAnthropicStrict(schema);
    expect([schema.required, schema.properties.days]).toEqual([
      ['site'],
      { type: 'integer', description: '(minimum: 1)' },
    ]);
    expect(notes).toEqual([expect.stringMatching(/^loss: days: .*minimum/)]);
  });

  test('lets null through only if every part of an allOf does', async () => {
    const allOf = [{ type: 'string', nullable: true }, { type: 'string' }];
    const { content } = await write('openai-strict', taking({ a: { allOf } }));
    expect(content[0].function.parameters.properties.a).toEqual({ type: 'string' });
  });

  const dictionary = { type: 'object', additionalProperties: { type: 'string' } };
  test.each([
    ['openai-strict', { labels: dictionary }, /"labels" is a free-form dictionary/],
    ['anthropic-strict', { labels: dictionary }, /"labels" is a free-form dictionary/],
    ['openai-strict', { value: {} }, /"value" has no type/],
    ['anthropic-strict', { 'next?': { $ref: '#' } }, /"next" refers to itself/],
    ['openai-strict', { n: { enum: Array.from({ length: 1001 }, (_, n) => n) } }, /1,001 enum values/],
  ])('%s is left off, with the cause (%#)', async (format, inputs, cause) => {
    const { content, notes } = await write(format, taking(inputs));
    const { strict, parameters, input_schema: schema = parameters } = content[0].function ?? content[0];
    expect([strict, schema]).toEqual([false, objectOf(inputs)]);
    expect(notes).toEqual([expect.stringMatching(cause)]);
  });
});

test('a choice at the root becomes one object, and is told in words', async () => {
  const inputSchema = { oneOf: [objectOf({ id: 'integer' }), objectOf({ email: 'string' })] };
  const { content, notes } = await write('anthropic', taking({}, { inputSchema }));
  expect(content[0].input_schema).toEqual({
    ...objectOf({ 'id?': 'integer', 'email?': 'string' }),
    description: 'Give one of these sets of inputs: id; or email.',
  });
  expect(notes).toEqual([expect.stringMatching(/^loss: .*"oneOf"/)]);
});

test('a name that a provider refuses becomes one that no other tool has', async () => {
  const { content, notes } = await write(
    'anthropic',
    taking({}, { name: 'a.b' }),
    taking({}, { name: 'a_b' }),
  );
  expect(content.map(({ name }) => name)).toEqual(['a_b_2', 'a_b']);
  expect(notes).toEqual([expect.stringMatching(/^loss: .*written as a_b_2/)]);
});

test.each([
  ['gemini', [taking({ 'page-size': 'integer' })], 'Refused', /input name "page-size"/],
  ['openai', [taking({ a: 'str' }), ...copies(1)], 'Refuses 1 tool', /"str" is not a type/],
  ['anthropic', [taking({ a: { minimum: '1' } })], 'Refused', /"minimum" cannot be "1"/],
  ['bedrock', [taking({ a: { $ref: 'other.json' } })], 'Refused', /points to nothing/],
  ['openai', copies(129), 'Refused', /at most 128 tools/],
  ['anthropic-strict', copies(21), 'Refused', /21 strict tools, where the limit is 20/],
  ['openai', [taking({}, { name: 'a.b' })], 'Accepted with losses', /written as a_b/],
  [
    'mcp',
    [taking({}, { outputSchema: { type: 'string' } })],
    'Accepted with losses',
    /output schema is left out/,
  ],
  ['openai', [taking({ tags: 'array' })], 'Accepted', /given "items"/],
])('the verdict for %s has its cause (%#)', (format, tools, verdict, cause) => {
  const notes = WRITABLE_FORMATS.get(format).review(tools);
  expect([compatibilityOf(notes, tools.length).text, notes[0].text]).toEqual([
    verdict,
    expect.stringMatching(cause),
  ]);
});

test('MCP flags an input name that clients refuse', async () => {
  const { notes } = await write('mcp', taking({ $top: 'integer', 'page.size-max': 'integer' }));
  expect(notes).toEqual([expect.stringMatching(/^refusal: MCP clients may refuse the input name "\$top"/)]);
});
