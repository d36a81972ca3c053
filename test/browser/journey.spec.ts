import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';

const SOURCES = {
  JavaScript: 'function main(word, times) {\n  while (times < 0);\n  return word.repeat(times);\n}',
  Python: 'def main(word, times):\n    while times < 0: pass\n    return word * times',
};

for (const [language, source] of Object.entries(SOURCES)) {
  // Each cold start of Python takes seconds, and other tests have them.
  const startsCold = language === 'JavaScript';

  test(`a ${language} tool is made, run, stopped, kept, exported and run by someone else`, async ({
    app,
    ownProfile,
    site,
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
    await app.page.getByLabel('Time limit').fill('500');
    await app.field('times').fill('-1');
    await app.page.keyboard.press('ControlOrMeta+Enter');
    await expect(app.answer).toContainText('Timed out');
    await expect(app.answer).toContainText('time limit of 500 ms');

    await app.page.getByLabel('Time limit').fill('9000');
    await (startsCold ? app.page.reload() : app.reopen());
    await expect(app.name).toHaveValue('repeat_word');
    await expect(app.page.getByLabel('Time limit')).toHaveValue('9000');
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
      limits: { timeoutMs: 9000 },
    });

    const colleague = await (startsCold ? Screen.open(ownProfile, site.url) : app.startAfresh());
    await colleague.pickFiles(file);
    await colleague.button('Import 1 tool').click();
    await expect(colleague.name).toHaveValue('repeat_word');
    await colleague.field('word').fill('ho');
    await colleague.field('times').fill('2');
    expect(await colleague.runForModel()).toBe('hoho');
  });
}

test('a new tool in each language runs as it comes', async ({ app }) => {
  for (const language of ['JavaScript', 'TypeScript', 'Python']) {
    await app.create(language, language);
    expect(await app.runForModel()).toBe('{"greeting":"Hello, world!"}');
  }
});
