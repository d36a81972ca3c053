import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

const doubling = (fallback: number) => `function main(n = ${fallback}) { return { twice: 2 * n }; }`;

test('a run uses the default that the code now has, or says that it does not', async ({ app }) => {
  const parsed = await app.api('parse', js(doubling(3)));
  const changed = { ...parsed, source: doubling(5) };
  expect(await app.api('run', changed)).toMatchObject({ output: { twice: 10 }, warnings: [] });
  expect(await app.api('run', { ...changed, parsed: undefined })).toMatchObject({
    output: { twice: 6 },
    warnings: [expect.stringMatching(/default 3, but the code has default 5/)],
  });
});

test('inputs follow edited code, and Parse asks where a person has changed them too', async ({ app }) => {
  const n = { type: 'number', description: 'Mine.', default: 3 };
  await app.direct.load({
    ...js(doubling(3)),
    name: 'double',
    inputSchema: { type: 'object', properties: { n } },
  });
  await app.setText(doubling(5));
  await expect(app.field('n')).toHaveAttribute('placeholder', 'default: 5');

  await app.tab('Inputs').click();
  await app.page.getByLabel('Default', { exact: true }).fill('7');
  await app.reopen();
  await app.tab('Code').click();
  await app.setText(doubling(9));
  await expect(app.page.getByText('The input n has default 7, but the code has default 9.')).toBeVisible();
  await app.button('Parse').click();
  await expect(app.dialog.getByLabel('Keep: default 7')).toBeChecked();
  await app.dialog.getByLabel('Use the code: default 9').check();
  await app.button('Apply').click();
  expect(await app.direct.run()).toBe('{"twice":18}');
  expect((await app.stored('double')).inputSchema.properties.n).toEqual({ ...n, default: 9 });
});

test('inputs follow code that is left at once', async ({ app }) => {
  await app.direct.load(await app.api('parse', js(doubling(3))));
  await app.editor().click();
  await app.page.keyboard.press('ControlOrMeta+a');
  // In one task, so that typing never rests.
  await app.editor().evaluate((editor, source) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', source);
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    location.hash = '#/playground';
  }, doubling(5));
  await expect.poll(async () => (await app.stored('subject')).inputSchema.properties.n.default).toBe(5);
});

test('a Zod tool loses the schemas that are deleted from its code', async ({ app }) => {
  const source = (schemas: string) =>
    `import { createTool, z } from '@kikoyu/core';\ncreateTool({ name: 'ping', ${schemas} execute: () => 1 });`;
  const full = await app.api(
    'parse',
    js(source('parameters: z.object({ a: z.string() }), outputSchema: z.string(),')),
  );
  const emptied = { inputSchema: { type: 'object', properties: {} }, outputSchema: undefined };
  const schemasOf = ({ inputSchema, outputSchema }) => ({ inputSchema, outputSchema });
  expect(schemasOf(await app.api('parse', { ...full, source: source('') }))).toEqual(emptied);

  await app.direct.load({ ...full, parsed: undefined });
  await app.setText(source(''));
  await expect(app.field('a')).toBeHidden();
  expect(schemasOf(await app.stored('ping'))).toEqual(emptied);
});

test("an AI tool's instruction follows the name of its input", async ({ app }) => {
  await app.create('AI', 'summarise');
  await app.tab('Inputs').click();
  await app.page.getByLabel('Name', { exact: true }).clear();
  await app.page.keyboard.type('input_text');
  await app.tab('Instruction').click();
  await expect(app.editor('Instruction')).toContainText(
    'Summarise input_text in one sentence, in the language',
  );
  await app.setText('Summarise {{Text}}.', 'Instruction');
  await expect(app.page.getByText('No input fills {{Text}}')).toBeVisible();
});
