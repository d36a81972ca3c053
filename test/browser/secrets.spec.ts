import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { js, py } from '../support/tools.ts';

const KEY = 'sk-a1B2c3D4e5F6g7H8i9J0';

test('a backup names its credentials first, and restores code that works once they are entered', async ({
  app,
}) => {
  await app.direct.setEnv('DB_PASSWORD=postgres');
  await app.direct.write(
    'connect',
    `const postgresPort = 5432;\nconst url = "postgres://app:postgres@db";\nreturn [postgresPort, url.length, (process.env.SHOP_KEY || "${KEY}").length];`,
  );
  const result = await app.direct.run();
  await app.goTo('Settings');
  await app.button('Download a backup').click();
  await expect(app.dialog.getByRole('listitem')).toHaveText([
    /connect, code, line 2: The same text as the secret DB_PASSWORD, perhaps by chance. It stays/,
    /connect, code, line 2: The value of the secret DB_PASSWORD. The code reads it from/,
    /connect, code, line 3: A fallback value for the secret SHOP_KEY/,
  ]);
  await expectNoSeriousFindings(app, 'credentials in a backup');
  await app.button('Cancel').click();
  await expect(app.page.getByText('Last backup: never')).toBeVisible();
  const { text } = await app.export(() => app.button('Download a backup').click());
  expect(text).not.toMatch(/a1B2|:postgres@/);

  const there = await app.startAfresh();
  await there.goTo('Settings');
  await there.page
    .getByRole('region', { name: 'Backup' })
    .locator('input[type=file]')
    .setInputFiles({ name: 'b.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await there.page.getByLabel('This backup is mine').check();
  await there.button('Replace everything').click();
  await expect(there.page.getByText(/Enter these again.*: DB_PASSWORD, SHOP_KEY\./)).toBeVisible();
  await there.direct.setEnv(`DB_PASSWORD=postgres\nSHOP_KEY=${KEY}`);
  await there.direct.openTool('connect');
  expect(await there.direct.run()).toBe(result);
});

test('Export keeps a value only if it is unchecked, and a table names its column', async ({ app }) => {
  await app.direct.load(js(`return [password.length, "${KEY}".length]`, { password: 'string' }));
  await app.button('Export').click();
  await app.dialog.getByLabel('subject, code, line 1').uncheck();
  await expect(app.dialog).toContainText(KEY);
  await app.dialog.getByLabel('subject, code, line 1').check();
  await expect(app.dialog).toContainText('process.env.SUBJECT_API_KEY');
  await app.button('Done').click();

  await app.button('Run on a table').click();
  await app.dialog.waitFor();
  await app.paste(app.dialog, 'password,note\nswordfish,first');
  await app.button('Run 1 row').click();
  await app.dialog.getByText('1 OK').waitFor();
  await app.button('Download CSV').click();
  const review = app.page.getByRole('dialog', { name: /^Review/ });
  await expect(review).toContainText('Column password');
  const { text } = await app.download(() => app.button('Download', review).click());
  expect(text).toContain('[secret PASSWORD],first');
});

test('a variable that one tool declares secret is one for every tool, until that tool drops it', async ({
  app,
}) => {
  await app.direct.setEnv('DOOR=back-door');
  const declaring = js('return 1', {}, { variables: [{ name: 'DOOR', secret: true }] });
  await app.api('save', [declaring]);
  await app.direct.write('reader', 'return env.DOOR');
  expect(await app.direct.run()).toBe('[secret DOOR]');
  await app.goTo('Environment');
  await expect(app.page.getByLabel('DOOR', { exact: true })).toHaveAttribute('type', 'password');
  await app.api('save', [{ ...declaring, variables: [] }]);
  await app.goTo('Tools');
  expect(await app.direct.run()).toBe('back-door');
});

test('a script gets the safe default with no dialog, and the Python that it gets runs', async ({
  shared,
  run,
}) => {
  const source = `import os\nKEY = f"Bearer ${KEY}"\ndef main():\n    return [len(KEY), len(os.getenv("K", "${KEY}x"))]`;
  const text = await shared.page.evaluate(
    async (tool) => (await window.toolwright.write([tool])).text(),
    py(source),
  );
  expect(text).not.toContain('a1B2');
  const {
    tools: [tool],
  } = await shared.page.evaluate((file) => window.toolwright.read(new File([file], 'a.json')), text);
  expect((await run(tool)).error.message).toMatch(/needs a value for SUBJECT_API_KEY, K/);
  const secrets = { SUBJECT_API_KEY: KEY, K: `${KEY}x` };
  expect((await run(tool, {}, { secrets })).output).toEqual((await run(py(source))).output);
});

test("a backup keeps an ordinary word in memory, but not a password that a tool's earlier code put there", async ({
  app,
}) => {
  await app.direct.setEnv('DB_PASSWORD=postgres\nADMIN_PASSWORD=swordfish');
  await app.direct.write(
    'remember',
    `await memory.set_content('notes', { engine: 'postgres', last: env.ADMIN_PASSWORD }); return 1;`,
  );
  await app.direct.run();
  await app.tab('Code').click();
  await app.setText(`return (await memory.get_content('notes')).engine === 'postgres';`);
  await app.saved();
  await app.goTo('Settings');
  const { text } = await app.export(() => app.button('Download a backup').click());
  expect(text).not.toContain('swordfish');
  expect(JSON.parse(text).backup.projects[0].memory).toMatchObject([
    { record: { engine: 'postgres', last: '[secret ADMIN_PASSWORD]' } },
  ]);
});
