import { expect, test } from '../support/fixtures.ts';
import { expectSlipsToFail, SLIPS, TRIED_IN_NODE } from '../support/slips.ts';

/** The examples that call an API have only their recorded tests. */
const RESULTS = {
  split_bill: { tip: 10.38, total_with_tip: 96.88, shares: [32.3, 32.29, 32.29] },
  add_business_days: { date: '2027-05-07', holidays_skipped: ['2027-05-03'] },
  convert_units: { value: 42.1648128, unit: 'km' },
  check_contrast: { ratio: 4.54, passes_aa: true, passes_aaa: false },
  check_iban: { valid: true, country: 'GB', formatted: 'GB82 WEST 1234 5698 7654 32' },
  find_free_slots: [
    { start: '09:00', end: '09:30' },
    { start: '11:00', end: '13:00' },
  ],
  loan_payment: { monthly_payment: '1199.10', total_interest: '231676.38' },
  query_csv: [
    { region: 'north', units: 17 },
    { region: 'south', units: 7 },
  ],
  closest_match: [
    { choice: 'Edinburgh', score: 0.89 },
    { choice: 'Eindhoven', score: 0.44 },
  ],
  describe_numbers: { count: 5, mean: 30, median: 14, standard_deviation: 36.9121, outliers: [96] },
};

test('every example with code is on offer, and has its slips', async ({ app }) => {
  await app.choose('New tool', 'From an example');
  await expect(app.dialog.getByRole('img', { name: /Script|Python/ })).toHaveCount(Object.keys(SLIPS).length);
});

for (const name of Object.keys(SLIPS)) {
  test(`${name} runs as it comes, and its tests tell whether it works`, async ({ app }) => {
    await app.choose('New tool', 'From an example');
    await app.dialog.getByText(name).click();
    await expect(app.name).toHaveValue(name === 'split_bill' ? 'split_bill_2' : name);
    if (name in RESULTS) expect(JSON.parse(await app.direct.run())).toEqual(RESULTS[name]);
    const example = await app.stored(name);
    const verdicts = await app.api('test', example);
    expect(new Set(verdicts.map(({ passed }) => passed))).toEqual(new Set([true]));
    if (!TRIED_IN_NODE.includes(name))
      await expectSlipsToFail(example, (tool) => app.api('test', tool), expect);
  });
}
