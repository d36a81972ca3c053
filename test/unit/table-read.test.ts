import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { readTable } from '../../src/text/table/read.ts';
import { cellText } from '../../src/text/table/types.ts';

const read = (text, options = {}) => readTable(text, { expected: ['id', 'name'], ...options }).value;
const grid = ({ columns, rows }) => [columns, ...rows.map(({ cells }) => cells.map(cellText))];
const CLEAN = [
  ['id', 'name'],
  ['007', 'Oak, red'],
  ['8', 'Elm'],
];

test.each([
  ['commas', 'id,name\n007,"Oak, red"\n8,Elm', [2, 3]],
  ['semicolons, a BOM and CRLF', '\uFEFFid;name\r\n007;Oak, red\r\n8;Elm\r\n', [2, 3]],
  ['a sep line', 'sep=;\nid;name\n007;Oak, red\n8;Elm', [2, 3]],
  ['tabs and CR', 'id\tname\r007\tOak, red\r8\tElm', [2, 3]],
  ['a title and empty rows', 'Trees;\n;\nid;name\n007;Oak, red\n\n8;Elm\n;', [4, 6]],
  ['empty columns', ',id,,name,\n,007,,"Oak, red",\n,8,,Elm,', [2, 3]],
  ['spaces after commas', 'id, name\n007, "Oak, red"\n8, Elm', [2, 3]],
  ['protected zeros and a repeated header', 'id,name\n="007","Oak, red"\nid,name\n8,Elm', [2, 4]],
  ['Markdown', '| id | name |\n|---|---|\n| 007 | Oak, red |\n| 8 | Elm |', [3, 4]],
  ['JSON', '[{"id":"007","name":"Oak, red"},\n{"id":8,"name":"Elm"},]', [1, 2]],
  ['wrapped JSON', '{"items":[{"id":"007","name":"Oak, red"},{"name":"Elm","id":8}]}', [1, 2]],
  ['JSON Lines', '{"id":"007","name":"Oak, red"}\n\n{"id":8,"name":"Elm"}\n', [1, 3]],
])('a table with %s reads as the clean one', (_, text, numbers) => {
  for (const expected of [['id', 'name'], []]) {
    expect(grid(read(text, { expected }))).toEqual(CLEAN);
    expect(read(text, { expected }).rows.map(({ number }) => number)).toEqual(numbers);
  }
});

test('one column of decimal commas is not cut in two', () => {
  expect(grid(read('id\n1,5\n2,5'))).toEqual([['id'], ['1,5'], ['2,5']]);
});

test('a bad row fails alone, with its row and line', () => {
  const { rows, notes } = read('id,name\n1,"two\nlines"\n2,"open\n3,a,b\n4\n5,"fine"');
  expect(rows.map(({ number, line, problem }) => [number, line, problem])).toEqual([
    [2, 2, undefined],
    [3, 4, expect.stringContaining('not closed')],
    [4, 5, expect.stringContaining('3 cells')],
    [5, 6, undefined],
    [6, 7, undefined],
  ]);
  expect(notes).toEqual([expect.stringContaining('Row 5: fewer cells')]);
  expect(read('{"id":1\n{"id":2}').rows.map(({ problem }) => problem)).toEqual([
    expect.stringContaining('Line 1'),
    undefined,
  ]);
});

test('repeated and missing headers get names, and data is not taken for a header', () => {
  expect(read('id,id,\n1,2,3').columns).toEqual(['id', 'id (2)', 'Column 3']);
  expect(read('1,Oak\n2,Elm').rows).toHaveLength(2);
  expect(read('Oak\nElm', { headerRow: 0 }).rows).toHaveLength(2);
});

test.each([
  ['[\n{"id":1}\n{"id":2}\n]', /Line 3.*comma/],
  [`id\n${'1\n'.repeat(100_001)}`, /100,000/],
  [`id,name\n${'"a"b,c\n'.repeat(500)}`, /broken quotes/],
  [Array.from({ length: 501 }, (_, n) => `{"k${n}":1}`).join('\n'), /501 columns/],
])('a table that cannot be read is refused (%#)', (text, message) => {
  expect(readTable(text, { expected: ['id'] }).error).toMatch(message);
});

test('any cells survive being written as CSV and read', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1,;|\t "\n') }).map((text) => `x${text}`);
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  fc.assert(
    fc.property(rows, fc.constantFrom(',', ';', '\t'), (body, delimiter) => {
      const table = [['id', 'name'], ...body];
      expect(grid(read(Papa.unparse(table, { delimiter }), { trimsSpaces: false }))).toEqual(table);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a comment in JSON Lines is no row, and keeps its line', () => {
  const { rows } = readTable('// exported today\n{"n": 1}\n{"n": 2}').value;
  expect(rows.map(({ number, problem }) => problem ?? number)).toEqual([2, 3]);
});
