import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';

/** Makes the tab's writes fail as they do when storage is full, until `window.isFull` is cleared. */
function fillStorage(app) {
  return app.page.evaluate(() => {
    window.isFull = true;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (window.isFull) throw new DOMException('', 'QuotaExceededError');
      return put.apply(this, values);
    };
  });
}

const anotherTab = async (context, site) => Screen.open(await context.newPage(), site.url);

/** Two tabs that have each changed the description, the first without having saved it. */
async function clash(app, context, site) {
  const other = await anotherTab(context, site);
  await fillStorage(app);
  await app.description.fill('mine');
  await expect(app.page.getByRole('alert')).toContainText('not saved');
  await other.description.fill('theirs');
  await expect(app.page.getByText('changed elsewhere')).toBeVisible();
  await app.page.evaluate(() => (window.isFull = false));
  return other;
}

const descriptions = async (app) =>
  (await app.api('list')).map(({ name, description }) => `${name}: ${description}`);

test('typing survives closing the tab at once', async ({ app, context, site }) => {
  await app.editor().click();
  await app.page.keyboard.press('ControlOrMeta+End');
  await app.page.keyboard.type('// last words');
  await app.page.close();
  expect((await (await anotherTab(context, site)).stored('split_bill')).source).toMatch(/\/\/ last words$/);
});

test('an edit that never reached the database is saved on the next visit', async ({ app, context, site }) => {
  await fillStorage(app);
  await app.description.fill('not yet stored');
  await app.page.close();
  await expect((await anotherTab(context, site)).description).toHaveValue('not yet stored');
});

test('two tabs stay in step', async ({ app, context, site }) => {
  const other = await anotherTab(context, site);
  await app.setText('return "from one"');
  await expect(other.editor()).toHaveText('return "from one"');
  await other.name.fill('renamed');
  await expect(app.name).toHaveValue('renamed');
  await app.description.fill('and back');
  await expect(other.list).toContainText('and back');

  await other.choose('Tool actions', 'Delete');
  await other.button('Delete').click();
  await expect(app.page.getByText('deleted in another tab')).toBeVisible();
  await app.button('Keep it').click();
  await expect(other.editor()).toHaveText('return "from one"');
});

for (const [choice, outcome] of Object.entries({
  'Keep mine': ['split_bill: mine'],
  'Use theirs': ['split_bill: theirs'],
  'Keep both': ['split_bill: theirs', 'split_bill_copy: mine'],
})) {
  test(`edits that clash wait for a choice: ${choice}`, async ({ app, context, site }) => {
    const other = await clash(app, context, site);
    expect(await descriptions(other)).toEqual(['split_bill: theirs']);
    await app.button(choice).click();
    await app.saved();
    await expect.poll(() => descriptions(other)).toEqual(outcome);
    await app.page.reload();
    await app.saved();
    expect(await descriptions(app)).toEqual(outcome);
  });
}

test('a tab that missed the news still does not overwrite', async ({ page, context, site }) => {
  await page.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => {}));
  const deaf = await Screen.open(page, site.url);
  const other = await anotherTab(context, site);
  await other.description.fill('theirs');
  await other.saved();
  await deaf.description.fill('mine');
  await expect(page.getByText('changed elsewhere')).toBeVisible();

  await page.close();
  expect(await descriptions(await anotherTab(context, site))).toEqual([
    'split_bill: theirs',
    'split_bill_recovered: mine',
  ]);
});

test('full storage is reported, the work can be downloaded, and saving resumes', async ({
  page,
  context,
  site,
}) => {
  // Set before the database opens, since the browser does not look at the quota for every write.
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 200_000 });
  const app = await Screen.open(page, site.url);
  const text = Array.from({ length: 40_000 }, (_, n) => Math.sin(n).toString(36).slice(3)).join(' ');
  await app.description.fill(text);
  await expect(page.getByRole('alert')).toContainText("The browser's storage is full");
  const file = await app.download(() => app.button('Download all tools').click());
  expect(JSON.parse(file.text).description).toBe(text);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await app.button('Try again').click();
  await app.saved();
  expect((await app.stored('split_bill')).description).toBe(text);
});

test('with storage blocked the app works, says so and offers a download', async ({ page, site }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, 'localStorage', { get: refuse });
  });
  const app = await Screen.open(page, site.url);
  await expect(page.getByText('blocking storage')).toBeVisible();
  await app.create('JavaScript', 'for_now');
  expect(await app.runForModel()).toContain('Hello');
  const file = await app.download(() => app.button('Download all tools').click());
  expect(JSON.parse(file.text).tools.map(({ name }) => name)).toEqual(['for_now', 'split_bill']);
});

test('a database from a newer version is left as it is', async ({ app, context, site }) => {
  const newer = await context.newPage();
  await newer.goto(`${site.url}tool.schema.json`);
  const countAt99 = () =>
    newer.evaluate(
      async (name) => {
        const answer = (request) =>
          new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await answer(indexedDB.open(name, 99));
        return answer(database.transaction('tools').objectStore('tools').count());
      },
      `toolwright:${new URL(site.url).pathname}`,
    );

  await countAt99();
  await expect(app.page.getByText('updated in another tab')).toBeVisible();
  await app.button('Reload').click();
  await expect(app.page.getByText('saved by a newer Toolwright')).toBeVisible();
  await app.api('save', [{ formatVersion: 1, name: 'extra', inputSchema: {} }]);
  expect(await countAt99()).toBe(1);
});

test('two copies of the site on one origin keep their tools apart', async ({ app, context, site }) => {
  await app.name.fill('only_here');
  await app.saved();
  const other = await Screen.open(await context.newPage(), `${site.origin}/other/site/`);
  await expect(other.name).toHaveValue('split_bill');
});
