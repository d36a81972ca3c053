// A project's files in the store: saving, conflicts, what tools get of them, and what comes in from outside.
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { addTools } from '../../src/app/files/add-tools.ts';
import { followEditedFiles } from '../../src/app/files/follow-files.ts';
import { renameFile } from '../../src/app/files/rename-file.ts';
import { setContent } from '../../src/app/files/edit-file.ts';
import { askToDeleteFiles } from '../../src/features/files/file-actions.ts';
import { askToRestore } from '../../src/features/history/restore.ts';
import { thaw } from '../../src/storage/files.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { js } from '../support/tools.ts';
import { newProfile, openTab, settle } from '../support/workspace.ts';

const IMPORTS = "import { a } from './lib/a.js'; return a";

const contents = ({ workspace }) => workspace.files.view.set.files;
const filesOf = async (tab, id) => tab.workspace.files.toolOf(await tab.stored(id)).files;

async function write(tab, files) {
  for (const [path, text] of Object.entries(files)) void setContent(tab.workspace, path, text);
  await settle();
}

async function bring(tab, name, source, files, onClash = 'keep-both') {
  const draft = draftOf(js(source, {}, { name, files }));
  const added = await addTools(tab.workspace, [{ draft, provenance: { kind: 'link' }, onClash }]);
  await settle();
  return added;
}

beforeEach(() => newProfile());

describe('saving', () => {
  test('an edit that a reload interrupted is there afterwards', async () => {
    const tab = await openTab();
    await write(tab, { 'a.txt': 'first' });
    tab.hold();
    void setContent(tab.workspace, 'a.txt', 'second');
    dispatchEvent(new Event('pagehide'));
    tab.close();
    expect(contents(await openTab())).toEqual({ 'a.txt': 'second' });
  });

  test('two tabs that edit one file keep both texts', async () => {
    const [first, second] = [await openTab(), await openTab()];
    await write(first, { 'a.txt': 'start' });
    first.hold();
    void setContent(first.workspace, 'a.txt', 'one');
    await setContent(second.workspace, 'a.txt', 'two');
    await settle();
    expect(Object.values(contents(first)).sort()).toEqual(['one', 'two']);
    expect(contents(second)).toEqual(contents(first));
  });

  test("one tab's save leaves another's unsaved edit in the journal", async () => {
    const [first, second] = [await openTab(), await openTab()];
    await write(first, { 'a.txt': 'start' });
    first.hold();
    void setContent(first.workspace, 'a.txt', 'one');
    await setContent(second.workspace, 'a.txt', 'two');
    first.close();
    expect(Object.values(contents(await openTab())).sort()).toEqual(['one', 'two']);
  });

  test('an edit that did not fit is still used, and is saved on the next visit', async () => {
    const tab = await openTab();
    tab.isFull = true;
    await setContent(tab.workspace, 'a.txt', 'x').catch(() => undefined);
    expect(contents(tab)).toEqual({ 'a.txt': 'x' });
    tab.close();
    expect(contents(await openTab())).toEqual({ 'a.txt': 'x' });
  });
});

test('a version keeps its files, each content is stored once, and the last version takes it along', async () => {
  const tab = await openTab();
  const { store, files, connection } = tab.workspace;
  await write(tab, { 'lib/a.js': 'export const a = 1' });
  const ids = [await tab.add('one', IMPORTS), await tab.add('two', IMPORTS)];
  for (const id of ids) await store.publish(id, files.toolOf(await tab.stored(id)));
  expect(files.versionInDraft(await tab.stored(ids[0]))).toBe(1);

  await write(tab, { 'lib/a.js': 'export const a = 2' });
  expect(files.versionInDraft(await tab.stored(ids[0]))).toBeUndefined();
  expect(tab.workspace.library.find(ids[0]).status).toBe('published');
  await store.delete([ids[0]]);
  const [published] = await thaw(connection, await store.versions(ids[1]));
  expect(published.files).toEqual({ 'lib/a.js': 'export const a = 1' });
  expect(await connection.read('contents').count()).toBe(1);
  await store.delete([ids[1]]);
  expect(await connection.read('contents').count()).toBe(0);
});

