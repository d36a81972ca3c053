import { expect, test } from '../support/fixtures.ts';

/** Three slips for each example, each as the right code and the wrong. */
const SLIPS = {
  split_bill: [
    ['Math.round(total * tip_percent)', 'Math.floor(total * tip_percent)'],
    ['Math.round(total * 100)', 'Math.trunc(total * 100)'],
    ['index < leftOver', 'index <= leftOver'],
  ],
  add_business_days: [
    [' || date.getDay() === 6', ''],
    ['Math.sign(days)', '1'],
    ['else left--', 'left--'],
  ],
  convert_units: [
    ['0.3048', '0.3084'],
    ['3.785411784', '4.54609'],
    ['fromKind !== toKind', 'false'],
  ],
  check_contrast: [
    ['0.2126 * red + 0.7152 * green', '0.7152 * red + 0.2126 * green'],
    ['large_text ? 3 : 4.5', '4.5'],
    ['Math.floor', 'Math.round'],
  ],
  check_iban: [
    ['[\\s-]', '\\s'],
    ['{11,30}', '+'],
    ['!== 1n', '=== 0n'],
  ],
  find_free_slots: [
    ['>= minutes', '> minutes'],
    ['if (meeting.end > start) ', ''],
    ['meeting.start < day.end ? meeting.start : day.end', 'meeting.start'],
  ],
  loan_payment: [
    ['/ 1200', '/ 100'],
    ['exact * months', 'to_cents(exact) * months'],
    ['"0.01"), ROUND_HALF_UP', '"0.01")'],
  ],
  query_csv: [
    ['} NUMERIC', '} TEXT'],
    [' if row)', ')'],
    ['name.strip()', 'name'],
  ],
  closest_match: [
    ['-scores[choice]', 'scores[choice]'],
    ['first.casefold()', 'first'],
    ['[:limit]', '[:1]'],
  ],
  describe_numbers: [
    ['statistics.stdev', 'statistics.pstdev'],
    ['lower - reach <= ', ''],
    ['1.5 *', '3 *'],
  ],
  current_weather: [
    ['longitude: place.longitude', 'longitude: place.latitude'],
    ['found.results?.[0]', 'found.results[0]'],
    ['celsius: current.temperature_2m', 'celsius: current.wind_speed_10m'],
  ],
  describe_repository: [
    ['/repos/', '/users/'],
    ['error.code == 404', 'error.code == 403'],
    ['found["archived"]', 'True'],
  ],
};

test("each example's tests notice when it is broken", async ({ app }) => {
  for (const [name, slips] of Object.entries(SLIPS)) {
    if (name !== 'split_bill') {
      await app.choose('New tool', 'From an example');
      await app.dialog.getByText(name).click();
      await expect(app.name).toHaveValue(name);
    }
    const example = await app.stored(name);
    for (const [right, wrong] of slips) {
      expect(example.source).toContain(right);
      const results = await app.api('test', { ...example, source: example.source.replace(right, wrong) });
      const failures = results.filter(({ passed }) => !passed);
      expect(failures, `${name} with "${wrong}" for "${right}"`).not.toEqual([]);
      expect(failures.map(({ run }) => run.error?.kind)).not.toContain('syntax');
    }
  }
});
