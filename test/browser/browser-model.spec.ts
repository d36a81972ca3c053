import { serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { tinyModel } from '../support/gguf.ts';
import { Screen } from '../support/screen.ts';
import { objectOf, toolIn } from '../support/tools.ts';

const SCRIPT = { call: ['subject', { n: 21 }], reply: 'It is doubled.', answer: { Happy: true } };
const GGUF = tinyModel(SCRIPT);
const DOUBLE = toolIn('javascript', 'return n * 2;', { n: 'number' });
const MOOD = toolIn(
  'instruction',
  'Is Review happy?',
  { Review: 'string' },
  { outputSchema: objectOf({ Happy: 'boolean' }) },
);

const formOf = ({ page }) => page.getByRole('form', { name: 'Model in this browser' });
const inBrowser = (name) => ({ model: { provider: 'browser', name } });

/** The names of all files in the origin's private file system. */
function keptFiles({ page }) {
  return page.evaluate(async () => {
    const folders = await Array.fromAsync((await navigator.storage.getDirectory()).values());
    return (await Promise.all(folders.map((folder) => Array.fromAsync(folder.keys())))).flat();
  });
}

/** `/stall` and `/cut` send half of the file. */
function serveHub() {
  return serveOnLoopback(({ url }, response, cors) => {
    if (url.startsWith('/moved')) return response.writeHead(302, { ...cors, location: '/files' }).end();
    if (url.startsWith('/missing')) return response.writeHead(404, cors).end();
    response.writeHead(200, { ...cors, 'content-length': url.startsWith('/huge') ? 3e9 : GGUF.length });
    if (url === '/files') return response.end(GGUF);
    response.write(GGUF.subarray(0, 50_000), () => url.startsWith('/cut') && response.destroy());
  });
}

async function download(app, url) {
  await formOf(app).getByLabel('URL of the file').fill(url);
  await app.button('Download', formOf(app)).click();
}

/** The model files and the loaded model would outlast the reused tab's reset. */
const test = base.extend({
  app: async ({ ownProfile, site }, use) => {
    const app = await Screen.open(ownProfile, site.url);
    await app.goTo('Models');
    await app.button('Run one in this browser').click();
    await use(app);
  },
  page: ({ app }, use) => use(app.page),
});

test('a download that fails says why, and one that is stopped leaves nothing', async ({ app, page }) => {
  const hub = await serveHub();
  const form = formOf(app);
  const requested = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await form.getByLabel('Another model').check();
  const faults = { missing: 'status 404', huge: 'over 2 GB', cut: 'Try again' };
  for (const [folder, message] of Object.entries(faults)) {
    await download(app, `${hub.origin}/${folder}/a.gguf`);
    await expect(form.getByRole('alert')).toContainText(message);
  }

  await download(app, `${hub.origin}/stall/a.gguf`);
  await app.goTo('Tools');
  await app.goTo('Models');
  await expect(form).toContainText('Downloading a: 50.0 kB of 103.3 kB');
  await expectNoSeriousFindings(app, 'a download');
  await app.button('Stop', form).click();
  await expect.poll(() => keptFiles(app)).toEqual([]);
  expect(requested.filter((url) => url.includes('wllama'))).toEqual([]);
  hub.close();
});

test('a model is downloaded once, answers inside the page, and is removed', async ({ app, page, site }) => {
  const hub = await serveHub();
  const requested = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await app.api('save', [DOUBLE]);
  await formOf(app).getByLabel('Another model').check();
  await download(app, `${hub.origin}/moved/tiny.gguf?download=true`);
  const card = page.getByRole('group', { name: 'tiny (this browser)' });
  await expect(card).toContainText(/kB on disk · in memory/);
  hub.close();

  await page.reload();
  await expect(card).toContainText('loads when it is first asked');
  await app.goTo('Playground');
  await page.getByLabel('Use drafts').check();
  await page.getByRole('checkbox', { name: /^subject/ }).check();
  await app.editor('Message').fill('Double 21.');
  await app.button('Send').click();
  await expect(page.getByRole('article')).toContainText(/subject.*42.*It is doubled\./s);

  const options = inBrowser('tiny');
  const errorOf = async (tool, Review) => (await app.api('run', tool, { Review }, options)).error.message;
  expect(await errorOf(MOOD, 'long '.repeat(1000))).toContain('over the 4096 tokens');
  const picture = { type: 'string', contentMediaType: 'image/*' };
  const sees = { ...MOOD, inputSchema: objectOf({ Review: picture }) };
  expect(await errorOf(sees, btoa('\x89PNG\r\n\x1a\n and a picture'))).toContain('reads text only');
  const runs = await Promise.all(['Good', 'Fine'].map((Review) => app.api('run', MOOD, { Review }, options)));
  expect(runs.map(({ output, error }) => error ?? output)).toEqual([SCRIPT.answer, SCRIPT.answer]);

  const hosts = requested.filter((url) => url.startsWith('http')).map((url) => new URL(url).origin);
  expect(new Set(hosts)).toEqual(new Set([site.origin, hub.origin]));
  expect(site.requests).toContainEqual(expect.stringMatching(/wllama.*\.wasm$/));

  await app.goTo('Models');
  await app.button('Unload', card).click();
  await expect(card).toContainText('loads when it is first asked');
  await app.button('Remove', card).click();
  await app.button('Remove', app.dialog).click();
  await expect(card).toBeHidden();
  expect(await keptFiles(app)).toEqual([]);
  expect(await errorOf(MOOD, 'Good')).toContain('no file for tiny');
});

test('a file is kept only if it is a model, and one that cannot see tools says so', async ({ app, page }) => {
  const form = formOf(app);
  const choose = (name, buffer) =>
    form.locator('input[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });

  await choose('words.gguf', Buffer.from('Words, and more words than a header has.'));
  await expect(form.getByRole('alert')).toContainText('words is not a GGUF file');
  await choose('half.gguf', GGUF.subarray(0, -1000));
  await expect(form.getByRole('alert')).toContainText(/half could not be loaded.*bounds/);
  expect(await keptFiles(app)).toEqual([]);

  const template = '{% for message in messages %}{{ message.role }}: {{ message.content }}\n{% endfor %}';
  await choose('plain é.GGUF', tinyModel({ ...SCRIPT, template }));
  const card = page.getByRole('group', { name: 'plain é (this browser)' });
  await app.button('Test connection', card).click();
  await expect(card).toContainText(/No tool calls.*no place for tools/);

  await app.button('Run one in this browser').click();
  await choose('plain é.gguf', GGUF);
  await expect(form.getByRole('alert')).toContainText('is here already');
  expect(await keptFiles(app)).toHaveLength(1);
});
