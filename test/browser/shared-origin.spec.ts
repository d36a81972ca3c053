import { readFile } from 'node:fs/promises';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { dumpDatabase, loadDatabase } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

test.use({ serviceWorkers: 'block', permissions: ['clipboard-read', 'clipboard-write'] });

const ORIGIN = 'https://name.github.io';
const MODEL = { id: 'm', provider: 'openai', name: 'm', baseUrl: 'https://models.test/v1', service: 'Other' };

/** All that another site on the origin could read in a tab of its own. */
async function sharedStorage(page) {
  return JSON.stringify([await dumpDatabase(page), await page.evaluate(() => ({ ...localStorage }))]);
}

test('on a shared origin, secrets and API keys last for the tab, also those stored before', async ({
  page,
  context,
  site,
}) => {
  // The browser gets every file of that origin from the site on loopback.
  await context.route(`${ORIGIN}/**`, async (route) =>
    route.fulfill({
      response: await route.fetch({ url: route.request().url().replace(ORIGIN, site.origin) }),
    }),
  );
  const url = site.url.replace(site.origin, ORIGIN);
  await loadDatabase(
    page,
    { url },
    JSON.parse(await readFile(new URL('../fixtures/database-2.json', import.meta.url))),
  );
  await page.evaluate(
    (settings) => localStorage.setItem('toolwright:/someone/site/:models', JSON.stringify(settings)),
    { models: [MODEL], keys: { [MODEL.baseUrl]: 'remembered-key' } },
  );
  expect(await sharedStorage(page)).toContain('not-a-real-secret');

  const app = await Screen.open(page, url);
  const banner = page.getByText(/no longer stored: the API key for https:\/\/models.test\/v1, API_KEY/);
  await expect(banner).toContainText('This tab has them until it closes');
  await expectNoSeriousFindings(app, 'moved secrets');
  await app.button('Copy the values').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /not-a-real-secret\n.*remembered-key/,
  );

  await app.pasteEnv('SHOP_TOKEN=open-sesame');
  await app.write('reader', 'return [env.API_KEY?.length, env.SHOP_TOKEN?.length, env.REGION]');
  await app.saved();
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
  expect(await app.runForModel()).toBe('[17,11,"eu"]');
  await app.goTo('Models');
  await expect(page.getByText('API key kept until this tab closes')).toBeVisible();
  await app.button('Edit').click();
  await expect(page.getByLabel('API key')).toHaveValue('remembered-key');
  await expect(page.getByLabel('Remember the API key')).toBeHidden();
  expect(text + (await sharedStorage(page))).not.toMatch(/not-a-real-secret|remembered-key|open-sesame/);

  const other = await Screen.open(await context.newPage(), url);
  await expect(other.page.getByText(/no longer stored.*Enter them again/)).toBeVisible();
  await other.button('Dismiss').click();
  await other.goTo('Environment');
  await expect(other.page.getByLabel('SHOP_TOKEN', { exact: true })).toHaveValue('');
  await expect(other.page.getByText(/no longer stored/)).toBeHidden();

  // Neither name looks like a secret's. One is marked so, and a tool declares the other.
  await app.goTo('Tools');
  await app.pasteEnv('DOOR=back-door\nGATE=side-gate');
  await app.goTo('Environment');
  await page.getByRole('group', { name: 'Variable DOOR' }).getByLabel('Secret').check();
  await other.api('save', [js('return env.DOOR', {}, { variables: [{ name: 'GATE', secret: true }] })]);
  await expect(other.page.getByText(/no longer stored: GATE/)).toBeVisible();
  await other.goTo('Tools');
  await other.openTool('subject');
  await other.tryIt.getByLabel(/^DOOR/).fill('back-door');
  await other.page.keyboard.press('Enter');
  expect(await other.runForModel()).toBe('[secret DOOR]');
  expect(await sharedStorage(page)).not.toMatch(/back-door|side-gate/);
});
