// A project and its linked folder, on a folder in memory. Its tools are instructions, which need no worker.
import { beforeEach, describe, expect, test } from 'vitest';
import { addTools } from '../../src/app/files/add-tools.ts';
import { setContent } from '../../src/app/files/edit-file.ts';
import { renameFile } from '../../src/app/files/rename-file.ts';
import { restore } from '../../src/app/folder/restore.ts';
import { FolderSync } from '../../src/app/folder/sync.ts';
import { trust } from '../../src/app/folder/trust.ts';
import { proceduresOf } from '../../src/app/procedures/procedures.svelte.ts';
import { readDocuments } from '../../src/app/projects/documents.ts';
import { duplicateProject } from '../../src/app/projects/manage.ts';
import { inProject } from '../../src/app/projects/project-storage.ts';
import { restoreBackup, takeBackup } from '../../src/storage/backup.ts';
import { FolderStore } from '../../src/storage/folder-link.ts';
import { draftOf } from '../../src/tool/draft.ts';
import { MemoryFolder } from '../support/memory-folder.ts';
import { js, py } from '../support/tools.ts';
import { newProfile, openTab, settle } from '../support/workspace.ts';

const MANIFEST = { 'toolwright.json': '{"formatVersion": 1, "name": "Desk"}' };
const definition = (name, more) =>
  JSON.stringify({
    formatVersion: 1,
    name,
    inputSchema: { type: 'object' },
    language: 'instruction',
    ...more,
  });
const filesOf = (name, source, more) => ({
  [`${name}.tool.json`]: definition(name, more),
  [`${name}.md`]: source,
});
const SUITE = '{"formatVersion": 1, "name": "Routing", "cases": [{"prompt": "Hi", "tool": "greet"}]}';
const READER = {
  'read.tool.json': definition('read', { language: 'python' }),
  'read.py': "open('data/a.txt')",
  'data/a.txt': 'a',
};

async function linked(files = {}) {
  const tab = await openTab();
  const { workspace } = tab;
  await workspace.store.delete(workspace.library.all.map(({ id }) => id));
  const folder = new MemoryFolder({ ...MANIFEST, ...files });
  const store = new FolderStore(workspace.connection);
  await store.start({ id: 'link', handle: {} }, workspace.projects.name);
  const engine = new FolderSync(workspace, { id: 'link', handle: folder.handle });
  const page = {
    tab,
    workspace,
    folder,
    store,
    engine,
    /** Gives each issue as `kind place`. */
    async sync(changes = {}) {
      folder.set(changes);
      page.report = await engine.run();
      return page.report.issues.map(({ kind, place }) => `${kind} ${place}`);
    },
    stored: (name) => tab.stored(workspace.library.idNamed(name)),
    source: async (name) => (await page.stored(name)).draft.tool.source,
    edit: async (name, fields) => (await tab.edited(workspace.library.idNamed(name))).edit(fields),
    names: () => workspace.library.all.filter(({ status }) => status !== 'archived').map(({ name }) => name),
    files: () => workspace.files.view.set.files,
    add: (tool, kind = 'written') =>
      addTools(workspace, [{ draft: draftOf(tool), provenance: { kind }, onClash: 'replace' }]),
  };
  await page.sync();
  return page;
}

beforeEach(() => newProfile());

describe('a clone', () => {
  const STYLED =
    '\ufeff// Ours.\r\n{\r\n\t"language": "instruction",\r\n\t"name": "greet", "formatVersion": 1,\r\n\t"x-note": 1, "description": "Old",\r\n\t"inputSchema": {},\r\n}';
  const CLONE = {
    'hello.tool.json': STYLED,
    'hello.md': 'Hi\r\n',
    'r.suite.json': SUITE,
    'Refunds (EU).procedure.md': '/use @greet\r\n',
    ...READER,
  };

  test('is read whole, and nothing is written or read twice', async () => {
    const page = await linked({
      ...CLONE,
      'b.tool.json': definition('b', { language: 'typescript', source: ['1'] }),
    });
    const { suites, procedures } = await readDocuments(page.workspace);
    expect([page.names(), page.files()]).toEqual([['b', 'greet', 'read'], { 'data/a.txt': 'a' }]);
    expect([suites[0].tools, procedures[0].name]).toEqual([['greet'], 'Refunds (EU)']);
    page.folder.opened = [];
    expect([await page.sync(), page.folder.written, page.folder.opened]).toEqual([[], [], []]);
  });

  test('gets only the change that was made in the page, in its own style', async () => {
    const page = await linked(CLONE);
    await page.edit('greet', { source: 'Hello\n' });
    await page.sync();
    expect([page.folder.written, page.folder.texts['hello.md']]).toEqual([['hello.md'], 'Hello\r\n']);
    await page.edit('greet', { description: 'New' });
    await page.sync();
    expect(page.folder.texts['hello.tool.json']).toBe(STYLED.replace('Old', 'New'));
  });

  test('follows a rename in the page, in its suites and procedures too', async () => {
    const page = await linked(CLONE);
    await page.edit('greet', { name: 'wave' });
    await page.sync();
    const { texts } = page.folder;
    expect([texts['hello.tool.json'], texts['hello.md'], texts['wave.md']]).toEqual([
      undefined,
      undefined,
      'Hi\r\n',
    ]);
    expect(texts['wave.tool.json']).toBe(STYLED.replace('greet', 'wave'));
    expect([JSON.parse(texts['r.suite.json']).cases[0].tool, texts['Refunds (EU).procedure.md']]).toEqual([
      'wave',
      '/use @wave\r\n',
    ]);
  });

  test('has its files removed when they are deleted in the page, and they can be restored', async () => {
    const page = await linked(CLONE);
    await page.workspace.store.delete([page.workspace.library.idNamed('read')]);
    await page.workspace.files.delete('data/a.txt');
    await page.sync();
    expect(page.folder.written.sort()).toEqual(Object.keys(READER).sort());
    for (const kept of await page.store.kept()) await restore(page.workspace, kept);
    await page.sync();
    expect(page.folder.texts).toMatchObject({ 'read.py': READER['read.py'], 'data/a.txt': 'a' });
  });
});

