// Where other sites can read all that this one stores, secrets and API keys last for the tab.
import { readFile } from 'node:fs/promises';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { dumpDatabase, loadDatabase } from '../support/database.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

/** One user's folder among many. The unit tests have the other kinds of shared origin. */
const PATH = '/~user/site/';
const MODEL = { id: 'm', provider: 'openai', name: 'm', baseUrl: 'https://models.test/v1', service: 'Other' };

const test = base.extend({
  url: ({ site }, use) => use(site.origin + PATH),

  /** Opened on what an earlier release stored in clear. */
  app: async ({ newTab, url }, use) => {
    const page = await newTab();
    await page.goto(`${url}tool.schema.json`);
    await loadDatabase(
      page,
      JSON.parse(await readFile(new URL('../fixtures/database-2.json', import.meta.url))),
    );
    await page.evaluate(
      ([name, settings]) => localStorage.setItem(name, JSON.stringify(settings)),
      [`toolwright:${PATH}:models`, { models: [MODEL], keys: { [MODEL.baseUrl]: 'remembered-key' } }],
    );
    expect(await sharedStorage(page)).toContain('not-a-real-secret');
    await use(await Screen.open(page, url));
  },
});

/** All that another site on the origin could read in a tab of its own. */
async function sharedStorage(page) {
  return JSON.stringify([await dumpDatabase(page), await page.evaluate(() => ({ ...localStorage }))]);
}

test('what was stored in clear moves to the tab, which offers a copy and still uses it', async ({
  app,
  context,
}) => {
  const { page } = app;
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const banner = page.getByText(/no longer stored: the API key for https:\/\/models.test\/v1, API_KEY/);
  await expect(banner).toContainText('This tab has them until it closes');
  await expectNoSeriousFindings(app, 'moved secrets');
  await app.button('Copy the values').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /not-a-real-secret\n.*remembered-key/,
  );

  await app.direct.setEnv('SHOP_TOKEN=open-sesame');
  await app.direct.write('reader', 'return [env.API_KEY?.length, env.SHOP_TOKEN?.length, env.REGION]');
  await app.goTo('Settings');
  const { text } = await app.download(() => app.button('Download a backup').click());
  await page
    .getByRole('region', { name: 'Backup' })
    .locator('input[type=file]')
    .setInputFiles({ name: 'b.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  await page.getByLabel('This backup is mine').check();
  await app.button('Replace everything').click();
  await expect(page.getByText('Restored 6 tools')).toBeVisible();
  await app.reloadWhenSafe();
  await app.openTool('reader');
  expect(await app.direct.run()).toBe('[17,11,"eu"]');

  await app.goTo('Models');
  await expect(page.getByText('API key kept until this tab closes')).toBeVisible();
  await app.button('Edit').click();
  await expect(page.getByLabel('API key')).toHaveValue('remembered-key');
  await expect(page.getByLabel('Remember the API key')).toBeHidden();
  expect(text + (await sharedStorage(page))).not.toMatch(/not-a-real-secret|remembered-key|open-sesame/);
});

test('another tab has no secret, and one that is marked or declared later leaves the storage too', async ({
  app,
  loadTab,
  url,
}) => {
  await app.direct.setEnv('SHOP_TOKEN=open-sesame');
  const other = await loadTab(url);
  await expect(other.page.getByText(/no longer stored.*Enter them again/)).toBeVisible();
  await other.button('Dismiss').click();
  await other.goTo('Environment');
  await expect(other.page.getByLabel('SHOP_TOKEN', { exact: true })).toHaveValue('');
  await expect(other.page.getByText(/no longer stored/)).toBeHidden();

  // Neither name looks like a secret's. One is marked so, and a tool declares the other.
  await app.direct.setEnv('DOOR=back-door\nGATE=side-gate');
  await app.goTo('Environment');
  await app.page.getByRole('group', { name: 'Variable DOOR' }).getByLabel('Secret').check();
  await other.direct.load(js('return env.DOOR', {}, { variables: [{ name: 'GATE', secret: true }] }));
  await expect(other.page.getByText(/no longer stored: GATE/)).toBeVisible();
  await other.tryIt.getByLabel(/^DOOR/).fill('back-door');
  await other.page.keyboard.press('Enter');
  expect(await other.direct.run()).toBe('[secret DOOR]');
  expect(await sharedStorage(app.page)).not.toMatch(/back-door|side-gate|open-sesame/);
});
