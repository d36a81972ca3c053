import { randomBytes } from 'node:crypto';
import { serveOnLoopback } from '../support/api.ts';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { expect, test } from '../support/fixtures.ts';
import { js } from '../support/tools.ts';

const names = async (app) => (await app.api('list')).map(({ name }) => name);
const linkField = (app) => app.dialog.getByLabel('Link', { exact: true });

test('a link is read and tried by someone else, with nothing of theirs, until they add it', async ({
  app,
  api,
}) => {
  const source = `const reached = await (async () => fetch("${api.origin}"))().then(() => true, () => false);
context.visited = true;
return [word, env.TOKEN ?? null, reached]; // hunter-two`;
  const more = { name: 'gift', hosts: [api.host], variables: [{ name: 'TOKEN' }], tests: [{ name: 'mine' }] };
  await app.direct.setEnv('API_KEY=hunter-two');
  await app.direct.load(js(source, { word: 'string' }, more));
  await app.field('word').fill('hello');
  await app.button('Share').click();
  await expect(app.dialog).toContainText('gift, code, line 3: The value of the secret API_KEY');
  const bare = await linkField(app).inputValue();
  await app.dialog.getByLabel('Include the values in Try it').check();
  await expect(linkField(app)).not.toHaveValue(bare);
  const withValues = await linkField(app).inputValue();
  await app.dialog.getByLabel('Include 1 test').check();
  await expect(linkField(app)).not.toHaveValue(withValues);
  const whole = await linkField(app).inputValue();
  await expectNoSeriousFindings(app, 'Share');

  const reader = await app.startAfresh();
  await reader.direct.setEnv('TOKEN=of-the-reader');
  await reader.page.goto(bare);
  await reader.page.reload();
  await expect(reader.editor()).toContainText('// [secret API_KEY]');
  await expect(reader.field('word')).toHaveValue('');
  await reader.tab('Tool file').click();
  await expect(reader.editor('Tool file')).toContainText('"gift"');
  await expect(reader.editor('Tool file')).not.toContainText('mine');

  await reader.page.goto(whole);
  await expect(reader.field('word')).toHaveValue('hello');
  await expect(reader.answer).toContainText('No run yet');
  await reader.page.keyboard.press('ControlOrMeta+Enter');
  await reader.tab('Model sees').click();
  await expect(reader.answer.locator('pre')).toHaveText('["hello",null,false]');
  await expectNoSeriousFindings(reader, 'a shared tool');
  expect([await names(reader), api.hits]).toEqual([['split_bill'], []]);

  await reader.button('Add to my tools').click();
  await expect(reader.name).toHaveValue('gift');
  expect((await reader.stored('gift')).tests).toEqual([{ name: 'mine' }]);
  await reader.tab('Access').click();
  await expect(reader.button('Review permissions').first()).toBeVisible();

  for (const [broken, cause] of [
    [whole.slice(0, -20), 'cut off'],
    [whole.replace('#/share/1/', '#/share/3/'), 'newer Toolwright'],
  ]) {
    await reader.page.goto(broken);
    await expect(reader.page.getByRole('alert')).toContainText(cause);
  }
});

test('a tool too long for a link goes as a file, which a link can point to', async ({ app }) => {
  await app.direct.load(js(`return 7 // ${randomBytes(40_000).toString('base64')}`, {}, { name: 'long' }));
  await app.button('Share').click();
  const { text } = await app.export(() => app.button('Export as a file').click());

  const files = {
    '/long.json': text,
    '/two.json': JSON.stringify(['a', 'b'].map((name) => js(`return "${name}"`, {}, { name }))),
    '/code.ts': 'import { tool } from "ai"; export const a = tool({ execute: () => 1 });',
  };
  const asked = [];
  const host = await serveOnLoopback(({ url }, response, cors) => {
    asked.push(url);
    response.writeHead(files[url] ? 200 : 404, cors).end(files[url]);
  });
  await app.button('Share').click();
  await app.button('Hosted file').click();
  await app.dialog.getByLabel('URL of the tool file').fill(`${host.origin}/long.json`);
  const link = await linkField(app).inputValue();
  await app.button('Done').click();

  await app.page.goto(link);
  await expect(app.page.getByText(`points to a tool file on ${host.host}`)).toBeVisible();
  expect(asked).toEqual([]);
  await app.button('Load the file').click();
  expect(await app.runForModel()).toBe('7');

  async function load(name) {
    await app.page.goto(link.replace('long.json', name));
    await expect(app.page.getByText(`${host.origin}/${name}`)).toBeVisible();
    await app.button('Load the file').click();
  }
  await load('gone.json');
  await expect(app.page.getByRole('alert')).toContainText('status 404');
  // Finding the tools in source code would run it.
  await load('code.ts');
  await expect(app.page.getByRole('alert')).toContainText('Its code must run to be read');
  await load('two.json');
  await app.page.getByLabel('Tool in the file').selectOption('b');
  expect(await app.runForModel()).toBe('b');
  expect(await names(app)).toEqual(['long', 'split_bill']);
  host.close();
});