describe('an edit in the folder', () => {
  test("keeps the tool's id, versions and grants, also through a rename", async () => {
    const page = await linked(filesOf('greet', 'one'));
    const { id, draft } = await page.stored('greet');
    await page.workspace.store.publish(id, draft.tool);
    await page.workspace.store.grantHosts(id, draft.tool, ['a.test']);
    await page.sync({ 'greet.md': 'two' });
    await page.sync({ 'greet.tool.json': undefined, 'greet.md': undefined, ...filesOf('wave', 'two') });
    expect(await page.stored('wave')).toMatchObject({
      id,
      provenance: { kind: 'written' },
      grants: { hosts: ['a.test'] },
      published: { number: 1 },
    });
    expect((await page.workspace.store.versions(id)).map(({ tool }) => tool.source).sort()).toEqual([
      'one',
      'two',
    ]);
  });

  test('merges with an edit of another field that is being saved, with no conflict in the editor', async () => {
    const page = await linked(filesOf('greet', 'one'));
    const saved = await page.tab.edited(page.workspace.library.idNamed('greet'));
    let description = '';
    const typing = setInterval(() => saved.edit({ description: (description += 'x') }), 5);
    await page.sync({ 'greet.md': 'two' }).finally(() => clearInterval(typing));
    expect([await page.sync(), saved.state, saved.tool.source]).toEqual([[], 'saved', 'two']);
    expect(JSON.parse(page.folder.texts['greet.tool.json']).description).toBe(description);
  });

  test('that comes while the page writes the same file is not overwritten', async () => {
    const page = await linked(filesOf('greet', 'one'));
    await page.edit('greet', { source: 'page' });
    page.folder.duringWrite = () => page.folder.set({ 'greet.md': 'disk' });
    expect(await page.sync()).toEqual(['conflict greet.md']);
    expect([await page.source('greet'), page.folder.texts['greet.md']]).toEqual(['page', 'disk']);
  });

  test('that replaces a file as it is read is not taken for a broken one', async () => {
    const page = await linked(filesOf('greet', 'one'));
    await page.edit('greet', { description: 'Typed' });
    page.folder.duringRead = () => {
      page.folder.duringRead = undefined;
      page.folder.set({ 'greet.md': 'three' });
    };
    expect([await page.sync({ 'greet.md': 'two' }), await page.source('greet')]).toEqual([[], 'three']);
    expect(page.folder.texts['greet.tool.json']).toContain('Typed');
  });

  test('that cannot be stored is not taken for an edit of the page', async () => {
    const page = await linked(filesOf('greet', 'one'));
    page.tab.isFull = true;
    expect(await page.sync({ 'greet.md': 'two' })).toEqual(['broken greet.md']);
    page.tab.isFull = false;
    await page.sync();
    expect([await page.source('greet'), page.folder.written]).toEqual(['two', []]);
  });

  test.each(['page', 'folder'])(
    'in conflict waits for a choice, and choosing the %s keeps the other',
    async (winner) => {
      const page = await linked(READER);
      await setContent(page.workspace, 'data/a.txt', 'page');
      expect(await page.sync({ 'data/a.txt': 'folder' })).toEqual(['conflict data/a.txt']);
      await page.engine.settle(page.report.issues[0].step, winner);
      expect([await page.sync(), page.files()['data/a.txt'], page.folder.texts['data/a.txt']]).toEqual([
        [],
        winner,
        winner,
      ]);
      const [kept] = (await page.store.kept()).filter(({ reason }) => reason.endsWith('side'));
      await restore(page.workspace, kept);
      await page.sync();
      expect(page.folder.texts['data/a.txt']).toBe(winner === 'page' ? 'folder' : 'page');
    },
  );

  const MARKERS = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n';
  test.each([
    ['greet.tool.json', '{"formatVersion": 1, "na', 'broken', /line 1/i],
    ['greet.tool.json', '', 'broken', /empty/],
    ['greet.tool.json', MARKERS, 'broken', /conflict markers/],
    ['greet.tool.json', definition('greet', { formatVersion: 2 }), 'broken', /newer/],
    ['greet.tool.json', definition('greet', { files: { 'a.txt': 'a' } }), 'broken', /files of its own/],
    ['greet.md', '', 'doubtful', /empty/],
    ['greet.md', MARKERS, 'doubtful', /conflict markers/],
    ['greet.md', undefined, 'doubtful', /missing/],
    ['greet.md', Buffer.from([0xe9]), 'broken', /UTF-8/],
    ['copy.tool.json', definition('greet'), 'broken', /Another tool is named greet/],
  ])('that leaves %s as %j changes nothing until it is fixed', async (path, text, kind, message) => {
    const page = await linked(filesOf('greet', 'one'));
    await page.sync({ [path]: text });
    expect(page.report.issues).toMatchObject([{ kind, text: expect.stringMatching(message) }]);
    expect([page.names(), await page.source('greet'), page.folder.written]).toEqual([['greet'], 'one', []]);
    expect(await page.sync({ [path]: undefined, ...filesOf('greet', 'two') })).toEqual([]);
    expect(await page.source('greet')).toBe('two');
  });
});

