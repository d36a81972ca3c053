import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatted, listOf, typed } from '../support/table.ts';

const [DATE, DATE_TIME, TIME] = ['date', 'date-time', 'time'].map(formatted);

/** Column `a` of a table with semicolons, which suggest no way of writing. */
function column(cells, a, ways) {
  const { open, values } = typed(['a;b', ...cells.map((cell) => `${cell};x`)].join('\n'), { a }, ways);
  return { open, values: values.map((value) => value.a ?? value) };
}

test('dates settle only those that have the same separator', () => {
  const inputs = { a: DATE, b: DATE };
  expect(typed('a;b\n13.04.2025;03/04/2025\n14.04.2025;05/04/2025', inputs).open).toEqual(['dateOrder b']);
  expect(typed('a;b\n13/04/2025;03/04/2025\n14/04/2025;05/04/2025', inputs).open).toEqual([]);
  expect(column(['03/04/2025', '13.04.2025', '14.04.2025'], DATE).open).toEqual(['dateOrder a']);
});

describe('one odd cell', () => {
  test('in another column leads to a question, whose answer is for one column', () => {
    const [text, inputs] = ['price,qty\n1.659,1\n1.789,"2,5"', { price: 'number', qty: 'integer' }];
    expect(typed(text, inputs).open).toEqual(['decimal price']);
    expect(typed(text, inputs, { 'decimal price': 'point', 'decimal qty': 'comma' }).values).toEqual([
      { price: 1.659, qty: 1 },
      'qty: "2,5" is not a whole number.',
    ]);
  });

  test.each([
    [['1/2/2025', '3/4/2025', '13/4/2025'], DATE, 'dateOrder a'],
    [['1/2/2025', '13/4/2025', '13/4/2025'], DATE, 'dateOrder a'],
    [['4/13/2025', '13/4/2025'], DATE, 'dateOrder a'],
    [['1.2.2025', '4.13.2025'], DATE, 'dateOrder a'],
    [['1.659', '2,5'], 'number', 'decimal a'],
    [['1.659', '1,5 | 2,5'], listOf('number'), 'decimal a'],
  ])('in %j leads to a question', (cells, schema, key) => {
    expect(column(cells, schema).open).toEqual([key]);
  });

  test('fails alone where the other cells agree', () => {
    expect(column(['1/2/2025', '4/14/2025', '13/4/2025', '5/20/2025'], DATE)).toEqual({
      open: [],
      values: [
        '2025-01-02',
        '2025-04-14',
        expect.stringMatching(/"13\/4\/2025" is not written like.*Month first/),
        '2025-05-20',
      ],
    });
  });

  test('in each of two columns is still one odd row', () => {
    const { open } = typed('a,b\n1/2/2025,3/4/2025\n13/4/2025,14/4/2025', { a: DATE, b: DATE });
    expect(open).toEqual(['dateOrder a', 'dateOrder b']);
  });

  test('never changes what another row means', () => {
    const date = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 28 }));
    const price = fc.integer({ min: 1000, max: 1030 }).map((n) => n / 1000);
    const odd = fc.constantFrom('13/4/2025,1', '1/1/2025,"2,5"', '30/1/2025,1.000.000');
    fc.assert(
      fc.property(fc.array(fc.tuple(date, price), { minLength: 1 }), odd, (rows, last) => {
        const lines = rows.map(([[month, day], n]) => `${month}/${day}/2025,${n}`);
        const { values } = typed(['a,b', ...lines, last].join('\n'), { a: DATE, b: 'number' });
        for (const [at, [[month, day], b]] of rows.entries()) {
          const a = new Date(Date.UTC(2025, month - 1, day)).toISOString().slice(0, 10);
          expect([{ a, b }, expect.stringContaining('waits for the answer')]).toContainEqual(values[at]);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('several cells settle their column and the others, and the person outranks them', () => {
  const [text, inputs] = ['a;b\n1.234;2,5\n7;3,5', { a: 'number', b: 'number' }];
  expect(typed(text, inputs).values[0]).toEqual({ a: 1234, b: 2.5 });
  expect(typed(text, inputs, { 'decimal a': 'point' }).values[0]).toEqual({ a: 1.234, b: 2.5 });
  expect(column(['01/02/2024', '30/01/2024', '31/01/2024'], DATE).values[0]).toBe('2024-02-01');
});

test('a few cells do not settle many', () => {
  expect(
    column(['1/1/2025', '2/1/2025', '3/1/2025', '4/1/2025', '13/1/2025', '14/1/2025'], DATE).open,
  ).toHaveLength(1);
});

test('commas say nothing about dates', () => {
  expect(typed('a,b\n2/1/2025,x', { a: DATE }).open).toEqual(['dateOrder a']);
});

test('a point between commas is a decimal point, but one pasted column may be from anywhere', () => {
  expect(typed('a,b\n3.142,x', { a: 'number' }).values).toEqual([{ a: 3.142 }]);
  expect(typed('a\n1.250', { a: 'number' }).open).toEqual(['decimal a']);
});

test.each([
  ['1,234', 'number', 'decimal', 'point', 1234],
  ['1,234', 'number', 'decimal', 'comma', 1.234],
  ['01/02/2024', DATE, 'dateOrder', 'monthFirst', '2024-01-02'],
  ['1.1%', 'number', 'percent', 'fraction', 0.011],
  ['1,5', listOf('number'), 'listComma', 'number', [1.5]],
  ['1,5', listOf('number'), 'listComma', 'items', [1, 5]],
  ['1.23457E+15', 'string', 'damaged', 'fail', expect.stringContaining('lost digits')],
  ['#N/A', 'string', 'damaged', 'keep', '#N/A'],
  ['12/31/30', DATE, 'shortYear', 'from2000', '2030-12-31'],
  ['12/31/30', DATE, 'shortYear', 'from1930', '1930-12-31'],
  ['12/31/29', DATE, 'shortYear', 'from1930', '2029-12-31'],
  ['2-Jan-24', DATE, 'shortYear', 'from1900', '1924-01-02'],
  ['24/01/02', DATE, 'shortYear', 'yearFirst', '2024-01-02'],
  ['12/31/2024 2:05 PM', DATE_TIME, 'timeZone', 'UTC', '2024-12-31T14:05:00Z'],
  ['2024-07-01 09:00', DATE_TIME, 'timeZone', 'America/St_Johns', '2024-07-01T09:00:00-02:30'],
  ['2024-12-31', DATE_TIME, 'timeZone', 'Europe/Berlin', '2024-12-31T00:00:00+01:00'],
  ['9:30', TIME, 'timeZone', 'Asia/Kolkata', '09:30:00+05:30'],
  ['9:30', TIME, 'timeZone', '-05:00', '09:30:00-05:00'],
])('%j as %j is asked about (%s, %s)', (text, schema, convention, way, value) => {
  const key = `${convention} a`;
  expect(column([text], schema).open).toEqual([key]);
  expect(column([text], schema, { [key]: way })).toEqual({ open: [], values: [value] });
});

test.each([
  ['2024-03-31 02:30', DATE_TIME, /does not occur/],
  ['2024-10-27 02:30', DATE_TIME, /occurs twice/],
  ['9:30', TIME, /Choose an offset/],
])('%j has no one offset in Berlin', (text, schema, message) => {
  expect(column([text], schema, { 'timeZone a': 'Europe/Berlin' }).values[0]).toMatch(message);
});

describe('rows that may not be data', () => {
  const inputs = { 'item?': 'string', 'n?': 'number' };
  const table = (last) => `item,n\nOak,1.5\nElm,2\n${last}`;

  test.each([
    'Total,3.5',
    'GRAND TOTAL:,3.5',
    'Total (2 items),3.5',
    'Summe,3.5',
    '合計,3.5',
    'Average,1.75',
    ',3.5',
    '\nMade by the shop,',
    'Source: the shop,',
    '(2 rows)',
  ])('%j at the end is asked about', (last) => {
    const key = 'extraRows Totals and notes';
    expect(typed(table(last), inputs).open).toEqual([key]);
    expect(typed(table(last), inputs, { [key]: 'skip' }).values).toHaveLength(2);
    expect(typed(table(last), inputs, { [key]: 'keep' }).values).toHaveLength(3);
  });

  test.each(['Ash,3.5', 'Ash,', ',7', 'Totally new,1', 'What is the total of my orders?,1'])(
    '%j is data',
    (last) => {
      expect(typed(table(last), inputs)).toMatchObject({ open: [], values: { length: 3 } });
    },
  );

  test('a company named Total can stay while the total goes', () => {
    const ways = { 'extraRows Subtotals': 'keep', 'extraRows Totals and notes': 'skip' };
    const text = 'item,n\nTotal,1\nShell,2\nTotal,3';
    expect(typed(text, inputs).open).toEqual(Object.keys(ways));
    expect(typed(text, inputs, ways).values.map(({ n }) => n)).toEqual([1, 2]);
  });
});
