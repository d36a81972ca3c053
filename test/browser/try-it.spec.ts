import { expect, test } from '../support/fixtures.ts';
import { js, objectOf } from '../support/tools.ts';

const sent = async (app) => JSON.parse(await app.direct.run());

test('an empty field is left out, which differs from "", 0, false and null', async ({ app }) => {
  await app.direct.load(
    js('return input', {
      'text?': 'string',
      'count?': { type: ['integer', 'null'] },
      'flag?': 'boolean',
      'list?': 'array',
    }),
  );
  expect(await sent(app)).toEqual({});

  await app.button('""').click();
  await app.field('count').fill('0');
  await app.field('flag').selectOption('false');
  await app.button('[]').click();
  expect(await sent(app)).toEqual({ text: '', count: 0, flag: false, list: [] });

  await app.button('null').click();
  await app.field('text').fill('a');
  await app.field('text').fill('');
  await app.field('flag').selectOption('left out');
  expect(await sent(app)).toEqual({ count: null, list: [] });
});

test('the form follows objects, arrays, enums, unions, $ref and defaults', async ({ app }) => {
  const inputSchema = {
    ...objectOf({
      'tree?': { $ref: '#/$defs/node' },
      'sizes?': { type: 'array', items: { enum: ['s', 2] } },
      'unit?': { type: 'string', default: 'kg' },
      'pay?': {
        oneOf: [
          objectOf({ kind: { const: 'card' }, last4: 'string' }),
          objectOf({ kind: { const: 'cash' }, note: 'number' }),
        ],
      },
    }),
    $defs: { node: objectOf({ 'label?': 'string', 'child?': { $ref: '#/$defs/node' } }) },
  };
  await app.direct.load(js('return input', {}, { inputSchema }));
  await expect(app.field('unit')).toHaveAttribute('placeholder', 'default: "kg"');

  await app.button('Fill in').click();
  await app.field('label').nth(2).fill('deep');
  await app.button('Add item').click();
  await app.button('Add item').click();
  await app.field('sizes[1]').selectOption('2');
  await app.field('last4').fill('4242');
  expect((await sent(app)).pay).toEqual({ kind: 'card', last4: '4242' });
  await app.field('Kind of value').selectOption('cash');
  await app.field('note').pressSequentially('-1.50');
  await expect(app.field('note')).toHaveValue('-1.50');
  expect(await sent(app)).toEqual({
    tree: { child: { child: { label: 'deep' } } },
    sizes: ['s', 2],
    pay: { kind: 'cash', note: -1.5 },
    unit: 'kg',
  });
});

test('the form and the JSON view hold the same values, for each tool', async ({ app }) => {
  await app.direct.load(js('return input', { id: 'integer' }));
  await app.field('id').fill('7');
  await app.button('JSON').click();
  await expect(app.editor('Arguments as JSON')).toContainText('"id": 7');
  await app.setText('{"id": 12345678901234567891}', 'Arguments as JSON');
  expect(await app.direct.run()).toMatch(/12345678901234567891 has too many digits/);
  await app.setText('{"id": 8, "more": [1]}', 'Arguments as JSON');
  await app.button('Form').click();
  await expect(app.field('more')).toHaveValue('[1]');

  await app.openTool('split_bill');
  await expect(app.field('people')).toHaveValue('3');
  await app.openTool('subject');
  await expect(app.field('id')).toHaveValue('8');
});

test('the answer shows a folding result, arguments, logs, warnings and duration, all as text', async ({
  app,
}) => {
  const markup = '<img src=x onerror=document.title=1>';
  await app.direct.load(
    js(
      `console.warn(note); return { rows: [{ [note]: NaN }] }`,
      { 'note?': { type: 'string', default: markup } },
      { description: markup },
    ),
  );
  await app.run();
  await expect(app.answer.getByRole('status').first()).toHaveText(/OK\s*[\d.,]+ ms\s*1 warning/);
  await expect(app.answer).toContainText('is NaN, and became null');
  await expect(app.answer).toContainText(`${markup}: null`);
  await app.answer.getByRole('button', { name: 'Contents of rows' }).click();
  await expect(app.answer).not.toContainText(`${markup}: null`);

  await app.tab('Logs').click();
  await expect(app.answer).toContainText(new RegExp(`\\d\\d:\\d\\d:\\d\\d\\.\\d{3}\\s*warn\\s*${markup}`));
  await app.tab('Arguments').click();
  await expect(app.answer).toContainText(`note: "${markup}"`);
  await expect(app.page.locator('img[src=x]')).toHaveCount(0);
});

test('Run turns into Stop, logs show while it runs, and a stopped run keeps them', async ({ app }) => {
  await app.direct.load(js('console.log("working"); for (;;);'));
  await app.button('Run').click();
  await expect(app.answer).toContainText('working');
  await app.button('Stop').click();
  await expect(app.answer).toContainText('Stopped');
  await app.tab('Logs').click();
  await expect(app.answer).toContainText('working');
});

for (const [shape, source] of Object.entries({
  rows: 'return Array.from({ length: 3e4 }, (_, id) => ({ id, text: "x".repeat(330) }))',
  text: 'return "word ".repeat(2.1e6)',
})) {
  test(`only a little of a 10 MB result of ${shape} is drawn`, async ({ app }) => {
    await app.direct.load(js(source));
    await app.run();
    for (const tab of ['Result', 'Model sees']) {
      await app.tab(tab).click();
      expect((await app.answer.textContent()).length).toBeLessThan(50_000);
      expect(await app.answer.locator('*').count()).toBeLessThan(5000);
    }
    await expect(app.answer).toContainText(/Exactly this text: 1\d,\d{3},\d{3} characters/);
  });
}