describe('a switch of branch', () => {
  const MAIN = {
    ...MANIFEST,
    ...filesOf('greet', 'main'),
    ...READER,
    'r.suite.json': SUITE,
    'P.procedure.md': 'p',
  };
  const OTHER = { ...MANIFEST, ...filesOf('other', 'other'), ...filesOf('greet', 'changed') };

  test('writes nothing, even file by file, and switching back restores all', async () => {
    const page = await linked(MAIN);
    const ids = async () => [
      (await page.stored('read')).id,
      (await readDocuments(page.workspace)).suites[0].id,
    ];
    const before = await ids();
    for (const path of Object.keys({ ...MAIN, ...OTHER })) await page.sync({ [path]: OTHER[path] });
    expect([page.names(), page.files(), await page.source('greet')]).toEqual([
      ['greet', 'other'],
      {},
      'changed',
    ]);
    page.folder.replace(MAIN);
    expect(await page.sync()).toEqual([]);
    expect([page.names(), page.files(), await ids()]).toEqual([
      ['greet', 'read'],
      { 'data/a.txt': 'a' },
      before,
    ]);
    expect([page.folder.written, (await page.store.kept()).map(({ name }) => name)]).toEqual([[], ['other']]);
  });

  test('keeps an edit that was not written yet for its own branch', async () => {
    const page = await linked(MAIN);
    await page.edit('read', { description: 'Late' });
    page.folder.replace(OTHER);
    await page.sync();
    expect(page.folder.written).toEqual([]);
    page.folder.replace(MAIN);
    await page.sync();
    expect(JSON.parse(page.folder.texts['read.tool.json']).description).toBe('Late');
  });

  const INTERRUPTIONS = [
    { 'greet.tool.json': '{"formatV' },
    { 'greet.md': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n' },
    { 'toolwright.json': undefined },
  ];
  async function editedDuring(interruption) {
    const page = await linked(MAIN);
    await page.sync(interruption).catch(() => undefined);
    await page.edit('greet', { description: 'Late' });
    await page.sync().catch(() => undefined);
    return page;
  }

  test.each(INTERRUPTIONS)('asks before it takes an edit that was made during %j', async (interruption) => {
    const page = await editedDuring(interruption);
    page.folder.replace(OTHER);
    expect(await page.sync()).toEqual(['conflict greet.tool.json']);
    expect([page.folder.written, await page.source('greet')]).toEqual([[], 'changed']);
    await page.engine.settle(page.report.issues[0].step, 'page');
    expect(await page.sync()).toEqual([]);
    expect(page.folder.texts).toMatchObject({
      'greet.md': 'changed',
      'greet.tool.json': expect.stringContaining('Late'),
    });
  });

  test.each(INTERRUPTIONS)(
    'that leaves a tool as it was gets the edit made during %j',
    async (interruption) => {
      const page = await editedDuring(interruption);
      page.folder.replace(MAIN);
      expect([await page.sync(), page.folder.written]).toEqual([[], ['greet.tool.json']]);
    },
  );

  test('gets no half of a rename that had to wait', async () => {
    const page = await linked({ ...MAIN, 'P.procedure.md': '/use @greet.' });
    await page.sync({ 'greet.md': '' });
    await page.edit('greet', { name: 'salute' });
    await page.sync();
    expect((await page.sync({ 'greet.md': 'changed' })).sort()).toEqual([
      'conflict greet.tool.json',
      'skipped P.procedure.md',
      'skipped r.suite.json',
    ]);
    await page.engine.settle(page.report.issues[0].step, 'folder');
    expect([await page.sync(), page.names(), page.folder.written]).toEqual([[], ['greet', 'read'], []]);
  });

  test('on which a tool has another name leaves the files that name it', async () => {
    const documents = { ...MANIFEST, 'r.suite.json': SUITE, 'P.procedure.md': '/use @greet' };
    const page = await linked({ ...documents, ...filesOf('greet', 'Hi') });
    for (const name of ['hello', 'greet']) {
      page.folder.replace({ ...documents, ...filesOf(name, 'Hi') });
      expect([await page.sync(), page.names(), page.folder.written]).toEqual([[], [name], []]);
    }
    await page.edit('greet', { name: 'welcome' });
    await page.sync();
    expect(page.folder.texts).toMatchObject({
      'P.procedure.md': '/use @welcome',
      'r.suite.json': expect.stringContaining('welcome'),
    });
  });

  test('lets a removed tool be restored with its files', async () => {
    const page = await linked(MAIN);
    page.folder.replace(OTHER);
    await page.sync();
    await restore(
      page.workspace,
      (await page.store.kept()).find(({ name }) => name === 'read'),
    );
    await page.sync();
    expect(page.folder.written.sort()).toEqual(Object.keys(READER).sort());
  });

  test('to one without the project pauses both ways', async () => {
    const page = await linked(MAIN);
    await page.edit('greet', { source: 'page' });
    page.folder.replace({ 'README.md': 'Other' });
    await expect(page.sync()).rejects.toThrow(/no toolwright\.json/);
    expect([page.names(), page.folder.written]).toEqual([['greet', 'read'], []]);
  });
});

describe('what is not ours', () => {
  test('is never opened, even if a tool names it', async () => {
    const paths = [
      '.env',
      'a/.env.local',
      '.env.example',
      '.npmrc',
      '.git/config',
      'node_modules/a.txt',
      '.idea/a.txt',
      'py/pyvenv.cfg',
      'py/a.txt',
      '__pycache__/a.txt',
    ];
    const others = Object.fromEntries([...paths, 'README.md'].map((path) => [path, 'x']));
    const page = await linked({
      ...others,
      ...READER,
      'read.py': paths.map((path) => `open('${path}')`).join('\n'),
    });
    expect([...new Set(page.folder.opened)].sort()).toEqual(['read.py', 'read.tool.json', 'toolwright.json']);
    expect([page.files(), page.report.others]).toEqual([{}, ['README.md', 'data/a.txt']]);
    await page.engine.adopt('README.md');
    await page.sync();
    expect(page.files()).toEqual({ 'README.md': 'x' });
  });

  test('is not overwritten by a tool, a file or the declarations', async () => {
    const theirs = {
      'sum.js': 'theirs',
      'Lib/a.txt': 'x',
      'b.txt': 'x',
      '.github/c.txt': 'x',
      'tsconfig.json': '{}',
      'toolwright-env.d.ts': 'x',
    };
    const page = await linked(theirs);
    await page.add(js('return 1', {}, { name: 'sum' }));
    for (const path of ['lib/a.txt', 'b.txt', '.github/c.txt'])
      await setContent(page.workspace, path, 'page');
    expect((await page.sync()).sort()).toEqual([
      'broken lib/a.txt',
      'conflict b.txt',
      'skipped .github/c.txt',
    ]);
    expect([page.folder.written, JSON.parse(page.folder.texts['sum.tool.json']).source]).toEqual([
      ['sum.tool.json'],
      ['return 1'],
    ]);
  });

  test('past the limits is refused by its size, unread', async () => {
    const page = await linked({ ...READER, 'data/a.txt': Buffer.alloc(49 * 2 ** 20) });
    expect(page.report.issues).toMatchObject([{ place: 'data/a.txt', text: expect.stringMatching(/48 MB/) }]);
    expect(page.folder.opened).not.toContain('data/a.txt');
  });
});

test('names that a file cannot have, or that an import would find, come back as they were', async () => {
  const page = await linked();
  for (const name of ['Sum', 'sum', 'nul']) await page.add(py('return 1', {}, { name }));
  await page.add(py('import calendar', {}, { name: 'calendar' }));
  await page.workspace.connection.write(['procedures'], (transaction) =>
    transaction.objectStore('procedures').put({ id: 'p', name: 'In/out?', text: 'one', bindings: [] }),
  );
  expect(await page.sync()).toEqual([]);
  expect(page.folder.written.sort().join(' ')).toBe(
    'In-out-.procedure.md Sum.py Sum.tool.json _nul.py _nul.tool.json calendar.tool.json sum_2.py sum_2.tool.json',
  );
  await page.sync({ 'In-out-.procedure.md': 'two' });
  expect((await readDocuments(page.workspace)).procedures).toMatchObject([
    { id: 'p', name: 'In/out?', text: 'two' },
  ]);
  expect(page.names().sort()).toEqual(['Sum', 'calendar', 'nul', 'sum']);
});

describe('a Secret mark', () => {
  const mark = (page) =>
    page.workspace.data.setVariables([
      { namespace: 'Default', name: 'ACCOUNT', value: 'acct-77120-north', secret: true },
    ]);
  const DECLARED = [{ name: 'ACCOUNT', secret: true }];
  const reader = (more) => ({
    'who.tool.json': definition('who', { language: 'javascript', ...more }),
    'who.js': 'return env.ACCOUNT + env.REGION',
  });
  const declaredIn = ({ folder }) => JSON.parse(folder.texts['who.tool.json']).variables;

  test('is declared in a tool that the page writes', async () => {
    const page = await linked();
    await mark(page);
    await page.add(js('return env.ACCOUNT + env.REGION', {}, { name: 'who' }));
    expect(await page.sync()).toEqual([]);
    expect(declaredIn(page)).toEqual(DECLARED);
  });

  test.each([{ secret: false }, { default: 'acct-demo' }])(
    'is declared when it is made, but not over %j',
    async (said) => {
      const denied = [{ name: 'ACCOUNT', ...said }];
      const page = await linked({
        ...reader(),
        'open.tool.json': definition('open', { language: 'javascript', variables: denied }),
        'open.js': 'return env.ACCOUNT',
      });
      await mark(page);
      page.engine.noteVariablesChanged();
      expect(await page.engine.hasPageChanged()).toBe(true);
      await page.sync();
      expect(declaredIn(page)).toEqual(DECLARED);
      expect(JSON.parse(page.folder.texts['open.tool.json']).variables).toEqual(denied);
    },
  );

  test('is not written by a checkout or a later visit, even while an edit is held back', async () => {
    const page = await linked();
    await mark(page);
    await page.add(js('return "acct-77120-north"', {}, { name: 'held' }));
    expect(await page.sync()).toEqual([expect.stringMatching(/^secret held/)]);
    await page.sync(reader());
    await page.sync();
    await new FolderSync(page.workspace, { id: 'link', handle: page.folder.handle }).run();
    expect(page.names()).toEqual(['held', 'who']);
    expect(declaredIn(page)).toBeUndefined();
  });
});

describe('a credential', () => {
  const KEY = 'const apiKey = "a8Xk29dLq0PzR7vTm41B";';

  test("that is a secret's value is never written, and the page keeps its code", async () => {
    const page = await linked();
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'TOKEN', value: 'hunter2-x91', secret: true },
    ]);
    await page.add(js('return "hunter2-x91"', {}, { name: 'leaky' }));
    await setContent(page.workspace, 'notes.txt', btoa('hunter2-x91'));
    expect(await page.sync()).toEqual(['secret leaky', 'secret notes.txt']);
    page.engine.allow(page.report.issues[0].step);
    await page.sync();
    expect([page.folder.written, await page.source('leaky')]).toEqual([[], 'return "hunter2-x91"']);
  });

  test.each([
    ['sk-live-9f8A7d6S5a4Q3w2E1r0T', 'sk-live-9f8A7d6S5a4Q3w2E1r0T'],
    ['Xk29dLq0', 'Xk29dLq0'],
    ['correct horse battery staple', 'correct horse battery staple'],
    ['https://hooks.example.com/services/B07x9Qa2Lm44Zt81Kp', 'B07x9Qa2Lm44Zt81Kp'],
  ])('such as %s is not written while it is typed or erased', async (value, hidden) => {
    const page = await linked(filesOf('a', 'Hi'));
    await page.workspace.data.setVariables([{ namespace: 'Default', name: 'KEY', value, secret: true }]);
    const most = Math.min(12, hidden.length - 2);
    const texts = [...value].flatMap((_, at) => [value.slice(0, at), value.slice(at)]);
    for (const text of texts) {
      await page.edit('a', { source: `Say ${text}.` });
      await page.sync();
      for (const end of [hidden.slice(0, most), hidden.slice(-most)])
        expect(page.folder.texts['a.md']).not.toContain(end);
    }
    await page.edit('a', {
      source: 'The correct URL is https://hooks.example.com/services/ for sk-live- keys.',
    });
    expect(await page.sync()).toEqual([]);
  });

  test("or a variable's value in a saved test waits for leave, once", async () => {
    const page = await linked({ ...filesOf('a', 'Hi'), ...filesOf('b', 'Hi') });
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'SHOP', value: 'https://shop.internal', secret: false },
    ]);
    const testsWith = (SHOP) => ({ tests: [{ arguments: {}, fixtures: { env: { SHOP } }, expect: {} }] });
    await page.edit('a', testsWith('https://shop.internal'));
    await page.edit('b', testsWith('https://example.com'));
    expect([await page.sync(), page.folder.written]).toEqual([['private a.tool.json'], ['b.tool.json']]);
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'SHOP', value: '', secret: false },
    ]);
    expect(await page.sync()).toEqual(['private a.tool.json']);
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'SHOP', value: 'https://shop.internal', secret: false },
    ]);
    page.engine.allow(page.report.issues[0].step);
    await page.sync();
    await page.edit('b', testsWith('https://shop.internal'));
    expect(await page.sync()).toEqual([]);
    expect(page.folder.texts['b.tool.json']).toContain('shop.internal');
  });

  test('that is a guess waits for leave, which then covers it and no other', async () => {
    const page = await linked();
    await page.add(js(KEY, {}, { name: 'leaky' }));
    expect(await page.sync()).toEqual(['private leaky']);
    page.engine.allow(page.report.issues[0].step);
    await page.sync();
    await page.edit('leaky', { source: `${KEY}\nreturn 1` });
    expect([await page.sync(), page.folder.texts['leaky.js']]).toEqual([[], `${KEY}\nreturn 1`]);
    await page.edit('leaky', { source: KEY.replace('a8', 'b9') });
    expect(await page.sync()).toEqual(['private leaky.js']);
  });
});

