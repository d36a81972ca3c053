// What reaches across projects: copies, and backups.
import { Blob, File } from 'node:buffer';
import { beforeEach, expect, test, vi } from 'vitest';
import { createProject, duplicateProject, projectNameProblem } from '../../src/app/projects/manage.ts';
import { inProject } from '../../src/app/projects/project-storage.ts';
import { copyTools } from '../../src/app/projects/transfer.ts';
import { redactorFor } from '../../src/app/redaction/download.ts';
import { setContent } from '../../src/app/files/edit-file.ts';
import { Backups } from '../../src/features/settings/backups.svelte.ts';
import { backupWriter, takeProjects } from '../../src/features/settings/project-backups.ts';
import { readBackup, takeBackup } from '../../src/storage/backup.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { js } from '../support/tools.ts';
import { newProfile, openTab, settle } from '../support/workspace.ts';

const IMPORTS = "import { a } from './a.js'; return a";
const SECRET = { namespace: 'Default', name: 'KEY', value: 'open-sesame', secret: true };

const contentOf = (workspace, id) => inProject(workspace, id, ({ connection }) => takeBackup(connection));
const named = ({ tools }, name) => tools.find(({ draft }) => draft.tool.name === name);
const filesIn = ({ files }) => Object.fromEntries(files.map(({ path, content }) => [path, content]));

/** A tool whose published version has an older file than its draft. */
async function start() {
  const tab = await openTab();
  const { workspace } = tab;
  await setContent(workspace, 'a.js', 'export const a = 1');
  const id = await tab.add('mine', IMPORTS);
  await workspace.store.publish(id, workspace.files.toolOf(await tab.stored(id)));
  await setContent(workspace, 'a.js', 'export const a = "open-sesame"');
  await workspace.data.setVariables([SECRET]);
  await settle();
  return { workspace, id };
}

async function backUp(workspace) {
  return (await backupWriter(workspace, await takeProjects(workspace), 0)()).file;
}

async function restore(workspace, file, isTrusted = true) {
  const backups = new Backups(workspace);
  await backups.restore((await readBackup(file)).value, isTrusted);
  await settle();
  expect(backups.problem).toBeUndefined();
  return backups;
}

// jsdom's cannot be read as text.
vi.stubGlobal('File', File);
beforeEach(() => newProfile());

test('names are unique, and a project that cannot be filled is not listed', async () => {
  const { workspace } = await openTab();
  await createProject(workspace, 'Shop');
  expect(projectNameProblem(workspace, ' shop ')).toMatch(/Another project/);
  await createProject(workspace, 'Shop');
  await expect(
    createProject(workspace, 'Broken', () => Promise.reject(new Error('No room'))),
  ).rejects.toThrow('No room');
  expect(
    workspace.projects.all
      .slice(1)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['Shop', 'Shop 2']);
});

test('a copied tool takes its versions and files, and no variables', async () => {
  const { workspace, id } = await start();
  const target = await createProject(workspace, 'Other');
  await copyTools(workspace, [id], target);
  await copyTools(workspace, [id], target);
  const there = await contentOf(workspace, target);
  expect([filesIn(there), there.variables]).toEqual([{ 'a.js': 'export const a = "open-sesame"' }, []]);
  for (const name of ['mine', 'mine_2'])
    expect(named(there, name).published.tool).toMatchObject({
      name,
      files: { 'a.js': 'export const a = 1' },
    });
});

test('a duplicate is whole, and apart from the original', async () => {
  const { workspace } = await start();
  const copy = await duplicateProject(workspace, 'Copy');
  await setContent(workspace, 'a.js', '');
  const there = await contentOf(workspace, copy);
  expect([filesIn(there), there.variables]).toEqual([{ 'a.js': 'export const a = "open-sesame"' }, [SECRET]]);
  expect(there.versions[0].tool.files).toEqual({ 'a.js': 'export const a = 1' });
});

