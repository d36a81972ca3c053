import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';

const SOURCES = {
  JavaScript: 'function main(word, times) {\n  while (times < 0);\n  return word.repeat(times);\n}',
  Python: 'def main(word, times):\n    while times < 0: pass\n    return word * times',
};

for (const [language, source] of Object.entries(SOURCES)) {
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

    const colleague = await Screen.open(ownProfile, site.url);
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
