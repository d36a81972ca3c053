import { describe, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from '../../src/formats/data/parse-yaml.ts';
import { zipOf } from '../support/origins.ts';
import { objectOf } from '../support/tools.ts';
import { onlyTool, read } from './imported.ts';

vi.stubGlobal(
  'Worker',
  class {
    postMessage = (text) => this.onmessage({ data: parseYaml(text) });
    terminate() {}
  },
);

const description = 'As in:\n```js\nreturn tide(port)\n```\nimport this';
const definitions = ['ebb', 'flood'].map((name) => ({
  name,
  description,
  inputSchema: objectOf({ port: 'string' }),
}));
const tools = definitions.map((definition) => ({ formatVersion: 1, ...definition }));
const functions = definitions.map(({ inputSchema, ...rest }) => ({
  type: 'function',
  function: { ...rest, parameters: inputSchema },
}));
const lines = (values, indent = 0, end = '\n') =>
  values.map((value) => JSON.stringify(value, null, indent)).join(end);
const fenced = (language, text) => `Then:\n\n\`\`\`\`${language}\n${text}\n\`\`\`\`\n`;

test.each([
  ['JSON Lines', `${lines(definitions)}\n`, 'tools.jsonl'],
  [
    'JSON Lines of tool files, with a comment, gaps and CRLF',
    `// ours\r\n${lines(tools, 0, '\r\n\r\n')}`,
    '',
  ],
  ['what jq prints', lines(functions, 2), 'tools.json'],
  ['items cut out of a list', lines(definitions, 2, ',\n'), ''],
  [
    'a log of requests',
    lines([{ messages: [] }, ...Array(3).fill({ messages: [], tools: functions })]),
    'a.jsonl',
  ],
  [
    'a log of MCP',
    lines([{}, { tools: definitions }].map((result) => ({ jsonrpc: '2.0', result }))),
    'mcp.log',
  ],
  ['a YAML list', stringify(definitions), 'tools.yaml'],
  ['pasted YAML', `# ours\n${stringify({ tools: functions })}`, ''],
  ['YAML documents', definitions.map((each) => `${stringify(each)}---\n`).join(''), 'tools.yml'],
  [
    'YAML in brackets',
    stringify(definitions, {
      collectionStyle: 'flow',
      defaultStringType: 'QUOTE_DOUBLE',
      defaultKeyType: 'PLAIN',
    }),
    'tools.yaml',
  ],
  ['tool files in YAML', stringify({ formatVersion: 1, tools: definitions }), ''],
  ['YAML blocks of an answer', definitions.map((each) => fenced('yaml', stringify(each))).join('\n'), ''],
  [
    'a zip of both kinds, with other YAML',
    zipOf({ 'a.jsonl': lines([definitions[0]]), 'b.yaml': stringify(functions[1]), 'chart.yaml': 'a: {{ b' }),
    'all.zip',
  ],
])('%s: the same tools as from JSON', async (_title, content, name) => {
  const result = await read(content, name);
  expect(result.problems).toEqual([]);
  expect(result.tools.toSorted((one, other) => one.name.localeCompare(other.name))).toEqual(tools);
});

describe('JSON Lines', () => {
  test('a broken line and a bad tool are named by their lines', async () => {
    const text = `{"name": "cut\n\n${lines([definitions[0], { name: 'bad', inputSchema: 5 }])}`;
    expect(await read(text, 'tools.jsonl')).toMatchObject({
      tools: [tools[0]],
      problems: [expect.stringMatching(/^Line 4 \(bad\)/), expect.stringMatching(/^Line 1, .*too early/)],
    });
  });

  test.each([`[\n${lines(definitions)}\n]`, `{"tools": [\n${lines(definitions)}\n]}`])(
    'a list that lacks a comma is not taken for them (%#)',
    async (text) => {
      expect(await read(text)).toEqual({ tools: [], problems: [expect.stringMatching(/^Line 3.*comma/)] });
    },
  );

  test('too many are refused', async () => {
    expect((await read('{}\n'.repeat(20_001))).problems).toEqual([
      expect.stringContaining('limit of 20,000'),
    ]);
  });
});

describe('YAML', () => {
  test('a bad tool, a lost dash and lost digits are named by their lines', async () => {
    const { problems } = await read(`- name: bad
  inputSchema: 5
- name: lost
  name: kept
  inputSchema: { properties: { id: { default: 9007199254740993 } } }`);
    expect(problems).toEqual([
      expect.stringMatching(/^Line 2 \(bad\)/),
      expect.stringMatching(/^Line 4, .*"name" appears twice/),
      expect.stringMatching(/^Line 5, .*rounded/),
    ]);
  });

  test('an OpenAPI document may start with a marker, and have a fence in a description', async () => {
    const document = { info: { description }, openapi: '3.1.0', paths: { '/tides': { get: {} } } };
    expect((await onlyTool(`---\n${stringify(document)}`)).tool.name).toBe('get_tides');
  });

  test('Python with annotations is not taken for it', async () => {
    const { tool } = await onlyTool('rate: int = 2\nparameters: list = []\ndef fee(n):\n    return n * rate');
    expect(tool.name).toBe('fee');
  });

  test('it gives JSON, or the cause why not', () => {
    expect(parseYaml('a: &a {x: 2024-01-01, y: no}\nb: {<<: *a, 200: ok}').value.value.b).toEqual({
      x: '2024-01-01',
      y: 'no',
      200: 'ok',
    });
    expect(parseYaml('a: 1\nb: "x\n').error).toMatch(/^Line \d, column \d/);
    expect(parseYaml('a: &a [*a]').error).toContain('its own anchor');
    const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
    expect(parseYaml(['a0: &a0 [1]', ...levels].join('\n')).error).toContain('too many values');
  });
});