test('a backup holds every project, each content once, and no secret', async () => {
  const { workspace } = await start();
  const copy = await duplicateProject(workspace, 'Copy');
  const file = await backUp(workspace);
  const text = await file.text();
  expect([text.includes('sesame'), text.split('export const a = 1').length - 1]).toEqual([false, 1]);

  expect((await restore(workspace, file)).secretsToEnter).toEqual([]);

  newProfile();
  const { workspace: fresh } = await openTab();
  expect((await restore(fresh, file)).secretsToEnter).toEqual(['KEY', 'KEY in Copy']);
  expect(fresh.projects.all.map(({ name }) => name)).toEqual(workspace.projects.all.map(({ name }) => name));
  for (const id of [fresh.projects.id, copy]) {
    const there = await contentOf(fresh, id);
    expect(filesIn(there)).toEqual({ 'a.js': 'export const a = process.env.KEY' });
    expect(named(there, 'mine').published.tool.files).toEqual({ 'a.js': 'export const a = 1' });
  }
});

test("a restore keeps the browser's own copy of a redacted file, and the projects that the backup lacks", async () => {
  const { workspace } = await start();
  const file = await backUp(workspace);
  const later = await duplicateProject(workspace, 'Later');
  await setContent(workspace, 'new.txt', '');
  await restore(workspace, file);
  expect(workspace.files.view.set.files).toEqual({ 'a.js': 'export const a = "open-sesame"' });
  expect(named(await contentOf(workspace, later), 'mine')).toBeDefined();
});

test("a backup that is not trusted gives a tool the files that it had, but none with this browser's secret", async () => {
  const { workspace } = await start();
  for (const path of ['own.txt', 'private.txt']) await setContent(workspace, path, 'x');
  const draft = draftOf(js("read('own.txt'), read('private.txt')", {}, { name: 'nosy' }));
  await workspace.store.add([{ draft, provenance: { kind: 'link' }, allowedFiles: ['own.txt'] }]);
  await restore(workspace, await backUp(workspace), false);
  const there = await contentOf(workspace, workspace.projects.id);
  expect(['nosy', 'mine'].map((name) => named(there, name).allowedFiles)).toEqual([['own.txt'], undefined]);
});

test('what leaves one project has no secret of another, in text or in bytes', async () => {
  const { workspace } = await openTab();
  await createProject(workspace, 'Other', ({ connection }) =>
    connection.write(['variables'], (transaction) => transaction.objectStore('variables').put(SECRET)),
  );
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const encoded = (text, encoding) => ({ base64: Buffer.from(text, encoding).toString('base64') });
  const filesWith = (secret, guessed) => ({
    'a.csv': encoded(`\ufeffa,${secret}`, 'utf16le'),
    'b.db': encoded(`\0\x80 ${guessed} \0`, 'latin1'),
  });
  const redactor = (await redactorFor(workspace))();
  expect(
    redactor.files({
      ...filesWith(SECRET.value, token),
      'c.txt': SECRET.value,
      'd.json': '{"password":"hunter2Hunter2!"}',
    }),
  ).toEqual({
    ...filesWith('*'.repeat(11), '*'.repeat(40)),
    'c.txt': '[secret OTHER_KEY]',
    'd.json': expect.not.stringContaining('hunter'),
  });
});

test("nor one that only another project's tool declares as a secret", async () => {
  const { workspace } = await openTab();
  const tool = js('return env.KEY', {}, { variables: [{ name: 'KEY', secret: true }] });
  await createProject(workspace, 'Other', async ({ connection, store }) => {
    await store.add([{ draft: draftOf(tool), provenance: { kind: 'link' } }]);
    await connection.write(['variables'], (transaction) =>
      transaction.objectStore('variables').put({ ...SECRET, secret: false }),
    );
  });
  const redactor = (await redactorFor(workspace))();
  expect(redactor.files({ 'a.txt': SECRET.value })).toEqual({ 'a.txt': '[secret OTHER_KEY]' });
});

test.each([
  [({ projects }) => (projects[0].files[0].path = '../a.js'), /would leave the project/],
  [({ projects }) => (projects[0].files[0].content = 99), /a\.js has no content/],
  [({ projects }) => (projects[0].id = '../x'), /damaged at projects\.0\.id/],
  [({ projects }) => projects.pop(), /holds no project/],
])('damaged backup %# is refused', async (damage, message) => {
  const whole = JSON.parse(await (await backUp((await start()).workspace)).text());
  damage(whole.backup);
  expect((await readBackup(new Blob([JSON.stringify(whole)]))).error).toMatch(message);
});
