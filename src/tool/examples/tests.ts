import type { Json, JsonObject, SavedTest } from '../types.ts';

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
      { total: 50, people: 2, tip_percent: 10 },
      { tip: 5, total_with_tip: 55, shares: [27.5, 27.5] },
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
      { start: '2027-05-03', days: -1 },
      { date: '2027-04-30', holidays_skipped: [] },
    ),
  ],
  convert_units: [
    gives('converts miles', { value: 10, from: 'mi', to: 'km' }, { value: 16.09344, unit: 'km' }),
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
  ],
  check_iban: [
    gives(
      'formats a valid one',
      { iban: 'gb82west12345698765432' },
      { valid: true, country: 'GB', formatted: 'GB82 WEST 1234 5698 7654 32' },
    ),
    {
      name: 'catches two swapped digits',
      arguments: { iban: 'GB82WEST12345698765423' },
      expect: { contains: { valid: false } },
    },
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
    gives('an empty day is one slot', { day: DAY, busy: [] }, [DAY]),
  ],
  loan_payment: [
    {
      name: 'thirty years at 6%',
      arguments: { amount: 200_000, yearly_rate_percent: 6, months: 360 },
      expect: { contains: { monthly_payment: '1199.10' } },
    },
    gives(
      'no interest',
      { amount: 1200, yearly_rate_percent: 0, months: 12 },
      { monthly_payment: '100.00', total_interest: '0.00' },
    ),
  ],
  query_csv: [
    gives(
      'sums a column',
      { table: SALES, sql: "SELECT SUM(units) AS units FROM data WHERE region = 'north'" },
      [{ units: 17 }],
    ),
    fails('names a missing column', { table: SALES, sql: 'SELECT price FROM data' }, 'no such column: price'),
  ],
  closest_match: [
    gives('ignores case', { text: 'HAMBURG', choices: ['Edinburgh', 'Hamburg'], limit: 1 }, [
      { choice: 'Hamburg', score: 1 },
    ]),
    fails('needs something to choose from', { text: 'Hamburg', choices: [] }, 'choices'),
  ],
  describe_numbers: [
    {
      name: 'finds the outlier',
      arguments: { values: [12, 15, 14, 13, 96] },
      expect: { contains: { mean: 30, median: 14, outliers: [96] } },
    },
    gives(
      'equal values do not spread',
      { values: [2, 2] },
      { count: 2, mean: 2, median: 2, standard_deviation: 0, outliers: [] },
    ),
  ],
};
