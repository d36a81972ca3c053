import { expectNoneInEitherTheme } from '../support/axe.ts';
import { test, turnLiveServerOn } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';

const status = (app, text) =>
  expect(app.page.getByRole('status').getByText(text, { exact: true })).toBeVisible();

/** Gives the code. */
async function askToPair(app, command) {
  await app.page.getByLabel('Port', { exact: true }).fill(String(command.port));
  await app.page.getByRole('button', { name: 'Pair', exact: true }).click();
  return app.page.getByLabel('Pairing code').textContent();
}

const stored = (app) =>
  app.inPage(() => ({ local: JSON.stringify(localStorage), session: JSON.stringify(sessionStorage) }));
const TOKEN = /[\da-f]{64}/;

test('the CORS error offers the bridge, and a hosted copy pairs once it is confirmed at both ends', async ({
  command,
  ownProfile: page,
  site,
  api,
}) => {
  const served = await command.serve();
  const urls = [];
  page
    .on('request', (request) => urls.push(request.url()))
    .on('websocket', (socket) => urls.push(socket.url()));
  const app = await Screen.open(page, site.url);
  await app.direct.write('corsless', `return (await fetch('${api.origin}/no-cors')).status`);
  await app.tryIt.getByRole('button', { name: 'Run' }).first().click();
  await app.dialog.getByRole('button', { name: 'Allow' }).click();
  await app.button('Set up the bridge…').click();
  await status(app, 'Not paired');
  expect(urls.filter((url) => /^(http|ws)/.test(url) && !url.startsWith(site.url))).toEqual([
    `${api.origin}/no-cors`,
  ]);

  await askToPair(app, command);
  await expectNoneInEitherTheme(app, 'Pairing');
  await expect.poll(() => served.printed).toContain(`${site.origin} asks to be paired.`);
  served.type('y');
  await expect(app.dialog.getByRole('alert')).toHaveText('The code that was typed is wrong.');
  expect((await stored(app)).local).not.toMatch(TOKEN);

  served.type(await askToPair(app, command));
  await status(app, 'Connected');
  await app.button('Done').click();
  await app.button('Run through the bridge').click();
  await expect(app.answer).toContainText('200');

  // Both ends remember.
  await served.stop();
  await page.reload();
  await app.goTo('Settings');
  await status(app, 'Not connected');
  await command.serve();
  await status(app, 'Connected');
  await expectNoneInEitherTheme(app, 'Settings', '[aria-label=Bridge]');
  await turnLiveServerOn(app);
  expect(await (await command.client()).text('corsless')).toBe('200');

  await app.goTo('Settings');
  await page.getByLabel("Send tools' requests through the bridge").uncheck();
  expect(await (await command.client()).text('corsless')).toContain('CORS');
  await app.button('Unpair').click();
  await status(app, 'Not paired');
  expect((await stored(app)).local).not.toMatch(TOKEN);
  await expect.poll(async () => (await command.run('unpair', site.url)).printed).toContain('is not paired');
});

test('on a shared origin the token stays in the tab, and the terminal can take it back', async ({
  command,
  ownProfile,
  site,
}) => {
  const app = await Screen.open(ownProfile, `${site.origin}/~ann/site/#/settings`);
  const alert = app.page.getByRole('region', { name: 'Bridge' }).getByRole('alert');
  const pair = app.page.getByRole('button', { name: 'Pair', exact: true });
  await app.page.getByLabel('Port', { exact: true }).fill(String(command.port));
  await pair.click();
  await expect(alert).toContainText('command is not running');
  await (await command.client()).names();
  await pair.click();
  await expect(alert).toContainText('has no terminal');

  const served = await command.serve();
  await askToPair(app, command);
  await app.button('Cancel').click();
  await expect.poll(() => served.printed).toContain('The page withdrew its request.');
  served.type(await askToPair(app, command));
  await status(app, 'Connected');
  const { local, session } = await stored(app);
  expect([TOKEN.test(local), TOKEN.test(session)]).toEqual([false, true]);

  expect(await command.run('unpair', site.url)).toEqual({ status: 0, printed: `Unpaired ${site.origin}.\n` });
  await status(app, 'Not paired');
  await expect(app.page.getByText('The command no longer knows this page.')).toBeVisible();
});

test('the served page is paired again when it comes from the offline cache', async ({ command, browser }) => {
  const served = await command.serve();
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const app = await Screen.open(await context.newPage(), `${command.url}#/settings`);
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  await served.stop();
  await app.page.reload();
  await status(app, 'Not connected');
  await command.serve();
  await status(app, 'Connected');
  await context.close();
});
