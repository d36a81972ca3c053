// One tool with a secret, from the editor through a saved test and a backup to a server.
import { unzipSync } from 'fflate';
import { readFile } from 'node:fs/promises';
import { expect } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { test, textOf } from './fixtures.ts';

/** Only its Secret checkbox says that SHOP_DOOR is one. */
const ENV = { SHOP_DOOR: 'open-sesame-4711', DB_PASSWORD: 'postgres' };
const ENV_FILE = Object.entries(ENV)
  .map((pair) => pair.join('='))
  .join('\n');
const RESULT = '{"order":{"port":5432,"count":2},"sent":"Door [secret SHOP_DOOR]"}';

const sourceFor = (api, count) => `const postgresPort = 5432; // The default of postgres.
const reply = await fetch('${api.origin}/orders', {
  method: 'POST',
  headers: { authorization: 'Door ' + env.SHOP_DOOR },
  body: JSON.stringify({ port: postgresPort, count: ${count} }),
});
const { body, headers } = await reply.json();
return { order: JSON.parse(body), sent: headers.authorization };`;

async function expectTests(app, outcome) {
  await app.tab('Tests').click();
  await app.button('Run 1 test').click();
  await expect(app.page.getByRole('status', { name: 'Test results' })).toContainText(outcome);
}

test(
  'a tool that posts with a secret is tested, restored in a new profile and served, with one result',
  { tag: '@node' },
  async ({ app, api, browser, site, server }) => {
    await app.pasteEnv(ENV_FILE);
    await app.goTo('Environment');
    await app.page.getByRole('group', { name: 'Variable SHOP_DOOR' }).getByLabel('Secret').check();
    await app.goTo('Tools');
    await app.write('place_order', sourceFor(api, 2));
    await app.button('Run').click();
    await app.button('Allow').click();
    await app.tab('Model sees').click();
    await expect(app.answer.locator('pre')).toHaveText(RESULT);
    await app.button('Save as test').click();
    await app.button('Save test').click();
    await expectTests(app, '1 passed');

    await app.goTo('Settings');
    const backup = await app.export(() => app.button('Download a backup').click());
    expect(backup.text).not.toContain(ENV.SHOP_DOOR);
    await app.goTo('Tools');
    await app.tab('Code').click();
    await app.setText(sourceFor(api, 3));
    await expectTests(app, '1 failed');

    const profile = await browser.newContext({ serviceWorkers: 'block' });
    const there = await Screen.open(await profile.newPage(), site.url);
    await there.goTo('Settings');
    await there.page
      .getByRole('region', { name: 'Backup' })
      .locator('input[type=file]')
      .setInputFiles({ name: backup.name, mimeType: 'application/json', buffer: Buffer.from(backup.text) });
    await there.page.getByLabel('This backup is mine').check();
    await there.button('Replace everything').click();
    await expect(there.page.getByText(/Enter these again.*: DB_PASSWORD, SHOP_DOOR\./)).toBeVisible();
    await there.pasteEnv(ENV_FILE);
    await there.openTool('place_order');
    expect((await there.stored('place_order')).source).toBe(sourceFor(api, 2));
    await expectTests(there, '1 passed');
    expect(await there.runForModel()).toBe(RESULT);

    await there.button('Export').click();
    await there.dialog.getByRole('radio', { name: 'Node server' }).check();
    const [download] = await Promise.all([
      there.page.waitForEvent('download'),
      there.button('Download', there.dialog).click(),
    ]);
    // Over a copy whose packages are installed.
    for (const [path, bytes] of Object.entries(unzipSync(await readFile(await download.path()))))
      server.write(path, bytes);
    await profile.close();

    server.write('.env', ENV_FILE);
    const client = await server.overStdio();
    const calls = Array.from({ length: 6 }, () => client.callTool({ name: 'place_order', arguments: {} }));
    expect((await Promise.all(calls)).map(textOf)).toEqual(Array(6).fill(RESULT));
    // Two runs in the page and six on the server. No saved test reached the API.
    expect(api.hits.map(({ headers, body }) => [headers.authorization, body])).toEqual(
      Array(8).fill([`Door ${ENV.SHOP_DOOR}`, '{"port":5432,"count":2}']),
    );
  },
);
