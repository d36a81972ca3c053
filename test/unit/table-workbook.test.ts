import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { findSheet } from '../../src/text/table/layout.ts';
import { readWorkbook } from '../../src/text/table/workbook.ts';
import { formatted, typed } from '../support/table.ts';
import { workbookOf } from '../support/workbook.ts';

const WAYS = { 'timeZone a': 'UTC', 'percent a': 'fraction', 'decimal a': 'comma' };

async function sheetOf(rows, options) {
  return (await readWorkbook(workbookOf({ Data: rows }, options))).value[0];
}

async function cell(given, a, options) {
  return typed(
    await sheetOf(
      [
        ['a', 'b'],
        [given, 'x'],
      ],
      options,
    ),
    { a },
    WAYS,
  ).values[0];
}

test.each([
  [1.659, 'number', 1.659],
  [{ value: 1.659, format: '#,##0.0 "kg"' }, 'number', 1.659],
  [{ value: 1234567, format: '#,##0' }, 'string', '1234567'],
  [123456789012345, 'string', '123456789012345'],
  ['12345678901234567890', 'string', '12345678901234567890'],
  [6.02e23, 'number', 6.02e23],
  [1e-7, 'number', 1e-7],
  [{ value: 1067, format: '00000' }, 'string', '01067'],
  [{ value: 1067, format: '00000' }, {}, '01067'],
  [{ value: 12345678, format: '000\\-00\\-0000' }, 'integer', 12345678],
  [{ value: 0.07, format: '0%' }, 'number', 0.07],
  [{ value: 2.9999999999999996, formula: '0.3/0.1' }, 'integer', 3],
  [{ value: 0, formula: '1-1' }, 'integer', 0],
  [{ value: 'ab', formula: 'B1', type: 'str' }, 'string', 'ab'],
  [{ value: 1, type: 'b' }, 'boolean', true],
  [{ value: 47848, format: 'm/d/yy' }, formatted('date'), '2030-12-31'],
  [{ value: 45659, format: 'dd/mm/yyyy' }, 'string', '2025-01-02'],
  [{ value: 45659.6, format: 'dd/mm/yyyy' }, formatted('date'), '2025-01-02'],
  [{ value: 45659.604166666664, format: 'm/d/yy h:mm' }, formatted('date-time'), '2025-01-02T14:30:00Z'],
  [{ value: 0.5, format: 'h:mm' }, formatted('time'), '12:00:00Z'],
  [{ value: 1.5, format: '[h]:mm' }, 'string', '36:00:00'],
  [{ value: 1 / 3, format: '[h]:mm' }, 'string', '08:00:00'],
  [{ value: 60.5, format: '[h]:mm' }, 'string', '1452:00:00'],
  [{ value: -0.25, format: '[h]:mm' }, 'string', '-06:00:00'],
  [{ value: 1.25, format: 'h:mm' }, 'string', '30:00:00'],
  [{ value: 45659.5, format: 'h:mm' }, 'string', '2025-01-02 12:00:00'],
  [{ value: 12.5, format: '[$S/.-280A] #,##0.00' }, 'string', '12.5'],
  [{ value: 123456789012.34, format: '[$₪-40D] #,##0.00' }, 'number', 123456789012.34],
  [{ value: 0, format: '0;-0;;@' }, 'string', '0'],
  [{ shared: '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>' }, 'string', '東京'],
  [{ shared: '<r><t>a</t></r><r><rPr><b/></rPr><t>b</t></r>' }, 'string', 'ab'],
])('%j as %j is %j', async (given, schema, value) => {
  expect(await cell(given, schema)).toEqual({ a: value });
});

test.each([
  [{ value: '1.23456789012345E+18' }, 'string', /lost digits/],
  [4111111111111110, 'integer', /lost digits/],
  [{ value: '#N/A', formula: 'NA()', type: 'e' }, 'string', /"#N\/A" is an error/],
  [{ formula: 'B1' }, 'string', /no saved value/],
  [{ value: 45659, format: 'd mmm' }, 'number', /not a number/],
  [{ value: 1e12, format: 'd mmm' }, 'string', /out of range/],
])('%j as %j fails', async (given, schema, message) => {
  expect(await cell(given, schema)).toMatch(message);
});

test('the zero that a program leaves for a formula is not its value', async () => {
  const settings = '<calcPr fullCalcOnLoad="1"/>';
  expect(await cell({ value: 0, formula: '1+1' }, 'number', { settings })).toMatch(/no saved value/);
});

test('dates may count from 1904', async () => {
  const settings = '<workbookPr date1904="1"/>';
  expect(await cell({ value: 44197, format: 'm/d/yy' }, 'string', { settings })).toEqual({ a: '2025-01-02' });
});

test('a title is skipped, a merged cell fills its rows, and hidden rows are asked about', async () => {
  const rows = [['Prices'], [], ['a', 'b'], ['x', 1], [null, 2], ['y', 4]];
  const afterRows = '<mergeCells><mergeCell ref="A1:B1"/><mergeCell ref="A4:A5"/></mergeCells>';
  expect(
    typed(await sheetOf(rows, { afterRows, hiddenRows: [6] }), { a: 'string', b: 'number' }),
  ).toMatchObject({
    open: ['extraRows Hidden rows'],
    values: [
      { a: 'x', b: 1 },
      { a: 'x', b: 2 },
    ],
  });
});

test('the sheet with the expected columns is taken, and empty ones are not offered', async () => {
  const { value } = await readWorkbook(workbookOf({ Empty: [], About: [['Hello']], Data: [['a'], [1]] }));
  expect(value.map(({ name }) => name)).toEqual(['About', 'Data']);
  expect(findSheet(value, ['a']).name).toBe('Data');
});

test.each([
  ['text', () => Buffer.from('a,b\n1,2'), /not an \.xlsx workbook/],
  ['half a workbook', () => workbookOf({ Data: [['a']] }).slice(0, 500), /damaged/],
  ['an empty workbook', () => workbookOf({ Data: [] }), /empty/],
  ['a huge one', () => zipSync({ 'xl/a.xml': new Uint8Array(65 * 2 ** 20) }, { level: 0 }), /limit of 64 MB/],
])('%s is refused', async (_, bytes, message) => {
  expect((await readWorkbook(bytes())).error).toMatch(message);
});

test('a duration is the number of hours and minutes that was typed', async () => {
  const minutes = Array.from({ length: 600 }, (_, at) => at * 5);
  const rows = minutes.map((count) => [{ value: count / 1440, format: '[h]:mm' }]);
  const { values } = typed(await sheetOf([['a'], ...rows]), { a: 'string' });
  const clocks = values.map(({ a }) => a.split(':').map(Number));
  expect(clocks).toEqual(minutes.map((count) => [Math.floor(count / 60), count % 60, 0]));
});
