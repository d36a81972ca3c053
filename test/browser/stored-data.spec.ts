// The files in test/fixtures were written by released versions. Add to them, and never change one.
import { readFile } from 'node:fs/promises';
import { expectNoSeriousFindings } from '../support/axe.ts';
import { dumpDatabase, loadDatabase, recordsOf } from '../support/database.ts';
import { expect, test } from '../support/fixtures.ts';
import { stopApp } from '../support/lifecycle.ts';
import { Screen } from '../support/screen.ts';

const pathOf = (name) => new URL(`../fixtures/${name}`, import.meta.url);
const fixture = (name) => readFile(pathOf(name), 'utf8');
const dumpOf = async (version) => JSON.parse(await fixture(`database-${version}.json`));
const main = (app) => app.page.getByRole('main');
const damageBanner = (app) => app.page.getByText('Some stored records are damaged');

async function openWith(page, dump) {
  await stopApp(page);
  await loadDatabase(page, dump);
  await Screen.start(page);
}

async function chooseFile(app, button, text) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.button(button).click()]);
  await chooser.setFiles({ name: 'file.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function downloadBackup(app) {
  await app.goTo('Settings');
  return (await app.download(() => app.button('Download a backup').click())).text;
}

async function restore(app, text) {
  await app.goTo('Settings');
  await chooseFile(app, 'Restore a backup…', text);
  await app.page.getByLabel('This backup is mine').check();
  await app.button('Replace everything').click();
  await expect(app.page.getByText(/Restored [56] tools/)).toBeVisible();
}

async function expectWorkspace(app, version) {
  const names = ['count', 'double', 'greet', 'region', ...(version > 2 ? ['shared'] : [])];
  await expect(app.list.getByRole('link')).toHaveText(names.map((name) => new RegExp(`^${name}`)));
  await app.goTo('Traces');
  await expect(main(app)).toContainText(`${Math.min(version, 2) + 1} traces shown`);
  await app.direct.openTool('count');
  await expect(main(app)).toContainText('Edited since v');
  expect(await app.direct.run()).toBe('[2,"eu"]');
  await app.direct.openTool('region');
  expect(await app.direct.run()).toBe('eu');
  if (version > 1) {
    for (const [screen, item, content] of [
      ['Playground', 'What is twice 21?', 'It is 42.'],
      ['Procedures', 'Doubling', '/use @double'],
      ['Evaluations', 'Routing', '1 case · each asked 3 times'],
    ]) {
      await app.goTo(screen);
      if (screen === 'Playground') await app.tab('Conversations').click();
      await main(app).getByRole('link', { name: item }).click();
      await expect(main(app)).toContainText(content);
    }
  }
  if (version > 2) {
    await app.direct.openTool('shared');
    expect(await app.direct.run()).toBe('[3,"00ff"]');
    await app.tab('History').click();
    await expect(app.editor('Left side')).toContainText('export const rate = 2;');
  }
  await expect(damageBanner(app)).toBeHidden();
}

for (const version of [1, 2, 3]) {
  test(`the database of version ${version} opens whole`, async ({ app, page }) => {
    const dump = await dumpOf(version);
    await openWith(page, dump);
    expect((await dumpDatabase(page)).tables).toMatchObject(dump.tables);
    await expectWorkspace(app, version);
  });

  test(`the backup of version ${version} opens whole`, async ({ app }) => {
    await restore(app, await fixture(`backup-${version}.json`));
    await expectWorkspace(app, version);
    await app.button('Project: My tools').click();
    await expect(app.page.getByRole('menuitem', { name: 'Switch to Second' })).toHaveCount(
      version > 2 ? 1 : 0,
    );
  });
}

test('a project opens from a folder, a tool file and a link of version 2', async ({ app, site }) => {
  for (const name of ['project-1.zip', 'project.tools.json']) {
    const { tools, project, problems } = await app.read(name, await readFile(pathOf(name)));
    expect([problems, project.name]).toEqual([[], 'My tools']);
    // A shared project leaves out the archived tool.
    expect(tools).toHaveLength(name.endsWith('.zip') ? 6 : 5);
    expect(Object.keys(project.documents)).toEqual(['Doubling.procedure.md', 'Routing.suite.json']);
    expect(
      (
        await app.api(
          'run',
          tools.find((tool) => tool.name === 'shared'),
        )
      ).output,
    ).toEqual([3, '00ff']);
  }
  await app.page.goto(site.url + (await fixture('link-2.txt')).trim());
  await app.page.getByLabel('Tool in the file').selectOption({ label: 'shared' });
  expect(await app.runForModel()).toBe('[3,"00ff"]');
});

test('a tool file, a suite and a link of version 1 open', async ({ app, site }) => {
  const text = await fixture('double.tool.json');
  await app.pickFiles({ name: 'double.tool.json', text });
  await app.button('Import 1 tool').click();
  await expect(app.name).toHaveValue('double');
  expect(await app.api('test', await app.stored('double'))).toMatchObject([{ passed: true }]);
  expect((await app.export()).text).toBe(text);
  await app.page.keyboard.press('Escape');

  const suite = await fixture('routing.suite.json');
  await app.goTo('Evaluations');
  await chooseFile(app, 'Import a suite', suite);
  await expect(app.page.getByRole('group', { name: 'Case 1' })).toBeVisible();
  expect((await app.download(() => app.button('Export').click())).text).toBe(suite);

  await app.page.goto(site.url + (await fixture('link.txt')).trim());
  await expect(app.field('n')).toHaveValue('21');
  expect(await app.runForModel()).toBe('{"result":42}');
});

test('a backup brings back every table, and holds no secret and no key', async ({ app, page, site }) => {
  const key = 'a-key-that-was-pasted-too';
  const dump = await dumpOf(3);
  recordsOf(dump, 'procedures')[0].name = key;
  await openWith(page, dump);
  await app.direct.addModel({ baseUrl: `${site.origin}/v1`, key });
  const before = await dumpDatabase(page);
  await app.goTo('Settings');
  const { text } = await app.export(() => app.button('Download a backup').click());
  expect(text).not.toMatch(new RegExp(`${key}|not-a-real-secret`));

  for (const table of Object.values(dump.tables)) table.records = [];
  await openWith(page, dump);
  await restore(app, text);
  const after = await dumpDatabase(page);
  const expected = JSON.parse(
    JSON.stringify(before).replace(key, '[secret MODEL_KEY]').replace('not-a-real-secret', ''),
  );
  const withoutStamps = (records) => records.map(({ stamp, writer, ...rest }) => rest);
  for (const table of Object.keys(before.tables).filter((name) => name !== 'facts')) {
    expect(recordsOf(before, table), `The fixture needs a record in ${table}`).not.toEqual([]);
    expect(withoutStamps(recordsOf(after, table)), table).toEqual(withoutStamps(recordsOf(expected, table)));
  }
});

test('a damaged record in each table is named and kept, and the others work', async ({ app, page, site }) => {
  const dump = await dumpOf(2);
  const toolNamed = (name) => recordsOf(dump, 'tools').find(({ draft }) => draft.tool.name === name);
  const add = (table, change) =>
    dump.tables[table].records.push({ value: { ...recordsOf(dump, table)[0], ...change } });
  const { id } = Object.assign(toolNamed('double'), { grants: null });
  recordsOf(dump, 'summaries').find(({ name }) => name === 'region').description = 7;
  add('versions', { toolId: toolNamed('count').id, number: 9, tool: null });
  add('variables', { name: 'BROKEN', value: ['perhaps-a-secret'], secret: undefined });
  add('memory', { name: 'broken', record: 'text' });
  recordsOf(dump, 'traces')[0].runText = '{"ok"';
  recordsOf(dump, 'traceSummaries')[1].time = 'never';
  for (const table of ['chats', 'procedures', 'suites', 'evaluations'])
    dump.tables[table].records.push({ value: { id: 'broken' } });
  for (const fact of dump.tables.facts.records) if (fact.key !== 'seeded') fact.value = [null, null];

  await stopApp(page);
  await loadDatabase(page, dump);
  await app.inPage(
    (name) => {
      localStorage.setItem(`${name}:unsaved:someone`, '{"id"');
      sessionStorage.setItem(`${name}:unsaved-document:suites:a`, '{"table"');
      localStorage.setItem(`${name}:models`, '{"models": null}');
    },
    `toolwright:${new URL(site.url).pathname}`,
  );
  await Screen.start(page);
  await expect(page.getByText('last unsaved edit to a tool was damaged')).toBeVisible();
  await expect(page.getByText('edit from before the reload was damaged')).toBeVisible();
  await app.list.getByText('double', { exact: true }).click();
  await app.reopen();
  await expect(main(app)).toContainText('This tool is damaged');
  await expectNoSeriousFindings(app, 'A damaged tool');

  await app.direct.openTool('region');
  expect(await app.direct.run()).toBe('eu');
  await app.direct.openTool('count');
  await app.tab('History').click();
  await expect(page.getByLabel('Version on the left')).toContainText('Version 1');
  for (const [screen, content] of [
    ['Traces', '3 traces shown'],
    ['Playground', /Conversations\s*1/],
    ['Procedures', 'Doubling'],
    ['Evaluations', 'Routing'],
    ['Models', 'Add a model'],
  ]) {
    await app.goTo(screen);
    await expect(main(app)).toContainText(content);
  }
  const backup = await downloadBackup(app);
  const named = (await damageBanner(app).textContent()).match(/\d [\w ]+/g);
  expect(named.sort()).toEqual([
    ...['1 Try it session', '1 conversation', '1 evaluation', '1 memory store', '1 procedure', '1 suite'],
    ...['1 tool', '1 variable', '1 version', '2 traces'],
  ]);
  const { text } = await app.download(() => app.button('Download them').click());
  expect(text).toContain('doubled: n * 2');
  expect(text).not.toContain('perhaps-a-secret');

  await app.button('Delete them…').click();
  await app.button('Delete', app.dialog).click();
  await expect(damageBanner(app)).toBeHidden();
  const left = await dumpDatabase(page);
  expect(JSON.stringify([left.tables.tools, left.tables.summaries])).not.toContain(id);
  await app.reopen();
  await downloadBackup(app);
  await expect(damageBanner(app)).toBeHidden();
  await chooseFile(app, 'Restore a backup…', backup);
  await expect(main(app)).toContainText('has 4 tools');
});
