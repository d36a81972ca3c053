import { fillStorage, holdWrites, leaveApp } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { Screen } from '../support/screen.ts';
import { js } from '../support/tools.ts';

/** Two tabs that have each changed the description, the first without having saved it. */
async function clash(app, openTab) {
  const other = await openTab();
  const makeRoom = await fillStorage(app.page);
  await app.description.fill('mine');
  await expect(app.page.getByRole('alert')).toContainText('not saved');
  await other.description.fill('theirs');
  await expect(app.page.getByText('changed elsewhere')).toBeVisible();
  await makeRoom();
  return other;
}

const descriptions = async (app) =>
  (await app.api('list')).map(({ name, description }) => `${name}: ${description}`);

test('typing survives closing the tab at once', async ({ context, openTab, site }) => {
  // In a process of its own, which ends with it.
  const app = await Screen.open(await context.newPage(), site.url);
  await app.editor().click();
  await app.page.keyboard.press('ControlOrMeta+End');
  await app.page.keyboard.type('// last words');
  await app.page.close();
  expect((await (await openTab()).stored('split_bill')).source).toMatch(/\/\/ last words$/);
});

test('an edit that never reached the database is saved on the next visit', async ({ loadTab, openTab }) => {
  const app = await loadTab();
  await fillStorage(app.page);
  await app.description.fill('not yet stored');
  await app.page.close();
  await expect((await openTab()).description).toHaveValue('not yet stored');
});

