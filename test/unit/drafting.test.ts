import { afterAll, describe, expect, test } from 'vitest';
import { draftDescription, withDescriptionInCode } from '../../src/agent/drafting/description.ts';
import { draftTool } from '../../src/agent/drafting/tool.ts';
import { toolInstructions } from '../../src/agent/drafting/tool-instructions.ts';
import { casesFromModel } from '../../src/agent/evaluation/cases-from-model.ts';
import { caseOf } from '../../src/agent/evaluation/suite.ts';
import { route, validate, weather } from '../support/evaluation.ts';
import { serveModel } from '../support/model.ts';

const server = await serveModel();
afterAll(() => server.close());

const asking = { model: server.as() };
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const correction = (attempt) => server.requests[attempt - 1].body.messages.at(-1).content;

describe('a new tool', () => {
  const definition = {
    ...{ name: 'one', description: 'Gives 1.', inputSchema: { type: 'object' } },
    tests: [{ name: 'Gives 1', expect: { output: 1 } }],
  };
  const reply = (more, code = 'const main = () => 1;') =>
    `Here it is:\n${fenced('json', JSON.stringify({ ...definition, ...more }))}\n${fenced('js', code)}\nEnjoy!`;
  const failing = reply({}, 'const main = () => 2;');

  /** The sandbox's part is in the browser tests. */
  const draft = (language = 'javascript') =>
    draftTool(
      {
        sentence: 'Give 1.',
        language,
        findProblems: async () => [],
        findMarks: async () => [],
        async runTests({ source }) {
          const differences = source.includes('=> 2') ? [{ field: 'output', expected: 1, actual: 2 }] : [];
          return [{ name: 'Gives 1', passed: differences.length === 0, differences }];
        },
      },
      asking,
    );

  test.each(['javascript', 'typescript', 'python'])(
    'the example for %s is itself a sound answer',
    async (language) => {
      server.script(toolInstructions(language));
      expect(await draft(language)).toMatchObject({
        faults: [],
        value: { tool: { name: 'divide_numbers', language } },
      });
    },
  );

  test('fields that a model may not set are dropped', async () => {
    server.script(
      `<think>{ hm }</think>${reply({ namespaces: ['Production'], packages: ['x'], language: 'python' })}`,
    );
    expect((await draft()).value.tool).toEqual({
      ...{ formatVersion: 1, ...definition },
      ...{ language: 'javascript', source: 'const main = () => 1;\n' },
    });
  });

  test.each([
    ['I cannot.', /no JSON object/],
    [fenced('json', '{"name": "a" "b"}'), /Line 1, column 14/],
    [JSON.stringify(definition), /code is missing/],
    [reply({ name: 'two words' }), /cannot contain a space/],
    [reply({ tests: [{ name: 'Nothing' }] }), /No test expects a result/],
    [reply({ inputSchema: weather.inputSchema }), /city has no description/],
    [failing, /"output" expects 1, but the run gave 2/],
  ])('a fault goes back to the model: %#', async (first, message) => {
    server.script(first, reply());
    expect(await draft()).toMatchObject({ faults: [], attempts: 2 });
    expect(correction(2)).toMatch(message);
  });

  test.each([
    ['gets worse', 'Sorry.', 1],
    ['fails', { status: 401, error: { message: 'No.' } }, 2],
  ])('a usable draft is kept, with its faults, when the model then %s', async (_, later, faultCount) => {
    server.script(failing, later);
    const { value, faults } = await draft();
    expect(value.results).toMatchObject([{ passed: false }]);
    expect(faults).toHaveLength(faultCount);
  });

  test('three useless replies end it', async () => {
    server.script('Sorry.');
    await expect(draft()).rejects.toThrow(/nothing usable in 3 attempts.*no JSON/);
    expect(server.requests).toHaveLength(3);
  });
});

describe('a description', () => {
  test('is asked for with the code, rivals and wish, and must be new', async () => {
    server.script('Weather.', '"Gives the forecast."');
    const tool = { ...weather, description: 'Weather.', source: 'lookUp()' };
    const others = [{ name: 'get_climate', description: 'Averages.' }];
    const { value } = await draftDescription(
      { tool, others, advice: ['Too short.'], wish: 'Be plain.' },
      asking,
    );
    expect(value).toBe('Gives the forecast.');
    expect(correction(1)).toMatch(/lookUp\(\)[^]*get_climate: Averages[^]*Too short[^]*Be plain/);
  });

  test.each([
    [`tool({ description: 'It\\'s old', a: 1 })`, 'tool({ description: "New \\"$&\\"", a: 1 })'],
    ["tool({ description:\n `It's old` })", 'tool({ description:\n "New \\"$&\\"" })'],
    [`tool({ description: "It's" + " old" })`, undefined],
    [`[{ description: "It's old" }, { description: "It's old" }]`, undefined],
  ])('replaces one plain literal in code: %s', (source, expected) => {
    expect(withDescriptionInCode(source, "It's old", 'New "$&"')).toBe(expected);
  });
});

test("a model's cases are checked against the tools, and marked", async () => {
  const good = { prompt: 'Three days?', tool: 'get_weather', arguments: { days: 3 } };
  const cases = [
    good,
    { prompt: 'Known', tool: null },
    { prompt: 'B', tool: 'forecast' },
    { prompt: 'C', tool: 'get_weather', arguments: { unit: 'K' } },
    { prompt: 'D', tool: 'get_weather', arguments: { town: 'Oslo' } },
  ];
  server.script(JSON.stringify({ cases }), JSON.stringify({ cases: cases.slice(0, 2) }));
  const request = { tools: [weather, route], known: [caseOf('Known', null)], count: 5, wish: '', validate };
  const { value, faults } = await casesFromModel(request, asking);
  expect(correction(2)).toMatch(/Case 3.*forecast[^]*Case 4[^]*unit[^]*Case 5.*town/);
  expect(faults).toEqual([]);
  expect(value).toEqual([{ ...caseOf(good.prompt, good.tool, good.arguments), modelWritten: true }]);
});
