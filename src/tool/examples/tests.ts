import type { Json, JsonObject } from '../../schema/types.ts';
import type { SavedTest } from '../types.ts';

function gives(name: string, given: JsonObject, output: Json): SavedTest {
  return { name, arguments: given, expect: { output } };
}

function fails(name: string, given: JsonObject, error: string): SavedTest {
  return { name, arguments: given, expect: { error } };
}

const DAY = { start: '09:00', end: '17:00' };
const SALES = 'region,units\nnorth,12\nsouth,7\nnorth,5';

/** The saved tests of each example, by its name. */
export const TESTS: Record<string, SavedTest[]> = {
  split_bill: [
    gives(
      'shares add up to the cent',
      { total: 100, people: 3 },
      { tip: 0, total_with_tip: 100, shares: [33.34, 33.33, 33.33] },
    ),
    gives(
      'adds the tip first',
      { total: 19.99, people: 2, tip_percent: 15 },
      { tip: 3, total_with_tip: 22.99, shares: [11.5, 11.49] },
    ),
    fails('refuses a table of nobody', { total: 10, people: 0 }, 'people'),
  ],
  add_business_days: [
    gives(
      'skips a weekend and a holiday',
      { start: '2027-04-30', days: 1, holidays: ['2027-05-03'] },
      { date: '2027-05-04', holidays_skipped: ['2027-05-03'] },
    ),
    gives(
      'counts backwards',
      { start: '2027-05-03', days: -6 },
      { date: '2027-04-23', holidays_skipped: [] },
    ),
  ],
  convert_units: [
    gives('converts miles', { value: 10, from: 'mi', to: 'km' }, { value: 16.09344, unit: 'km' }),
    gives('converts feet', { value: 1, from: 'ft', to: 'in' }, { value: 12, unit: 'in' }),
    gives('converts pounds', { value: 1, from: 'lb', to: 'oz' }, { value: 16, unit: 'oz' }),
    gives('converts gallons', { value: 1, from: 'us_gal', to: 'ml' }, { value: 3785.411784, unit: 'ml' }),
    fails('will not turn a mass into a length', { value: 1, from: 'kg', to: 'm' }, 'Use two of one kind'),
  ],
  check_contrast: [
    gives(
      'black on white is 21',
      { text: '#000000', background: '#ffffff' },
      { ratio: 21, passes_aa: true, passes_aaa: true },
    ),
    gives(
      'just misses AA',
      { text: '#777777', background: '#ffffff' },
      { ratio: 4.47, passes_aa: false, passes_aaa: false },
    ),
    gives(
      'large text needs less',
      { text: '#ffffff', background: '#ff0000', large_text: true },
      { ratio: 3.99, passes_aa: true, passes_aaa: false },
    ),
    gives(
      'blue counts least',
      { text: '#0000ff', background: '#ffffff' },
      { ratio: 8.59, passes_aa: true, passes_aaa: true },
    ),
  ],
  check_iban: [
    gives(
      'formats a valid one',
      { iban: 'gb82 west-12345698765432' },
      { valid: true, country: 'GB', formatted: 'GB82 WEST 1234 5698 7654 32' },
    ),
    {
      name: 'catches two swapped digits',
      arguments: { iban: 'GB82WEST12345698765423' },
      expect: { contains: { valid: false } },
    },
    gives(
      'says what a short one lacks',
      { iban: 'GB82WEST' },
      { valid: false, reason: 'An IBAN is two letters, two digits, then 11 to 30 more.' },
    ),
  ],
  find_free_slots: [
    gives(
      'joins meetings that overlap',
      {
        day: DAY,
        busy: [
          { start: '10:00', end: '12:00' },
          { start: '09:00', end: '11:00' },
        ],
      },
      [{ start: '12:00', end: '17:00' }],
    ),
    gives(
      'keeps only gaps that are long enough, and within the day',
      {
        day: DAY,
        busy: [
          { start: '09:30', end: '13:00' },
          { start: '10:00', end: '11:00' },
          { start: '13:29', end: '16:00' },
          { start: '18:00', end: '19:00' },
        ],
      },
      [
        { start: '09:00', end: '09:30' },
        { start: '16:00', end: '17:00' },
      ],
    ),
    gives('an empty day is one slot', { day: DAY, busy: [] }, [DAY]),
  ],
  loan_payment: [
    gives(
      'thirty years at 6%',
      { amount: 200_000, yearly_rate_percent: 6, months: 360 },
      { monthly_payment: '1199.10', total_interest: '231676.38' },
    ),
    gives(
      'no interest, and half a cent rounds up',
      { amount: 100.1, yearly_rate_percent: 0, months: 4 },
      { monthly_payment: '25.03', total_interest: '0.00' },
    ),
  ],
  query_csv: [
    gives(
      'sums a column',
      { table: SALES, sql: "SELECT SUM(units) AS units FROM data WHERE region = 'north'" },
      [{ units: 17 }],
    ),
    gives(
      'compares numbers as numbers, past a blank line',
      {
        table: 'region, units sold\nnorth,12\n\nsouth,7',
        sql: 'SELECT region FROM data WHERE [units sold] > 9',
      },
      [{ region: 'north' }],
    ),
    fails('names a missing column', { table: SALES, sql: 'SELECT price FROM data' }, 'no such column: price'),
  ],
  closest_match: [
    gives('ignores case', { text: 'HAMBURG', choices: ['Edinburgh', 'Hamburg'], limit: 1 }, [
      { choice: 'Hamburg', score: 1 },
    ]),
    gives('puts the nearest first', { text: 'edinbrugh', choices: ['Eindhoven', 'Hamburg', 'Edinburgh'] }, [
      { choice: 'Edinburgh', score: 0.89 },
      { choice: 'Eindhoven', score: 0.44 },
    ]),
    fails('needs something to choose from', { text: 'Hamburg', choices: [] }, 'choices'),
  ],
  describe_numbers: [
    gives(
      'finds the outliers on both sides',
      { values: [-40, 12, 13, 14, 15, 16, 21] },
      { count: 7, mean: 7.2857, median: 14, standard_deviation: 21.0532, outliers: [-40, 21] },
    ),
    gives(
      'equal values do not spread',
      { values: [2, 2] },
      { count: 2, mean: 2, median: 2, standard_deviation: 0, outliers: [] },
    ),
  ],
};