test('two tabs stay in step', async ({ app, openTab }) => {
  const other = await openTab();
  await other.name.fill('renamed');
  await expect(app.name).toHaveValue('renamed');
  await app.description.fill('and back');
  await expect(other.list).toContainText('and back');
  // Last, since the inputs then follow the code, in a write that an edit in the other tab could clash with.
  await app.setText('return "from one"');
  await expect(other.editor()).toHaveText('return "from one"');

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
  test(`edits that clash wait for a choice: ${choice}`, async ({ app, openTab }) => {
    const other = await clash(app, openTab);
    expect(await descriptions(other)).toEqual(['split_bill: theirs']);
    await app.button(choice).click();
    await app.saved();
    await expect.poll(() => descriptions(other)).toEqual(outcome);
    await app.reopen();
    expect(await descriptions(app)).toEqual(outcome);
  });
}

test('full storage is reported, the work can be downloaded, and saving resumes', async ({
  ownProfile: page,
  site,
}) => {
  // Set before the database opens, since the browser does not look at the quota for every write.
  const devtools = await page.context().newCDPSession(page);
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

test('with storage blocked the app works, says so and offers a download', async ({ newTab, site }) => {
  const page = await newTab();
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
  expect(await app.direct.run()).toContain('Hello');
  const file = await app.download(() => app.button('Download all tools').click());
  expect(JSON.parse(file.text).tools.map(({ name }) => name)).toEqual(['for_now', 'split_bill']);
});

test('a database from a newer version is left as it is', async ({ newTab, loadTab, site }) => {
  const app = await loadTab();
  const newer = await newTab();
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

test('two copies of the site on one origin keep their tools apart', async ({ app, loadTab, site }) => {
  await app.name.fill('only_here');
  await app.saved();
  const other = await loadTab(`${site.origin}/other/site/`);
  await expect(other.name).toHaveValue('split_bill');
});

test('closing the tab during a run leaves nothing half done', async ({ loadTab, openTab }) => {
  const app = await loadTab();
  const source =
    'await memory.set_content("s", { n: 1 }); context.n = 1; console.log("under way"); for (;;);';
  await app.direct.write('endless', source);
  await app.button('Run').click();
  await expect(app.answer).toContainText('under way');
  await app.page.close();

  // The run's lock on memory went with its tab.
  const next = await openTab();
  await expect(next.editor()).toHaveText(source);
  await next.setText('return [await memory.get_content("s"), context.n]');
  expect(await next.direct.run()).toBe('[null,null]');
});

test('closing the tab during an import leaves nothing half done', async ({ loadTab, openTab }) => {
  const app = await loadTab();
  const tools = ['first', 'second'].map((name) => js('return 1', {}, { name }));
  await app.pickFiles({ name: 'tools.json', text: JSON.stringify({ formatVersion: 1, tools }) });
  // Holds the transaction open, with the tools written but not committed.
  await app.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    const hold = (store) => (store.count().onsuccess = () => hold(store));
    IDBObjectStore.prototype.put = function (record) {
      if (record.name === 'second') window.isHeld = Boolean(hold(this));
      return put.call(this, record);
    };
  });
  await app.button('Import 2 tools').click();
  await app.page.waitForFunction(() => window.isHeld);
  const asking = app.page.waitForEvent('dialog');
  await app.page.close({ runBeforeUnload: true });
  await (await asking).accept();
  const names = (await (await openTab()).api('list')).map(({ name }) => name);
  expect(names).toEqual(['split_bill']);
});

test('the browser asks before closing only while that would drop a choice', async ({ app, page }) => {
  await app.direct.load(js('return 1', {}, { hosts: ['api.example.com'] }));
  await app.tab('Access').click();
  const allowed = page.getByLabel('Allowed');
  const choices = [
    () => allowed.check(),
    () => allowed.uncheck(),
    () => app.choose('Tool actions', 'Archive'),
  ];

  const saveEdit = await holdWrites(page);
  await app.name.fill('in_the_journal');
  await expect(page.getByText('Saving…')).toBeVisible();
  expect(await app.asksBeforeClosing()).toBe(false);
  await saveEdit();
  await app.saved();

  for (const choose of choices) {
    const save = await holdWrites(page);
    await choose();
    await expect.poll(() => app.asksBeforeClosing()).toBe(true);
    await save();
    await app.safeToClose();
  }
});

test('a procedure that cannot be saved stays on screen, goes into a backup, and is saved beside a rival', async ({
  app,
  openTab,
  site,
}) => {
  await app.goTo('Procedures');
  await app.button('New procedure').click();
  await expect(app.page.getByRole('link', { name: /^Unnamed/ })).toBeVisible();
  await app.safeToClose();
  const makeRoom = await fillStorage(app.page);
  await app.setText('Not yet stored.', 'Instructions');
  await expect(app.page.getByRole('alert')).toContainText('Your edits to a procedure are not saved');

  const other = await openTab(`${site.url}#/procedures`);
  await other.page.getByRole('link', { name: /^Unnamed/ }).click();
  await other.setText('Stored meanwhile.', 'Instructions');
  await other.button('New procedure').click();
  await other.page.getByLabel('Procedure name').fill('Theirs');
  await expect(app.page.getByRole('link', { name: /^Theirs/ })).toBeVisible();
  await expect(app.editor('Instructions')).toHaveText('Not yet stored.');
  expect((await app.download(() => app.button('Download a backup').click())).text).toContain(
    'Not yet stored.',
  );

  await makeRoom();
  await app.button('Try again').click();
  await expect(app.page.getByText('are not saved')).toBeHidden();
  await expect(app.page.getByText('Another tab changed the same procedure')).toBeVisible();
  const copy = app.page.getByRole('link', { name: /other tab/ });
  await expect(copy).toBeVisible();
  await app.reopen();
  await expect(app.editor('Instructions')).toHaveText('Not yet stored.');
  await copy.click();
  await expect(app.editor('Instructions')).toHaveText('Stored meanwhile.');
});

test('evicted storage is reported, both while the app is open and on the next visit', async ({
  ownProfile,
  site,
}) => {
  const app = await Screen.open(ownProfile, site.url);
  await app.description.fill('only in this tab');
  await app.saved();
  // Holds reads open, so that the storage goes in the middle of them.
  await app.page.evaluate(() => {
    const { getAll } = IDBObjectStore.prototype;
    const hold = (store) => (store.count().onsuccess = () => hold(store));
    IDBObjectStore.prototype.getAll = function (...values) {
      window.isHeld = Boolean(hold(this));
      return getAll.apply(this, values);
    };
  });
  await app.goTo('Traces');
  await app.page.waitForFunction(() => window.isHeld);
  const devtools = await ownProfile.context().newCDPSession(app.page);
  await devtools.send('Storage.clearDataForOrigin', { origin: site.origin, storageTypes: 'indexeddb' });
  await expect(app.page.getByText('closed or cleared the storage')).toBeVisible();
  await app.goTo('Environment');
  await expect(app.page.getByText(/memory stores\. The browser's storage has been closed/)).toBeVisible();
  await app.goTo('Tools');
  expect(await app.direct.run()).toContain('96.88');
  const file = await app.download(() => app.button('Download all tools').click());
  expect(JSON.parse(file.text).description).toBe('only in this tab');

  await leaveApp(app.page, site);
  await app.page.goto(site.url);
  await expect(app.page.getByText('has deleted the tools that were here')).toBeVisible();
});
