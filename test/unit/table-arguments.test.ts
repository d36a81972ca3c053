import { expect, test } from 'vitest';
import { resultColumns, sortResults } from '../../src/text/table/results.ts';
import { resultsAsCsv } from '../../src/text/table/write.ts';
import { formatted, listOf, typed } from '../support/table.ts';
import { objectOf } from '../support/tools.ts';

const cell = (text, schema) => typed(`a\tb\n${text}\tx`, { a: schema }).values[0];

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
  ['2-Jan-2024', formatted('date'), '2024-01-02'],
  ['12/31/2024 2:05 PM UTC', formatted('date-time'), '2024-12-31T14:05:00Z'],
  ['2024-12-31T01:02:03.5+05:30', formatted('date-time'), '2024-12-31T01:02:03.5+05:30'],
  ['9:30Z', formatted('time'), '09:30:00Z'],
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

test('the schema of a list’s items is read once, however many rows there are', () => {
  function readsFor(rowCount) {
    let reads = 0;
    const items = {
      get type() {
        reads++;
        return 'integer';
      },
    };
    const rows = Array.from({ length: rowCount }, (_, at) => `${at};${at + 1}\tx`);
    const { values } = typed(['a\tb', ...rows].join('\n'), { a: { type: 'array', items } });
    expect(values.at(-1)).toEqual({ a: [rowCount - 1, rowCount] });
    return reads;
  }
  expect(readsFor(500)).toBe(readsFor(5));
});

test('a repeated cell is still read as the rest of its column shows', () => {
  const { values } = typed('a\tb\n1,234\tx\n1,234\tx\n1,5\tx\n2,5\tx\n7\tx\n7\tx', { a: 'number' });
  expect(values.map(({ a }) => a)).toEqual([1.234, 1.234, 1.5, 2.5, 7, 7]);
});
