import { expect, test } from 'vitest';
import { readTools, writeTools } from '../../src/formats/reading/files.ts';
import { objectOf } from '../support/tools.ts';

const read = (content) =>
  readTools(new Blob([typeof content === 'string' ? content : JSON.stringify(content, null, 2)]), {});

const schema = objectOf({ city: 'string', 'days?': 'integer' });
const named = { name: 'weather', description: 'The forecast.' };
const tool = { formatVersion: 1, ...named, inputSchema: schema };
const mcp = { ...named, inputSchema: schema };
const openAi = { ...named, parameters: schema };
const reply = { jsonrpc: '2.0', id: 1, result: { tools: [mcp] } };

test.each(['mcp', 'openai', 'openai-responses', 'anthropic', 'gemini', 'bedrock'])(
  'what is written for %s reads back',
  async (format) => {
    const tools = [tool, { ...tool, name: 'other' }];
    expect(await readTools(await writeTools(tools, format), {})).toEqual({ tools, problems: [], notes: [] });
  },
);

test.each([
  ['one MCP tool', mcp],
  ['a list of them', [mcp]],
  ['a tools/list reply', reply],
  ['that reply as an event stream', `event: message\r\ndata: ${JSON.stringify(reply)}\r\n\r\n`],
  ['a whole Chat request', { model: 'm', messages: [], tools: [{ type: 'function', function: openAi }] }],
  ['the older "functions"', { functions: [openAi] }],
  ['a bare function', openAi],
  ['a strict Anthropic tool', { ...named, input_schema: schema, strict: true }],
  [
    'a Converse request',
    { toolConfig: { tools: [{ toolSpec: { ...named, inputSchema: { json: schema } } }] } },
  ],
  ['a schema inside a string', { ...named, input_schema: JSON.stringify(schema) }],
  ['a fenced, commented file', `\`\`\`json\n// ours\n[${JSON.stringify(openAi)},]\n\`\`\`\n`],
  [
    "Gemini's OpenAPI style, from Python",
    {
      function_declarations: [
        {
          ...named,
          response: null,
          parameters: { ...objectOf({ city: 'STRING', 'days?': 'INTEGER' }), type: 'OBJECT', any_of: null },
        },
      ],
    },
  ],
])('%s gives the same tool', async (_title, content) => {
  expect(await read(content)).toMatchObject({ tools: [tool], problems: [] });
});

test('inputs that only name their types are spelled out, and example values are not guessed at', async () => {
  const withInputs = (inputSchema) => read({ ...named, inputSchema });
  const { tools } = await withInputs({ city: 'string', days: 'integer?', tags: ['string'], unit: 'C|F?' });
  expect(tools[0].inputSchema).toEqual(
    objectOf({
      city: 'string',
      'days?': 'integer',
      tags: { type: 'array', items: { type: 'string' } },
      'unit?': { type: 'string', enum: ['C', 'F'] },
    }),
  );
  for (const examples of [{ city: 'string', days: 3 }, { city: null }, { route: 'Oslo|Bergen' }])
    expect((await withInputs(examples)).problems).toEqual([expect.stringContaining('example values')]);
});

test('a name is made valid as for a tool with code', async () => {
  const { tools } = await read(['Météo du jour', '天気'].map((name) => ({ ...mcp, name })));
  expect(tools.map(({ name }) => name)).toEqual(['Meteo_du_jour', 'imported_tool']);
});

test("MCP's own fields survive the way in and out", async () => {
  const full = {
    ...mcp,
    title: 'Weather',
    outputSchema: schema,
    annotations: { readOnlyHint: true },
    _meta: { a: 1 },
  };
  const file = await writeTools((await read(full)).tools, 'mcp');
  expect(JSON.parse(await file.text())).toEqual({ tools: [full] });
});

test('one that cannot be read is named with its line, and does not stop the others', async () => {
  const { tools, problems } = await read([
    { type: 'web_search' },
    { name: 'prose', input_schema: { city: 'The name of a city' } },
    { ...mcp, name: 'get weather' },
  ]);
  expect(tools.map(({ name }) => name)).toEqual(['get_weather']);
  expect(problems).toEqual([
    expect.stringMatching(/^Line 2 .*"web_search" is not a function/),
    expect.stringMatching(/^Line 7 \(prose\).*in place of a JSON Schema/),
  ]);
});

test.each([
  [{ jsonrpc: '2.0', id: 1, error: { code: -32601, message: 'No such method' } }, /No such method/],
  [{ jsonrpc: '2.0', id: 1, result: { tools: [] } }, /empty/],
  [{ tools: [mcp], nextCursor: 'abc' }, /one page/],
])('a reply that lacks tools says so (%#)', async (content, cause) => {
  expect((await read(content)).problems).toEqual([expect.stringMatching(cause)]);
});
