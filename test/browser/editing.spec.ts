import { expect, test } from '../support/fixtures.ts';
import { js, py } from '../support/tools.ts';

const schemaOf = async (app) => (await app.stored('subject')).inputSchema;
const first = (row, label) => row.getByLabel(label, { exact: true }).first();

test('rows of every type make the schema, nested to any depth', async ({ app }) => {
  await app.direct.load(js('return input'));
  await app.tab('Inputs').click();

  const level = await app.addRow('level', 'enum (list of values)');
  await first(level, 'Values').fill('low, high ,"a, b",');
  await first(level, 'Default').fill('high');
  await first(level, 'Description').fill('How much.');
  await first(level, 'Required').uncheck();
  await first(await app.addRow('ratio', 'number'), 'May be null').check();

  const stops = await app.addRow('stops', 'array');
  await first(stops, 'Type of each item').selectOption('object');
  const place = await app.addRow('place', 'object', stops, 'property');
  await first(await app.addRow('open', 'boolean', place, 'property'), 'Default').fill('false');

  const inPlace = {
    type: 'object',
    properties: { open: { type: 'boolean', default: false } },
    required: ['open'],
  };
  expect(await schemaOf(app)).toEqual({
    type: 'object',
    properties: {
      level: { type: 'string', enum: ['low', 'high', 'a, b'], description: 'How much.', default: 'high' },
      ratio: { type: ['number', 'null'] },
      stops: {
        type: 'array',
        items: { type: 'object', properties: { place: inPlace }, required: ['place'] },
      },
    },
    required: ['ratio', 'stops'],
  });
  await app.button('JSON Schema').click();
  await expect(app.editor('JSON Schema')).toContainText('"default": "high"');
});

test('rows with problems say so, and are there on the next visit', async ({ app }) => {
  await app.direct.load(js('return input', { size: 'integer' }));
  await app.tab('Inputs').click();
  await app.page.getByLabel('Default').fill('big');
  await app.button('Add input').click();
  await app.page.keyboard.insertText('size');
  await app.reopen();

  await expect(app.page.getByText('The default must be a whole number')).toBeVisible();
  await expect(app.page.getByText('Another row is named size')).toBeVisible();
  await expect(app.page.getByLabel('Default').first()).toHaveValue('big');
  expect((await schemaOf(app)).properties).toEqual({ size: { type: 'integer' } });
});

test('a pasted Kore-style schema is converted, and rows keep what they cannot show', async ({ app }) => {
  await app.direct.load(js('return input'));
  await app.tab('Inputs').click();
  await app.button('JSON Schema').click();
  await app.editor('JSON Schema').click();
  await app.page.keyboard.press('ControlOrMeta+a');
  const properties = {
    tier: { type: 'enum', enum: ['gold'], required: true },
    age: { type: 'number', minimum: 18, required: false },
  };
  await app.paste(
    app.editor('JSON Schema'),
    JSON.stringify({ type: 'object', properties, additionalProperties: false }),
  );
  await expect(app.page.getByText('Converted to a standard')).toBeVisible();
  await expect(app.editor('JSON Schema')).not.toContainText('true');

  await app.button('Rows').click();
  await first(app.page.getByRole('group', { name: 'Input age' }), 'Type').selectOption('integer');
  expect(await schemaOf(app)).toEqual({
    type: 'object',
    properties: { tier: { type: 'string', enum: ['gold'] }, age: { type: 'integer', minimum: 18 } },
    additionalProperties: false,
    required: ['tier'],
  });
});

test('half a schema is kept, placed and can be given up', async ({ app }) => {
  await app.direct.load(js('return input', { size: 'integer' }));
  await app.tab('Inputs').click();
  await app.button('JSON Schema').click();
  await app.setText('{\n"type" "object"', 'JSON Schema');
  await app.reopen();
  await expect(app.editor('JSON Schema')).toHaveText('{"type" "object"');
  await expect(app.page.getByRole('alert')).toContainText('Line 2, column 8: a colon is missing');

  await app.button('Rows').click();
  await app.button('Go back to the last valid schema').click();
  await expect(app.page.getByLabel('Name', { exact: true })).toHaveValue('size');
});

test('a value in Try it follows its input through a rename, a removal and its undoing', async ({ app }) => {
  await app.direct.load(js('return input', { size: 'integer', unit: 'string' }));
  await app.field('size').fill('4');
  await app.field('unit').fill('kg');
  await app.tab('Inputs').click();
  const name = app.page.getByLabel('Name', { exact: true }).first();
  await name.clear();
  await name.pressSequentially('unit_count');
  expect(await app.direct.run()).toBe('{"unit_count":4,"unit":"kg"}');

  await app.button('Remove input').first().click();
  expect(await app.direct.run()).toBe('{"unit":"kg"}');
  await app.button('Undo').click();
  expect(await app.direct.run()).toBe('{"unit_count":4,"unit":"kg"}');
});

test('settings apply, and one out of range is explained and not used', async ({ app }) => {
  await app.direct.load(
    js('function main() { return 1 }\nfunction big() { return new Uint8Array(1e8).length }'),
  );
  await app.tab('Settings').click();
  await app.page.getByLabel('Entry function').fill('big');
  expect(await app.direct.run()).toBe('100000000');
  await app.page.getByLabel('Memory limit').fill('64');
  await app.page.keyboard.press('Tab');
  await app.page.getByLabel('Memory limit').fill('4096');
  await expect(app.page.getByText('from 32 to 2,048')).toBeVisible();
  expect(await app.direct.run()).toMatch(/limit of 64 MB/);
});

for (const [make, broken, throwing] of [
  [js, 'const a = 1;\nconst = 2;\n', 'const a = 1;\n\nnull.x;'],
  [py, 'a = 1\ndef (:\n', 'a = 1\n\nNone.x'],
]) {
  const { language } = make('');

  test(`${language} marks errors at their line`, async ({ app }) => {
    await app.direct.load(make('', { postcode: { type: 'string', description: 'Where to.' } }));
    const marked = app.page.locator('.cm-line', { has: app.page.locator('.cm-lintRange-error') });
    await app.setText(broken);
    await expect(marked).toHaveText(broken.split('\n')[1]);
    await app.setText(throwing);
    await expect(marked).toHaveCount(0);
    await app.field('postcode').fill('x');
    await app.direct.run();
    await expect(marked).toHaveText(throwing.split('\n')[2]);

    await app.tab('Inputs').click();
    await app.answer.getByRole('link', { name: 'line 3' }).click();
    await expect(app.editor()).toBeFocused();
    await app.page.keyboard.press('ControlOrMeta+z');
    await expect(app.editor()).not.toContainText('.x');
  });
}
