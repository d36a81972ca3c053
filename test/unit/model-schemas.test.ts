import { afterAll, describe, expect, test } from 'vitest';
import { takeTurn } from '../../src/agent/turn.ts';
import { anthropic } from '../../src/formats/providers/anthropic.ts';
import { gemini } from '../../src/formats/providers/gemini.ts';
import { openAi } from '../../src/formats/providers/openai.ts';
import { openAiResponses } from '../../src/formats/providers/openai-responses.ts';
import { PROVIDERS, serveModel } from '../support/model.ts';
import { js, objectOf } from '../support/tools.ts';

const mock = await serveModel();
afterAll(() => mock.close());

const EXPORTS = { openai: openAiResponses, anthropic, gemini, 'openai-compatible': openAi };
const toolWith = (inputSchema, index = 0) => js('', {}, { name: `t${index}`, inputSchema });

function schemasIn(tools) {
  return (tools[0].functionDeclarations ?? tools).map(
    (tool) => tool.function?.parameters ?? tool.parameters ?? tool.input_schema ?? tool.parametersJsonSchema,
  );
}

async function turnWith(provider, tools, ...replies) {
  mock.script(...replies, 'Done.');
  const makeCall = async () => ({ ok: true, forModel: 'four' });
  const turn = await takeTurn({ model: mock.as(provider), prompt: 'Go.', tools, makeCall });
  return { ...turn, schemas: schemasIn(mock.requests[0].body.tools) };
}

describe.each(PROVIDERS)('%s', (provider) => {
  test('is sent the schemas that Export writes for it', async () => {
    const tools = [
      { type: 'object' },
      objectOf({ rows: 'array' }),
      { type: 'object', anyOf: [objectOf({ id: 'integer' }), objectOf({ email: 'string' })] },
      objectOf({ point: { type: 'array', items: [{ type: 'number' }, { type: 'number' }] } }),
    ].map(toolWith);
    const { file } = await EXPORTS[provider].write(tools);
    const { schemas } = await turnWith(provider, tools);
    expect(schemas).toEqual(schemasIn(JSON.parse(await file.text())));
    expect(schemas[1].properties.rows.items).toEqual({});
  });

  test('is not sent a broken keyword, for which it would refuse every tool', async () => {
    const properties = {
      a: { type: 'str', description: 'A.' },
      b: { $ref: '#/$defs/gone' },
      c: { required: true },
    };
    const { schemas } = await turnWith(provider, [toolWith({ type: 'object', properties })]);
    expect(schemas[0].properties).toEqual({ a: { description: 'A.' }, b: {}, c: {} });
  });
});

test.each(['anthropic', 'gemini'])(
  '%s: an input whose name it refuses goes under another, and comes back',
  async (provider) => {
    const tool = toolWith(objectOf({ $top: 'integer', _top: 'integer', 'page[size]?': 'object' }));
    const { schemas } = await turnWith(provider, [tool]);
    const [top, same, size] = Object.keys(schemas[0].properties);
    expect([top, same, size].join('')).toMatch(/^\w+$/);
    expect(schemas[0].required).toEqual([top, '_top']);

    const written = { [top]: 1, [same]: 2, [size]: { [top]: 3 } };
    const { calls } = await turnWith(provider, [tool], [['t0', written]]);
    expect(JSON.parse(calls[0].argumentsText)).toEqual({ $top: 1, _top: 2, 'page[size]': { [top]: 3 } });
    expect(JSON.stringify(mock.requests[1].body)).toContain(JSON.stringify(written));
  },
);

test.each(['anthropic', 'gemini'])(
  '%s: an input in a branch of the root is renamed too',
  async (provider) => {
    const anyOf = [objectOf({ 'page[size]': 'integer' }), objectOf({ id: 'integer' })];
    const tools = [toolWith({ type: 'object', anyOf })];
    const { schemas, calls } = await turnWith(provider, tools, [['t0', { page_size_: 1 }]]);
    expect(Object.keys(schemas[0].properties)).toEqual(['page_size_', 'id']);
    expect(schemas[0].anyOf).toBeUndefined();
    expect(JSON.parse(calls[0].argumentsText)).toEqual({ 'page[size]': 1 });
  },
);

test('a schema that refers to its root keeps its own names further down', async () => {
  const { schemas } = await turnWith('anthropic', [toolWith(objectOf({ '$not?': { $ref: '#' } }))]);
  const [{ properties, $defs }] = schemas;
  expect(properties._not.$ref).toBe('#/$defs/root');
  expect($defs.root.properties).toEqual({ $not: { $ref: '#/$defs/root' } });
});
