import { expect, test } from '../support/fixtures.ts';

const BOOKING = `import { createTool, z } from '@kikoyu/core';
export const book = createTool({
  name: 'book_room',
  description: 'Books a room. Returns the booking.',
  parameters: z.object({
    stays: z.array(z.object({ from: z.date() })).describe('The stays.'),
    code: z.string().regex(/^[a-z]+$/i).transform((code) => code.toLowerCase()).describe('The rate.'),
    site: z.url().optional(),
    guests: z.int().default(2).refine(async (count) => count !== 13, 'must not be 13'),
  }),
  execute: async ({ stays, code, guests }) => ({ year: stays[0].from.getFullYear(), code, guests }),
});`;

test("Zod's dates, defaults, transforms and refinements apply", async ({ app }) => {
  const [tool] = (await app.read('book.ts', BOOKING)).tools;
  expect(tool).toMatchObject({ name: 'book_room', inputSchema: { required: ['stays', 'code'] } });
  const good = { stays: [{ from: '2031-02-03' }], code: 'FLEX', site: 'https://example.com/a' };
  expect((await app.api('run', tool, good)).output).toEqual({ year: 2031, code: 'flex', guests: 2 });
  expect((await app.api('run', tool, { ...good, guests: 13 })).error).toEqual({
    kind: 'arguments',
    message: 'Invalid arguments:\n- guests: must not be 13, got 13',
  });
  expect((await app.api('run', tool, { ...good, stays: [{ from: 'soon' }] })).error.message).toMatch(
    /stays\[0\]\.from.*soon/,
  );
});

test('a tool as frameworks write it keeps its behaviour', async ({ app }) => {
  const source = `import { createTool } from '@mastra/core/tools'
import { z } from 'zod'
if (!process.env.API_KEY) throw new Error('API_KEY is missing')
export default createTool({
  id: 'Send Note',
  inputSchema: z.object({
    to: z.string().trim().toLowerCase().email(),
    at: z.union([z.date(), z.number()]),
    day: z.string().default(() => new Date().toISOString().slice(0, 10)),
    size: z.number().default(3),
    user: z.string(),
  }),
  execute: ({ to, at, user, day }) => [to, at, user, day.length],
})`;
  const [tool] = (await app.read('note.ts', source)).tools;
  const { day, size } = tool.inputSchema.properties;
  expect([tool.name, day.default, size.default]).toEqual(['Send_Note', undefined, 3]);
  const options = { env: { API_KEY: 'k' }, metadata: { id: 'u1' } };
  const run = await app.api(
    'run',
    { ...tool, metadataInputs: { user: 'id' } },
    { to: ' A@Example.com ', at: 5 },
    options,
  );
  expect(run.error ?? run.output).toEqual(['a@example.com', 5, 'u1', 10]);
});

test('a file of several tools gives each, and a broken one its line', async ({ app }) => {
  const source = `import { tool } from 'ai';\nimport * as z from 'zod';\nconst inputSchema = z.object({ n: z.number() });
export const tools = { up: tool({ inputSchema, execute: ({ n }) => n + 1 }), down: tool({ inputSchema, execute: ({ n }) => n - 1 }) };`;
  const { tools } = await app.read('steps.js', source);
  expect(
    await Promise.all(tools.map(async (tool) => [tool.name, (await app.api('run', tool, { n: 5 })).output])),
  ).toEqual([
    ['up', 6],
    ['down', 4],
  ]);
  expect((await app.read('steps.js', source.replace('z.number', 'z.numbr'))).problems).toEqual([
    expect.stringMatching(/^Line 3: TypeError/),
  ]);
});

test('the name, description and inputs follow the code as it is edited', async ({ app }) => {
  await app.create('TypeScript', 'anything');
  await app.setText(BOOKING);
  await expect(app.name).toHaveValue('book_room');
  await expect(app.description).toHaveValue('Books a room. Returns the booking.');
  await expect(app.description).not.toBeEditable();
  await expect(app.field('code')).toBeVisible();
  await expect(app.field('name')).toBeHidden();

  await app.setText(BOOKING.replace('site:', 'homepage:'));
  await expect(app.field('homepage')).toBeVisible();
  await app.tab('Inputs').click();
  await expect(app.button('Add input')).toBeDisabled();
});
