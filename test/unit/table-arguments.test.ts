import { expect, test } from 'vitest';
import { typeRows } from '../../src/tool/table/arguments.ts';
import { findSource, targetsFor } from '../../src/tool/table/mapping.ts';
import { readTable } from '../../src/tool/table/read.ts';
import { resultColumns, sortResults } from '../../src/tool/table/results.ts';
import { resultsAsCsv } from '../../src/tool/table/write.ts';
import { js, objectOf } from '../support/tools.ts';

function typed(text, inputs, ways = {}) {
  const tool = js('', inputs);
  const table = readTable(text, { expected: Object.keys(tool.inputSchema.properties) }).value;
  const targets = targetsFor(tool, table.columns);
  const bindings = targets.map((target) => ({ target, source: findSource(target, targets, table.columns) }));
  const { rows, doubts } = typeRows(table, bindings, tool.inputSchema, ways);
  return { bindings, doubts, values: rows.map((row) => row.arguments.value ?? row.arguments.error) };
}

const cell = (text, schema) => typed(`a\tb\n${text}\tx`, { a: schema }).values[0];
const formatted = (format) => ({ type: 'string', format });
const listOf = (type) => ({ type: 'array', items: { type } });

test.each([
  ['00123', 'string', '00123'],
  ['00123', 'integer', 123],
  ['1.234,5', 'number', 1234.5],
  ['1 234,50 €', 'number', 1234.5],
  ['($1,234.50)', 'number', -1234.5],
  ['12,34,567', 'integer', 1234567],
  ['−0,125', 'number', -0.125],
  ['1.5E+3', 'integer', 1500],
  ['１２３４．５', 'number', 1234.5],
  ['WAHR', 'boolean', true],
  ['no', 'boolean', false],
  ['Next Day', { enum: ['next_day', 'ground'] }, 'next_day'],
  ['a-', { enum: ['A+', 'A-'] }, 'A-'],
  ['2,0', { enum: [1, 2] }, 2],
  ['007, 8', listOf('string'), ['007', '8']],
  ['1,5; 2', listOf('number'), [1.5, 2]],
  ['[1, 2]', listOf('number'), [1, 2]],
  ['{"b": 1}', 'object', { b: 1 }],
  ['', { type: ['number', 'null'] }, null],
  ['012', { type: ['string', 'number'] }, '012'],
  ['12', { type: ['string', 'number'] }, 12],
  ['12345678901234567890', {}, '12345678901234567890'],
  ['01.02.2024', formatted('date'), '2024-02-01'],
  ['2-Jan-24', formatted('date'), '2024-01-02'],
  ['12/31/2024 2:05 PM', formatted('date-time'), '2024-12-31T14:05:00Z'],
  ['2024-12-31T01:02:03.5+05:30', formatted('date-time'), '2024-12-31T01:02:03.5+05:30'],
  ['9:30', formatted('time'), '09:30:00Z'],
])('%j as %j is %j', (text, schema, value) => {
  expect(cell(text, schema)).toEqual({ a: value });
});

test.each([
  ['1,2,3', 'number', /not a number/],
  ['0x10', 'number', /not a number/],
  ['2.5', 'integer', /whole/],
  ['12345678901234567890', 'integer', /too many digits/],
  ['1.23457E+15', 'integer', /lost digits/],
  ['30/02/2024', formatted('date'), /not a date/],
  ['maybe', 'boolean', /true, false/],
  ['', 'string', /empty/],
])('%j as %j is refused', (text, schema, message) => {
  expect(cell(text, schema)).toMatch(message);
});

test.each([
  ['number', '1,234', '2,5', 1.234, { decimal: 'point' }, 1234],
  ['number', '1.234', '1.000.000', 1234, { decimal: 'point' }, 1.234],
  [formatted('date'), '01/02/2024', '31/01/2024', '2024-02-01', { dateOrder: 'monthFirst' }, '2024-01-02'],
])('a doubt is settled by another cell or by the person (%#)', (a, text, clue, shown, ways, said) => {
  expect(typed(`a;b\n${text};x`, { a }).doubts).toMatchObject([{ text, place: 'Row 2, a' }]);
  expect(typed(`a;b\n${text};x\n${clue};x`, { a }).values[0]).toEqual({ a: shown });
  expect(typed(`a;b\n${text};x`, { a }, ways).values[0]).toEqual({ a: said });
});

test('a percentage is asked about, and a point between commas is not', () => {
  expect(typed('a\n1.1%', { a: 'number' }).doubts).toHaveLength(1);
  expect(typed('a\n1.1%', { a: 'number' }, { percent: 'fraction' }).values).toEqual([{ a: 0.011 }]);
  expect(typed('a,b\n3.142,x', { a: 'number' }).values).toEqual([{ a: 3.142 }]);
  expect(typed('a\n3.142', { a: 'number' }).values).toEqual([{ a: 3.142 }]);
});

test('columns are found in any spelling, down into objects', () => {
  const inputs = {
    unitPrice: 'number',
    to: objectOf({ zip: 'string' }),
    ['__proto__']: 'string',
    'n?': 'number',
  };
  const { values } = typed('Unit Price (EUR),to.zip,__proto__,N\n2,01067,x,', inputs);
  expect(JSON.stringify(values)).toBe('[{"unitPrice":2,"to":{"zip":"01067"},"__proto__":"x"}]');
  expect(typed('a,a\n1,2', { a: 'number' }).bindings[0].source.kind).toBe('undecided');
});

test('a long JSON number keeps its digits for a string', () => {
  expect(typed('[{"a":12345678901234567890}]', { a: 'string' }).values).toEqual([
    { a: '12345678901234567890' },
  ]);
});

const resultOf = (given, output) => ({
  row: { number: 2, line: 2, cells: [given] },
  arguments: { ok: true, value: {} },
  run: { ok: true, output },
});

test('no downloaded cell is a formula, and negative numbers stay numbers', () => {
  const results = [resultOf('-5', -1.5), resultOf('-1+1', '=A1\nx'), resultOf('@x', ' +cmd')];
  const columns = resultColumns(['=h'], results);
  expect(resultsAsCsv(results, columns, ',').split('\r\n')).toEqual([
    `\uFEFFrow,status,"'=h",output,error`,
    '2,ok,-5,-1.5,',
    `2,ok,"'-1+1","'=A1\nx",`,
    `2,ok,"'@x","' +cmd",`,
    '',
  ]);
  expect(resultsAsCsv(results, columns, ';')).toContain('2;ok;-5;-1,5;');
});

test('cells sort as numbers, with empty ones last', () => {
  const results = ['1,5', undefined, '-2', '1,25', '10'].map((given) => resultOf(given, 0));
  const sorted = sortResults(results, resultColumns(['a'], results)[2], true);
  expect(sorted.map(({ row }) => row.cells[0])).toEqual(['10', '1,5', '1,25', '-2', undefined]);
});
