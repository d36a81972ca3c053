import { expect, test } from 'vitest';
import { typed } from '../support/table.ts';

const inputs = { item: 'string', 'n?': 'number' };

test.each(['item,n\nOak,1\nElm,2\nTOTAL,', 'item\nOak\nElm\nGrand total:'])(
  'the last row of %j is asked about, though it has no number',
  (text) => {
    expect(typed(text, inputs)).toMatchObject({
      open: ['extraRows Totals and notes'],
      values: { length: 2 },
    });
  },
);

test('a last value that only starts like a total is data', () => {
  expect(typed('item\nAlien\nTotal Recall', inputs)).toMatchObject({ open: [], values: { length: 2 } });
});

test.each([
  ['A,5\nB,6.5\nC,8\nAll regions,19.5', 1],
  ['A,5\nB,6\nEindtotaal,11', 1],
  ['A,5\nB,6\nC,8\nD,20', 0],
  ['A,1\nB,1\nC,1\nD,3', 0],
  ['A,10\nB,20\nC,30', 0],
])('%j leads to %i questions', (rows, count) => {
  expect(typed(`item,n\n${rows}`, inputs).open).toHaveLength(count);
});