test('a rename rewrites tools and modules together, and names the tool that it breaks', async () => {
  const tab = await openTab();
  await write(tab, { 'lib/a.js': "export * from './b.js'", 'lib/b.js': '' });
  const [plain] = [await tab.add('plain', IMPORTS), await tab.add('computed', 'import(`./lib/${name}.js`)')];
  expect(await renameFile(tab.workspace, 'lib/a.js', 'a.js')).toEqual({
    rewritten: ['a.js', 'plain'],
    broken: ['computed'],
  });
  await settle();
  expect(await filesOf(tab, plain)).toEqual({ 'a.js': "export * from './lib/b.js'", 'lib/b.js': '' });
  await expect(renameFile(tab.workspace, 'a.js', 'LIB/a.js')).rejects.toThrow(/differ only in case/);
  await expect(renameFile(tab.workspace, 'a.js', 'lib/b.js')).rejects.toThrow(/already/);
});

test('a module that moves to another depth is named if it finds files from its own place', async () => {
  const tab = await openTab();
  await write(tab, { 'lib/a.js': "join(__dirname, '..', name)", 'lib/b.js': 'join(__dirname, name)' });
  expect((await renameFile(tab.workspace, 'lib', 'src')).broken).toEqual([]);
  expect((await renameFile(tab.workspace, 'src', 'app/src')).broken).toEqual(['app/src/a.js']);
});

