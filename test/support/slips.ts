/** Three slips for each example, each as the right code and the wrong. */
export const SLIPS = {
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

/** Each slip makes a Python tool a new one, with a new worker. So test/python tries these, which need no browser. */
export const TRIED_IN_NODE = ['loan_payment', 'query_csv', 'closest_match', 'describe_numbers'];

/** `runTests` is as `toolwright.test`, and `expect` is that of Vitest or of Playwright. */
export async function expectSlipsToFail(example, runTests, expect) {
  for (const [right, wrong] of SLIPS[example.name]) {
    expect(example.source).toContain(right);
    const broken = { ...example, source: example.source.replace(right, wrong) };
    const failure = await firstFailure(broken, runTests);
    expect(failure, `"${wrong}" for "${right}"`).toBeDefined();
    expect(failure.run.error?.kind).not.toBe('syntax');
  }
}

async function firstFailure(tool, runTests) {
  for (const saved of tool.tests) {
    const [result] = await runTests({ ...tool, tests: [saved] });
    if (!result.passed) return result;
  }
}
