import { describe, expect, test } from 'vitest';
import { casesFromTable, findRoles } from '../../src/agent/evaluation/cases-from-table.ts';
import { caseOf, expectedCall, withCases } from '../../src/agent/evaluation/suite.ts';
import { readSuite, writeSuite } from '../../src/agent/evaluation/suite-file.ts';
import { relinked } from '../../src/app/suite-links.ts';
import { casesFromTurns } from '../../src/features/evaluations/cases-from-chat.ts';
import { readTable } from '../../src/text/table/read.ts';
import { route, weather } from '../support/evaluation.ts';

const inOslo = caseOf('Weather in Oslo?', 'get_weather', { city: 'Oslo' });
const suite = {
  ...{ name: 'Wetter / été', system: 'Be brief.', tools: ['plan_route', 'get_weather'] },
  cases: [
    inOslo,
    { ...caseOf('Hi\n"there"', null), modelWritten: true },
    { ...caseOf('Both', 'plan_route'), also: [expectedCall('get_weather', { city: 'Rome' })] },
  ],
};

describe('suite files', () => {
  const read = (value) =>
    readSuite(
      new File([typeof value === 'string' ? value : JSON.stringify(value, null, 2)], 'mine.suite.json'),
    );
  const withCase = (item) => ({ formatVersion: 1, cases: [item] });

  test('a suite survives a round trip', async () => {
    const file = writeSuite(suite);
    expect(file.name).toBe('Wetter-été.suite.json');
    expect(await readSuite(file)).toEqual({ ok: true, value: suite });
  });

  test('a typed file needs only its version and cases', async () => {
    const typed = `\uFEFF{ // mine\r\n"formatVersion": 1, "cases": [{"prompt": "A", "tool": "a", "arguments": null},]}`;
    expect((await read(typed)).value).toEqual({
      name: 'mine',
      system: '',
      tools: ['a'],
      cases: [caseOf('A', 'a')],
    });
  });

  test.each([
    [{ formatVersion: 2, cases: [] }, /version 2, from a newer/],
    [{ cases: [] }, /"formatVersion" must be 1/],
    [weather, /not a suite/],
    [{ formatVersion: 1, cases: [], notes: '' }, /Line 4: the suite has "notes"/],
    [withCase({ prompt: 'A' }), /Line 4: "tool" of case 1 must be a tool's name, or null/],
    [withCase({ prompt: 'A', tool: 'a', args: {} }), /Line 7: case 1 has "args"/],
    [withCase({ prompt: 'A', tool: 'a', arguments: '{}' }), /"arguments" of case 1 must be an object/],
    [withCase({ prompt: 'A', tool: null, arguments: { a: 1 } }), /case 1 has arguments, but no tool/],
    [
      withCase({ prompt: 'A', tool: 'a', also: [{ tool: 1 }] }),
      /"tool" of call 1 of "also" of case 1 must be/,
    ],
    [withCase({ prompt: 'A', tool: null, also: [{ tool: 'a' }] }), /case 1 has "also", but no tool/],
    ['{"formatVersion": 1, "cases": [12345678901234567891]}', /too many digits/],
    ['{"formatVersion": 1, "cases": [', /ends too early/],
    [{ formatVersion: 1, cases: Array(1001).fill({}) }, /1,001 cases.*at most 1,000/],
  ])('a fault is named: %#', async (value, message) => {
    expect((await read(value)).error).toMatch(message);
  });

  test('half-typed arguments are not exported as none', () => {
    expect(() => writeSuite({ ...suite, cases: [{ ...inOslo, argumentsText: '{"city": ' }] })).toThrow(
      /case 1/,
    );
  });
});

test('added cases bring their tools, but no prompt twice', () => {
  const added = [
    caseOf(' Weather in Oslo?', null),
    caseOf('us', 'other'),
    caseOf('US', null),
    caseOf('us', 'third'),
  ];
  expect(withCases(suite, added)).toMatchObject({
    tools: [...suite.tools, 'other'],
    cases: [...suite.cases, added[1], added[2]],
  });
});

test('a suite follows a renamed tool, and finds a replaced one by name', () => {
  const names = { 1: 'forecast', 3: 'plan_route' };
  const library = {
    find: (id) => names[id] && { name: names[id] },
    idNamed: (name) => Object.keys(names).find((id) => names[id] === name),
  };
  const links = Object.entries({ get_weather: '1', plan_route: '2' });
  expect(relinked({ ...suite, links }, library)).toMatchObject({
    tools: ['plan_route', 'forecast'],
    cases: [{ tool: 'forecast' }, { tool: null }, { tool: 'plan_route', also: [{ tool: 'forecast' }] }],
    links: Object.entries({ plan_route: '3', forecast: '1' }),
  });
});

describe('cases from a table', () => {
  function casesIn(lines, ways) {
    const table = readTable(lines.join('\n')).value;
    return casesFromTable(table, findRoles(table.columns), [weather, route], ways);
  }

  test('arguments come as JSON, or typed by the inputs that name the columns', () => {
    const found = casesIn([
      'Question;Expected tool;Arguments;City;Days;Budget;Note',
      'A;Get_Weather;"{""unit"": ""F""}";007;2;;x',
      'B;plan_route;;;;12,5;',
      'C;none;;;;;',
      'D;;;;;;',
    ]);
    expect(found).toEqual({
      cases: [
        caseOf('A', 'get_weather', { unit: 'F', city: '007', days: 2 }),
        caseOf('B', 'plan_route', { budget: 12.5 }),
        caseOf('C', null),
        caseOf('D', null),
      ],
      ...{ problems: [], questions: [], unused: ['Note'] },
    });
  });

  test('JSON Lines are read', () => {
    const rows = [
      { prompt: inOslo.prompt, tool: 'get_weather', arguments: { city: 'Oslo' } },
      { prompt: 'B', tool: null },
    ];
    expect(casesIn(rows.map((row) => JSON.stringify(row))).cases).toEqual([inOslo, caseOf('B', null)]);
  });

  test('each bad row is named', () => {
    const { cases, problems } = casesIn([
      'prompt|tool|arguments|days',
      '|get_weather||',
      'B|forecast||',
      'C|get_weather|{"town": 1}|',
      'D|get_weather||soon',
      'E||{"a": 1}|',
      'F|||3',
      'G|get_weather|{"days": "3"}|',
      'H|get_weather|{"days": null, "unit": "K"}|',
    ]);
    expect(cases).toEqual([]);
    expect(problems).toEqual(
      [
        /^Row 2.*no prompt/,
        /^Row 3.*forecast/,
        /^Row 4.*no input "town"/,
        /^Row 5.*soon/,
        /^Row 6.*no tool/,
        /^Row 7.*no tool/,
        /^Row 8.*"3" as "days".*takes integer/,
        /^Row 9.*"K" as "unit".*takes "C" or "F"/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('a totals row is asked about', () => {
    const lines = ['prompt,tool,budget', 'A,plan_route,5', 'Total,,5'];
    expect(casesIn(lines).questions).toMatchObject([{ convention: 'extraRows', way: undefined }]);
    expect(casesIn(lines, { 'extraRows Totals and notes': 'skip' })).toMatchObject({
      cases: [caseOf('A', 'plan_route', { budget: 5 })],
      problems: [],
    });
  });

  test('an ambiguous number is asked about', () => {
    const lines = ['prompt;tool;budget', 'A;plan_route;1.234'];
    expect(casesIn(lines)).toMatchObject({
      cases: [],
      questions: [{ convention: 'decimal', way: undefined }],
    });
    expect(casesIn(lines, { 'decimal budget': 'comma' }).cases).toEqual([
      caseOf('A', 'plan_route', { budget: 1234 }),
    ]);
  });
});

test('a conversation gives the corrected first call of each prompt', () => {
  const call = (toolId, values, kind) => ({
    ...{ toolId, argumentsText: JSON.stringify(values) },
    run: { arguments: { userId: 'private' }, error: kind && { kind } },
  });
  const turn = (prompt, ...steps) => ({ prompt, steps: steps.map((calls) => ({ calls, usage: {} })) });
  const turns = [
    turn('A', [call('1', { city: 3 }, 'arguments')], [call('1', { city: 'Oslo', days: null })], []),
    turn('B', []),
    turn('C', [call('2', { items: [{ n: 1 }, { n: 2 }] })]),
    turn('Its tool was deleted', [call('9', {})]),
    { prompt: 'It was stopped', steps: [{ calls: [] }] },
    { ...turn('It was cut off', []), ending: 'length' },
  ];
  const tools = new Map(Object.entries({ 1: weather, 2: { name: 'many', batch: true, inputSchema: {} } }));
  expect(casesFromTurns(turns, tools).map(({ item, doubt }) => [item, Boolean(doubt)])).toMatchObject([
    [caseOf('A', 'get_weather', { city: 'Oslo' }), false],
    [caseOf('B', null), true],
    [caseOf('C', 'many', { n: 1 }), true],
  ]);
});
