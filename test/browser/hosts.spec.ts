import { holdWrites } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

const get = (url) => `return (await (await fetch('${url}')).json()).url;`;

test('a new host is asked about once, with the clock paused, and the grant can be taken back', async ({
  api,
  ownProfile: page,
  site,
}) => {
  const app = await Screen.open(page, site.url);
  await app.direct.load(js(get(`${api.origin}/moved`), {}, { limits: { timeoutMs: 20_000 } }));
  await page.clock.install();
  await app.button('Run').click();
  await app.button('Deny').click();
  await expect(app.answer).toContainText('not granted that host');

  await app.button('Run').click();
  await expect(app.dialog).toBeVisible();
  await page.clock.fastForward(21_000);
  expect(api.hits).toEqual([]);
  await app.button('Allow').click();
  await expect(app.answer).toContainText('answered with a redirect');

  await app.tab('Access').click();
  const host = page.getByRole('group', { name: `Host ${api.host}` });
  await host.getByLabel('Follow redirects').check();
  await app.reopen();
  expect(await app.direct.run()).toBe('/after-move');
  expect(api.hits.at(-1).headers.cookie).toBeUndefined();

  await host.getByLabel('Allowed').uncheck();
  await expect(host.getByLabel('Follow redirects')).toBeDisabled();
  await app.button('Run').click();
  await expect(app.dialog).toContainText(`reach ${api.host}?`);
});

test('a choice about a host counts at once, however slowly it is stored', async ({ app, api, page }) => {
  await app.direct.load(js(get(api.origin), {}, { hosts: [api.host, 'a.example', 'b.example'] }));
  await app.tab('Access').click();
  const allowed = (host) => page.getByRole('group', { name: `Host ${host}` }).getByLabel('Allowed');
  await allowed(api.host).check();
  await app.reopen();

  const save = await holdWrites(page);
  await allowed(api.host).uncheck();
  await allowed('a.example').check();
  await allowed('b.example').check();
  await app.button('Run').click();
  await save();
  await expect(app.dialog).toContainText(`reach ${api.host}?`);
  expect(api.hits).toEqual([]);

  await app.reopen();
  await expect(allowed('a.example')).toBeChecked();
  await expect(allowed('b.example')).toBeChecked();
  await expect(allowed(api.host)).not.toBeChecked();
});

test('an API that refuses pages can be called by hand, and its reply kept as a test', async ({
  app,
  api,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.direct.load(js(get(`${api.origin}/no-cors`)));
  await app.tab('Access').click();
  await page.getByLabel('Another host').fill(`${api.origin}/any/path`);
  await app.button('Allow host').click();
  await expect(page.getByLabel('Allowed')).toBeChecked();
  await app.direct.run();
  await expect(app.answer).toContainText('CORS');
  await app.button('Copy as curl').click();
  expect(await app.inPage(() => navigator.clipboard.readText())).toContain(`--url '${api.origin}/no-cors'`);

  await app.button('Paste the response').click();
  await app.dialog.getByRole('textbox').fill('HTTP/2 200\nset-cookie: id=1\n\n{"url": "by hand"}');
  await app.button('Run with this response').click();
  await expect(app.answer).toContainText('"by hand"');
  await app.button('Save as test').click();
  await app.button('Save test').click();
  await app.button('Forget them').click();

  const [tool] = (await app.api('list')).filter(({ hosts }) => hosts);
  expect(JSON.stringify(tool.tests)).not.toContain('cookie');
  expect(await app.api('test', tool)).toMatchObject([{ passed: true, run: { output: 'by hand' } }]);
});
