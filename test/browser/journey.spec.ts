import { expect, test } from '../support/fixtures.ts';

const SOURCES = {
  JavaScript: 'function main(word, times) {\n  while (times < 0);\n  return word.repeat(times);\n}',
  Python: 'def main(word, times):\n    while times < 0: pass\n    return word * times',
};

for (const [language, source] of Object.entries(SOURCES)) {
  test(`a ${language} tool is made, run, stopped, kept, exported and run by someone else`, async ({
    app,
    someoneElse,
  }) => {
    // As for most people. The other tests leave the animations out.
    await app.page.emulateMedia({ reducedMotion: 'no-preference' });
    await app.create(language, 'repeat_word');
    await app.description.fill('Repeats a word.');
    await app.setText(source);

    await app.tab('Inputs').click();
    await app.button('Remove input').click();
    await app.addRow('$word', 'string');
    await app.addRow('times', 'integer');
    await app.field('word').fill('ha');
    await app.field('times').fill('3');
    expect(await app.runForModel()).toBe('hahaha');

    await app.tab('Settings').click();
    await app.page.getByLabel('Time limit').fill('3000');
    await app.field('times').fill('-1');
    await app.page.keyboard.press('ControlOrMeta+Enter');
    await expect(app.answer).toContainText('Timed out');
    await expect(app.answer).toContainText('time limit of 3000 ms');

    await app.page.reload();
    await expect(app.name).toHaveValue('repeat_word');
    await expect(app.page.getByLabel('Time limit')).toHaveValue('3000');
    await expect(app.field('times')).toHaveValue('-1');

    const file = await app.export();
    expect(file.name).toBe('repeat_word.tool.json');
    expect(JSON.parse(file.text)).toMatchObject({
      formatVersion: 1,
      description: 'Repeats a word.',
      inputSchema: {
        properties: { word: { type: 'string' }, times: { type: 'integer' } },
        required: ['word', 'times'],
      },
      language: language.toLowerCase(),
      source: source.split('\n'),
      limits: { timeoutMs: 3000 },
    });

    const colleague = await someoneElse();
    await colleague.pickFiles(file);
    await colleague.button('Import 1 tool').click();
    await expect(colleague.name).toHaveValue('repeat_word');
    await colleague.field('word').fill('ho');
    await colleague.field('times').fill('2');
    expect(await colleague.runForModel()).toBe('hoho');
  });
}

const EXAMPLE_RESULTS = {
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

const API_EXAMPLES = ['current_weather', 'describe_repository'];

test('every example passes its tests, and runs as it comes unless it calls an API', async ({ app }) => {
  const names = [...Object.keys(EXAMPLE_RESULTS), ...API_EXAMPLES];
  for (const name of names) {
    await app.choose('New tool', 'From an example');
    const withCode = app.dialog.getByRole('img', { name: /Script|Python/ });
    await expect(withCode).toHaveCount(names.length);
    await app.dialog.getByText(name).click();
    await expect(app.name).toHaveValue(name === 'split_bill' ? 'split_bill_2' : name);
    if (name in EXAMPLE_RESULTS)
      expect(JSON.parse(await app.runForModel()), name).toEqual(EXAMPLE_RESULTS[name]);
    const verdicts = await app.api('test', await app.stored(name));
    expect(new Set(verdicts.map(({ passed }) => passed)), name).toEqual(new Set([true]));
  }
});

test('a new tool in each language runs as it comes', async ({ app }) => {
  for (const language of ['JavaScript', 'TypeScript', 'Python']) {
    await app.create(language, language);
    expect(await app.runForModel()).toBe('{"greeting":"Hello, world!"}');
  }
});