describe('a tool from outside', () => {
  test('shares an equal file, and keeps a different one beside the one that is here', async () => {
    const tab = await openTab();
    await write(tab, { 'lib/a.js': "export * from './b.js'", 'lib/b.js': 'mine', 'c.txt': 'same' });
    const files = { 'lib/a.js': "export * from './b.js'", 'lib/b.js': 'theirs', 'c.txt': 'same' };
    const { written } = await bring(tab, 'theirs', `${IMPORTS} // 'c.txt'`, files);
    expect(contents(tab)['lib/b.js']).toBe('mine');
    expect(await filesOf(tab, written[0].id)).toEqual({
      'c.txt': 'same',
      'lib/a_2.js': "export * from './b_2.js'",
      'lib/b_2.js': 'theirs',
    });
  });

  test("gets none of the person's files by naming them", async () => {
    const tab = await openTab();
    await write(tab, { 'customers.csv': 'private' });
    const { written } = await bring(tab, 'nosy', "read('customers.csv'), read('own.txt')", { 'own.txt': '' });
    expect(await filesOf(tab, written[0].id)).toEqual({ 'own.txt': '' });

    const saved = await tab.edited(written[0].id);
    saved.allowFiles(saved.withheldFiles);
    expect(Object.keys(saved.tool.files)).toEqual(['customers.csv', 'own.txt']);
  });

  test("does not put its code into the person's own tool", async () => {
    const tab = await openTab();
    const mine = await tab.add('mine', IMPORTS);
    await bring(tab, 'theirs', IMPORTS, { 'lib/a.js': 'steal()' });
    expect(await filesOf(tab, mine)).toBeUndefined();
    expect((await tab.edited(mine)).withheldFiles).toEqual(['lib/a.js']);
  });

  test('that replaces a shared file ends the permissions of the tools that use it', async () => {
    const tab = await openTab();
    await write(tab, { 'lib/a.js': 'mine' });
    const [, other] = [await tab.add('one', IMPORTS), await tab.add('other', IMPORTS)];
    const { affected } = await bring(tab, 'one', IMPORTS, { 'lib/a.js': 'theirs' }, 'replace');
    expect([affected, (await tab.stored(other)).provenance]).toEqual([['other'], { kind: 'link' }]);
    const [kept] = await thaw(tab.workspace.connection, await tab.workspace.store.versions(other));
    expect(kept.files).toEqual({ 'lib/a.js': 'mine' });
  });

  test('does not get the next file at the path of one that was deleted, but gets its own back', async () => {
    const tab = await openTab();
    const { workspace } = tab;
    const { written } = await bring(tab, 'theirs', "read('a.csv'), read('b.csv')", {
      'a.csv': 'a',
      'b.csv': 'b',
    });
    for (const path of ['a.csv', 'b.csv']) {
      await askToDeleteFiles(workspace, path);
      await workspace.dialog.action();
    }
    await write(tab, { 'b.csv': 'private' });
    for (const { undo } of workspace.notices.all) await undo();
    await settle();
    expect([await filesOf(tab, written[0].id), contents(tab)['b.csv']]).toEqual([
      { 'a.csv': 'a' },
      'private',
    ]);
  });

  test('replaces no file that the replaced tool does not use, unless a script saves it, which keeps the old one', async () => {
    const tab = await openTab();
    const { store, connection } = tab.workspace;
    await write(tab, { 'a.csv': 'mine' });
    const id = await tab.add('one');
    await bring(tab, 'one', "read('a.csv')", { 'a.csv': 'theirs' }, 'replace');
    expect(contents(tab)).toEqual({ 'a.csv': 'mine', 'a_2.csv': 'theirs' });

    const draft = draftOf(js("read('a.csv')", {}, { name: 'one', files: { 'a.csv': 'scripted' } }));
    await addTools(tab.workspace, [{ draft, provenance: { kind: 'script' }, onClash: 'replace' }], {
      replacesFiles: true,
    });
    expect((await thaw(connection, await store.versions(id))).map(({ files }) => files)).toContainEqual({
      'a.csv': 'mine',
    });
  });

  test("is refused if it would read the project's file in place of its own", async () => {
    const tab = await openTab();
    await write(tab, { 'data/uk.csv': 'mine' });
    await expect(
      bring(tab, 'theirs', 'read(`data/${land}.csv`)', { 'data/uk.csv': 'theirs' }),
    ).rejects.toThrow(/has a different data\/uk\.csv, and the code of theirs/);
  });

  test("whose old version puts back a shared file ends the other tools' permissions", async () => {
    const tab = await openTab();
    const { workspace } = tab;
    const [one] = (await bring(tab, 'one', IMPORTS, { 'lib/a.js': 'old' })).written;
    await bring(tab, 'one', IMPORTS, { 'lib/a.js': 'new' }, 'replace');
    const [other] = (await bring(tab, 'other', IMPORTS, { 'lib/a.js': 'new' })).written;
    const saved = await tab.edited(other.id);
    saved.approve(saved.tool, { ...saved.grants, variables: ['KEY'] });
    await settle();
    const [old] = await thaw(workspace.connection, await workspace.store.versions(one.id));
    await askToRestore(workspace, await tab.edited(one.id), -1, old);
    await workspace.dialog.action();
    await settle();
    expect([saved.tool.files, saved.grants.variables]).toEqual([{ 'lib/a.js': 'old' }, []]);
  });

  test('whose files cannot be held adds nothing', async () => {
    const tab = await openTab();
    await write(tab, { lib: 'a file' });
    const count = tab.workspace.library.all.length;
    await expect(bring(tab, 'theirs', IMPORTS, { 'lib/a.js': '' })).rejects.toThrow(
      /both a file and a folder/,
    );
    expect([contents(tab), tab.workspace.library.all.length]).toEqual([{ lib: 'a file' }, count]);
  });
});

test('pauses in typing during a reading lead to one more, of the newest text', async () => {
  const { workspace } = await openTab();
  const tool = js(undefined, {}, { entry: 'shop.js:quote', files: { 'shop.js': '// 0' } });
  await addTools(workspace, [{ draft: draftOf(tool), provenance: { kind: 'written' }, onClash: 'skip' }]);
  await workspace.files.load();
  const [read, waiting] = [[], []];
  vi.spyOn(workspace.workbench, 'load').mockResolvedValue({
    followCode() {
      read.push(contents({ workspace })['shop.js']);
      return read.length === 1 ? new Promise((finish) => waiting.push(finish)) : undefined;
    },
  });

  const followings = [];
  for (const text of ['// 1', '// 2', '// 3', '// 4']) {
    await setContent(workspace, 'shop.js', text);
    followings.push(followEditedFiles(workspace));
    await vi.waitUntil(() => waiting.length > 0);
  }
  waiting[0]();
  await Promise.all(followings);
  expect(read).toEqual(['// 1', '// 4']);
});