test('what is imported stays out of the folder, and imported, until it is trusted', async () => {
  const page = await linked(filesOf('greet', 'one'));
  await page.add(py("open('a.txt')", {}, { name: 'greet', files: { 'a.txt': 'a' } }), 'link');
  expect(await page.sync({ 'greet.tool.json': definition('greet', { description: 'New' }) })).toEqual([
    'imported greet.md',
    'imported a.txt',
  ]);
  expect([page.folder.written, (await page.stored('greet')).provenance.kind]).toEqual([[], 'link']);
  await trust(page.workspace, page.report.imported);
  expect(await page.sync()).toEqual([]);
  expect(Object.keys(page.folder.texts).sort()).toEqual([
    'a.txt',
    'greet.py',
    'greet.tool.json',
    'toolwright.json',
  ]);
});

test('a tool with no code keeps every field, both ways', async () => {
  const server = { url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${TOKEN}' } };
  const tool = { formatVersion: 1, name: 'remote', inputSchema: { type: 'object' }, server };
  const page = await linked({ 'remote.tool.json': JSON.stringify(tool) });
  expect((await page.stored('remote')).draft.tool).toEqual(tool);
  await page.add({ ...tool, name: 'second' });
  expect([await page.sync(), page.folder.written]).toEqual([[], ['second.tool.json']]);
  expect(JSON.parse(page.folder.texts['second.tool.json'])).toEqual({ ...tool, name: 'second' });
});

test('a source that another tool imports stays for as long as either needs it', async () => {
  const python = (name, source) => ({
    [`${name}.tool.json`]: definition(name, { language: 'python' }),
    [`${name}.py`]: source,
  });
  const page = await linked({ ...python('helper', 'rate = 1'), ...python('user', 'import helper') });
  expect(page.files()).toEqual({ 'helper.py': 'rate = 1' });
  await page.workspace.store.delete([page.workspace.library.idNamed('helper')]);
  expect([await page.sync(), page.folder.written]).toEqual([[], ['helper.tool.json']]);
});

test('a damaged record is not taken for a deletion', async () => {
  const page = await linked(filesOf('greet', 'one'));
  const { id } = await page.stored('greet');
  await page.workspace.connection.write(['tools'], (transaction) =>
    transaction.objectStore('tools').put({ id }),
  );
  expect([await page.sync(), page.folder.written]).toEqual([['skipped greet.tool.json'], []]);
});

test('a procedure that is typed in the page is written, and renamed', async () => {
  const page = await linked({ 'Old.procedure.md': 'one' });
  const procedures = proceduresOf(page.workspace);
  await settle();
  procedures.edit(procedures.all[0], { name: 'New', text: 'two' });
  await page.sync();
  expect(page.folder.texts).toEqual({ ...MANIFEST, 'New.procedure.md': 'two' });
  await page.sync({ 'New.procedure.md': undefined, 'Newer.procedure.md': 'two' });
  await settle();
  expect(procedures.all).toMatchObject([{ name: 'Newer', text: 'two' }]);
});

test('a duplicate has no link, and restoring a backup ends it', async () => {
  const page = await linked(filesOf('greet', 'one'));
  const { workspace } = page;
  const copy = await duplicateProject(workspace, 'Copy');
  expect(
    await inProject(workspace, copy, ({ connection }) => new FolderStore(connection).link()),
  ).toBeUndefined();
  const backup = await takeBackup(workspace.connection);
  await page.sync({ 'greet.md': 'two' });
  await restoreBackup(workspace.connection, backup, true);
  await expect(page.sync()).rejects.toThrow(/no longer linked/);
  expect(page.folder.texts['greet.md']).toBe('two');
});

describe('what could be lost', () => {
  const failOn = (failing) => (path) => {
    if (path === failing) throw new Error('The disk is full.');
  };

  test('a secret stays out of the folder when its value is no longer known, and wherever it stands', async () => {
    const page = await linked({ ...filesOf('a', 'Hi'), ...filesOf('b', 'Hi') });
    const setSecret = (value) =>
      page.workspace.data.setVariables([{ namespace: 'Default', name: 'KEY', value, secret: true }]);
    await setSecret('hunter2-x91');
    await page.edit('a', { source: 'Say hunter2-x91' });
    await page.edit('b', { inputSchema: { type: 'object', properties: { k: { pattern: 'hunter2-x91' } } } });
    expect((await page.sync()).sort()).toEqual(['secret a.md', 'secret b.tool.json']);
    await setSecret('');
    await page.edit('a', { source: 'Say hunter2-x91.' });
    expect((await page.sync()).sort()).toEqual(['private a.md', 'private b.tool.json']);
    expect(JSON.stringify(page.folder.texts)).not.toContain('hunter2');
    await setSecret('another-value-7');
    expect(await page.sync()).toContain('private b.tool.json');
    expect(page.folder.texts['b.tool.json']).not.toContain('hunter2');
  });

  test('a renamed file stays until its new one is written', async () => {
    const page = await linked(READER);
    await renameFile(page.workspace, 'data/a.txt', 'data/b.txt');
    page.folder.duringWrite = failOn('data/b.txt');
    await page.sync();
    expect(page.folder.texts['data/a.txt']).toBe('a');
    page.folder.duringWrite = undefined;
    expect(await page.sync()).toEqual([]);
    expect([page.folder.texts['data/a.txt'], page.folder.texts['data/b.txt']]).toEqual([undefined, 'a']);
  });

  test.each([
    ['a write that fails', (page) => (page.folder.duringWrite = failOn('wave.tool.json')), 'Hi'],
    ['a sync that stops before the old files go', (page) => page.folder.set(filesOf('wave', 'Hi')), 'Hi'],
    [
      'an edit of the old file',
      (page) => (page.folder.duringWrite = () => page.folder.set({ 'greet.md': 'Edited' })),
      'Edited',
    ],
  ])('a rename of a tool recovers from %s', async (_, interfere, source) => {
    const page = await linked(filesOf('greet', 'Hi'));
    await page.edit('greet', { name: 'wave' });
    interfere(page);
    await page.sync();
    page.folder.duringWrite = undefined;
    await page.sync();
    expect([await page.sync(), page.names(), page.folder.texts['wave.md']]).toEqual([[], ['wave'], source]);
    expect(Object.keys(page.folder.texts).sort()).toEqual(['toolwright.json', 'wave.md', 'wave.tool.json']);
  });

  test('a half-written file is taken for the tool that has its name now', async () => {
    const page = await linked(filesOf('greet', 'Old'));
    await page.sync({ 'greet.tool.json': undefined, 'greet.md': undefined });
    await page.edit('greet', { name: 'greet_old' });
    await page.workspace.queue.idle();
    await page.add({ ...JSON.parse(definition('greet')), source: 'New' });
    await page.sync();
    expect(await page.sync({ 'greet.tool.json': '{"na' })).toEqual(['broken greet.tool.json']);
    expect(page.names()).toEqual(['greet']);
  });

  test('an archived tool is kept when the folder has another of its name, which gets none of its grants or versions', async () => {
    const page = await linked();
    await page.add({ ...JSON.parse(definition('greet')), source: 'Mine' });
    const saved = await page.tab.edited(page.workspace.library.idNamed('greet'));
    saved.approve(saved.tool, { ...saved.grants, hosts: ['a.test'] });
    await page.workspace.store.publish(saved.id, saved.tool);
    saved.setArchived(true);
    expect(await page.sync(filesOf('greet', 'Theirs'))).toEqual([]);
    const { draft, grants, published } = await page.stored('greet');
    expect([draft.tool.source, grants.hosts, published]).toEqual(['Theirs', [], undefined]);
    expect([page.names(), await page.source('greet_2'), page.folder.written]).toEqual([
      ['greet'],
      'Mine',
      [],
    ]);
  });

  test("a tool keeps its grants when the folder's differs only in what Toolwright wrote", async () => {
    const page = await linked();
    await page.add({ ...JSON.parse(definition('greet')), source: 'Hi' });
    const saved = await page.tab.edited(page.workspace.library.idNamed('greet'));
    saved.approve(saved.tool, { ...saved.grants, hosts: ['a.test'] });
    expect(await page.sync(filesOf('greet', 'Hi', { parsed: { description: 'Old' } }))).toEqual([]);
    expect((await page.stored('greet')).grants.hosts).toEqual(['a.test']);
  });

  test('a renamed file stays while its new one is held back', async () => {
    const page = await linked(READER);
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'KEY', value: 'hunter2-x91', secret: true },
    ]);
    await setContent(page.workspace, 'data/a.txt', 'hunter2-x91');
    await renameFile(page.workspace, 'data/a.txt', 'data/b.txt');
    expect([await page.sync(), page.folder.texts['data/a.txt']]).toEqual([
      ['secret data/b.txt', 'skipped data/a.txt'],
      'a',
    ]);
  });

  test("a secret that is no longer known stays out after another's has come and gone", async () => {
    const page = await linked(filesOf('a', 'Hi'));
    const setSecrets = (values) =>
      page.workspace.data.setVariables(
        Object.entries(values).map(([name, value]) => ({ namespace: 'Default', name, value, secret: true })),
      );
    const [A, B] = ['hunter2-x91', 'swordfish-77z'];
    await setSecrets({ A, B });
    await page.edit('a', { source: A });
    await page.sync();
    await setSecrets({ A: '', B });
    await page.edit('a', { source: `${A}\n${B}` });
    expect(await page.sync()).toEqual(['secret a.md']);
    await page.edit('a', { source: `${A}\nenv.B` });
    expect([await page.sync(), page.folder.texts['a.md']]).toEqual([['private a.md'], 'Hi']);
  });

  test('a secret that is no longer known stays out when its file is renamed, and then edited', async () => {
    const page = await linked(READER);
    const setSecret = (value) =>
      page.workspace.data.setVariables([{ namespace: 'Default', name: 'A', value, secret: true }]);
    await setSecret('hunter2-x91');
    await setContent(page.workspace, 'data/a.txt', 'hunter2-x91');
    expect(await page.sync()).toEqual(['secret data/a.txt']);
    await setSecret('');
    await renameFile(page.workspace, 'data/a.txt', 'data/b.txt');
    expect(await page.sync()).toContain('private data/b.txt');
    await setContent(page.workspace, 'data/b.txt', 'see hunter2-x91');
    expect(await page.sync()).toContain('private data/b.txt');
    expect(Object.values(page.folder.texts).join()).not.toContain('hunter2');
  });

  test('a tool in another file is no rename of one that is gone, and gets none of its grants', async () => {
    const toolIn = (path, name) => ({
      [`${name}.tool.json`]: definition(name, {
        language: 'python',
        entry: `${path}:${name}`,
        description: 'TODO',
      }),
      [path]: `def ${name}(): return 1`,
    });
    const page = await linked(toolIn('one.py', 'read'));
    const { id, draft } = await page.stored('read');
    await page.workspace.store.grantHosts(id, draft.tool, ['a.test']);
    await page.sync({ 'read.tool.json': undefined, 'one.py': undefined, ...toolIn('two.py', 'wipe') });
    const wipe = await page.stored('wipe');
    expect([wipe.id === id, wipe.grants.hosts]).toEqual([false, []]);
  });

  test('a procedure does not wait for a tool whose name is only a part of one of its words', async () => {
    const page = await linked({ ...filesOf('greet', 'Hi'), 'P.procedure.md': 'Say hi.' });
    await page.sync({ 'greet.tool.json': undefined, 'greet.md': undefined });
    await page.edit('greet', { name: 'old' });
    const procedures = proceduresOf(page.workspace);
    await settle();
    procedures.edit(procedures.all[0], { text: 'Open the folder.' });
    expect([await page.sync(), page.folder.texts['P.procedure.md']]).toEqual([[], 'Open the folder.']);
  });

  test('a secret that was undone holds back no later edit', async () => {
    const page = await linked(filesOf('a', 'Hi'));
    await page.workspace.data.setVariables([
      { namespace: 'Default', name: 'KEY', value: 'hunter2-x91', secret: true },
      { namespace: 'Default', name: 'UNSET', value: '', secret: true },
    ]);
    await page.edit('a', { source: 'hunter2-x91' });
    expect(await page.sync()).toEqual(['secret a.md']);
    await page.edit('a', { source: 'Hello' });
    expect([await page.sync(), page.folder.texts['a.md']]).toEqual([[], 'Hello']);
  });

  test("a tool with no source does not take someone's file of its name", async () => {
    const page = await linked({ 'setup.py': 'import setuptools' });
    await page.add(JSON.parse(definition('setup', { language: 'python' })));
    await page.sync();
    expect([await page.source('setup'), page.report.others]).toEqual([undefined, ['setup.py']]);
  });

  test('a conflict outlasts a checkout that puts the file back', async () => {
    const page = await linked(filesOf('greet', 'Main'));
    await page.edit('greet', { source: 'Page' });
    expect(await page.sync({ 'greet.md': 'Feature' })).toEqual(['conflict greet.md']);
    expect(await page.sync({ 'greet.md': 'Main' })).toEqual(['conflict greet.md']);
    await page.engine.settle(page.report.issues[0].step, 'folder');
    expect([await page.sync(), await page.source('greet'), page.folder.written]).toEqual([[], 'Main', []]);
  });

  test('a tool that lists the folder is not given what git ignores, or credentials', async () => {
    const files = {
      '.gitignore': '*.local\na.txt\nout/\n',
      'data/out/.gitignore': '!k.txt',
      'data/out/k.txt': 'k',
      'data/.gitignore': '/b.txt\n!a.txt',
      'data/a.txt': 'a',
      'data/b.txt': 'b',
      'data/c.local': 'c',
      'data/id_rsa': 'd',
      'data/service-account.json': '{}',
    };
    const page = await linked({ ...READER, ...files, 'read.py': "import os\nos.listdir('data')" });
    expect(Object.keys(page.files()).filter((path) => !path.endsWith('.gitignore'))).toEqual(['data/a.txt']);
    expect(page.report.withheld).toEqual([
      'data/b.txt',
      'data/c.local',
      'data/id_rsa',
      'data/out/.gitignore',
      'data/out/k.txt',
      'data/service-account.json',
    ]);
    await page.engine.adopt('data/b.txt');
    await page.sync();
    expect(page.files()['data/b.txt']).toBe('b');
  });

  test("a tool's source does not hide a module that is imported later", async () => {
    const page = await linked();
    await page.add(py('return 1', {}, { name: 'statistics' }));
    await page.sync();
    await page.add(py('import statistics', {}, { name: 'avg' }));
    await page.edit('statistics', { description: 'Edited too' });
    await page.sync();
    expect([await page.sync(), page.files(), await page.source('statistics')]).toEqual([[], {}, 'return 1']);
    expect(page.folder.texts['statistics.py']).toBeUndefined();
    expect(page.folder.texts['statistics.tool.json']).toContain('Edited too');
  });

  test("a tool that lists or names another's source leaves it where it is", async () => {
    const page = await linked(filesOf('greet', 'Hi'));
    await page.add(py("import os\nos.listdir('.'), open('greet.md')", {}, { name: 'lister' }));
    await page.sync();
    expect(page.folder.texts).toMatchObject(filesOf('greet', 'Hi'));
  });

  test('removing an input or a test leaves the comments of the others', async () => {
    const text = `{"formatVersion": 1, "name": "a", "language": "instruction",
  "inputSchema": {"properties": {
    // Kept.
    "x": {},
    "y": {}
  }},
  "tests": [
    {"name": "1"},
    // A regression.
    {"name": "2"},
    {"name": "3"}
  ]}`;
    const page = await linked({ 'a.tool.json': text, 'a.md': 'Hi' });
    await page.edit('a', { inputSchema: { properties: { x: {} } }, tests: [{ name: '2' }] });
    await page.sync();
    expect(page.folder.texts['a.tool.json']).toBe(
      text
        .replace(',\n    "y": {}', '')
        .replace('\n    {"name": "1"},', '')
        .replace(',\n    {"name": "3"}', ''),
    );
  });

  test('declarations that a checkout brought are left, and an edit in the folder renews them', async () => {
    const withInput = (name) =>
      definition('a', { language: 'typescript', source: ['1'], inputSchema: { properties: { [name]: {} } } });
    const page = await linked({ 'a.tool.json': withInput('first') });
    page.engine.generated.askForTypes();
    await page.sync();
    const stale = page.folder.texts['toolwright-env.d.ts'].replaceAll('first', 'older');
    await page.sync({ 'a.tool.json': withInput('second'), 'toolwright-env.d.ts': stale });
    await page.sync();
    expect(page.folder.texts['toolwright-env.d.ts']).toBe(stale);
    await page.sync({ 'a.tool.json': withInput('third') });
    expect(page.folder.texts['toolwright-env.d.ts']).toContain('third');
  });

  test('a binary file that has become empty is not taken', async () => {
    const page = await linked({ ...READER, 'data/a.txt': [0, 255, 0] });
    expect(await page.sync({ 'data/a.txt': '' })).toEqual(['doubtful data/a.txt']);
  });
});
