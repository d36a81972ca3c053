import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeServiceWorker } from '../../src/node/build/offline-site.ts';
import { Command, occupyPort } from '../support/command.ts';

// The built command in a package with a small site. test/install tries the real package.
let root;
const at = (...path) => join(root, ...path);
const filesIn = async (folder) => (await readdir(at(folder), { recursive: true })).sort();

async function write(files) {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(at(path)), { recursive: true });
    await writeFile(at(path), text);
  }
}

async function buildSite(script) {
  await rm(at('dist'), { recursive: true, force: true });
  await write({ 'dist/index.html': `page of ${script}`, [`dist/assets/${script}`]: 'script' });
  await writeServiceWorker(at('dist'), []);
}

function toolwright(...args) {
  const options = { cwd: root, encoding: 'utf8', timeout: 30_000, env: { XDG_STATE_HOME: at('state') } };
  return spawnSync(process.execPath, [at('bin/toolwright.js'), ...args], options);
}

const refusal = (status, message) => ({ status, stdout: '', stderr: expect.stringMatching(message) });

beforeAll(async () => {
  await mkdir('.cache', { recursive: true });
  root = await mkdtemp(resolve('.cache/command-'));
  await build({
    configFile: 'src/node/cli/vite.config.ts',
    logLevel: 'error',
    build: { outDir: at('bin') },
  });
  await write({ 'package.json': '{"type": "module", "version": "3.2.1"}' });
  await buildSite('one.js');
}, 60_000);
afterAll(() => rm(root, { recursive: true }));

test('--help names the address and every command, and --version is the package’s', () => {
  expect(toolwright('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/localhost:4870[^]*site DIR[^]*--port[^]*--version/),
  });
  expect(toolwright('-v')).toMatchObject({ status: 0, stdout: '3.2.1\n' });
});

test.each([
  [['--prot', '1'], /no option --prot/],
  [['serve'], /no command "serve"/],
  [['--port'], /needs a whole number/],
  ...['0', '65536', '-1', '80.5', '1e3', 'abc', ''].map((port) => [['--port', port], /1 to 65535, not/]),
  [['--servers'], /needs a file/],
  [['--servers', '--port', '1'], /needs a file/],
  [['--servers', 'a', '--servers', 'b'], /takes one file/],
  [['mcp', 'shop'], /project that is open/],
  [['unpair', 'a', 'b'], /takes one URL/],
  [['site', 'out', '--servers=a'], /takes no --servers/],
  [['site'], /needs a folder/],
  [['site', 'my', 'folder'], /takes one folder/],
  [['site', 'out', '--port=1'], /takes no --port/],
])('%j is refused', (args, message) => {
  expect(toolwright(...args)).toMatchObject(refusal(2, message));
});

test('it serves the site and nothing beside it, and follows a new version', async () => {
  const command = await Command.at(at('bin/toolwright.js'));
  const { url, port } = command;
  try {
    expect((await command.serve()).printed).toContain(`http://localhost:${port}/`);
    const script = await fetch(`${url}service-worker.js`);
    expect(script.headers.get('content-type')).toMatch(/javascript/);
    expect(script.headers.get('cache-control')).toBe('no-cache');
    for (const path of ['missing.js', '..%2Fpackage.json', '%', '%00'])
      expect((await fetch(url + path)).status, path).toBe(404);
    await buildSite('newer.js');
    expect(await (await fetch(url)).text()).toBe('page of newer.js');
  } finally {
    await command.close();
  }
});

test('a port in use is reported, and no other is taken', async () => {
  const [{ port, release }, command] = [await occupyPort(), await Command.at(at('bin/toolwright.js'))];
  expect(await command.run('--port', String(port))).toEqual({
    status: 1,
    printed: expect.stringContaining(`Port ${port} is in use`),
  });
  await Promise.all([release(), command.close()]);
});

test('site writes the files, and later replaces only its own', async () => {
  await buildSite('one.js');
  expect(toolwright('site', 'new/my site').stdout).toContain('Wrote 4 files');
  expect(await filesIn('new/my site')).toEqual(await filesIn('dist'));

  await write({ 'new/my site/assets/mine.png': '' });
  await buildSite('two.js');
  expect(toolwright('site', 'new/my site/').status).toBe(0);
  expect(await filesIn('new/my site/assets')).toEqual(['mine.png', 'two.js']);
  expect(await readFile(at('new/my site/index.html'), 'utf8')).toBe('page of two.js');

  await write({ 'pages/.git/HEAD': '', 'pages/CNAME': '' });
  expect(toolwright('site', 'pages').status).toBe(0);
});

test.each([
  ['other files', { 'a/index.html': 'mine' }, 'a', /holds other files \(index\.html\)/],
  ['a file', { 'b/file': 'mine' }, 'b/file', /is a file, not a folder/],
  ['a path through a file', { 'c/file': 'mine' }, 'c/file/site', /Could not write to/],
  ['a list cut short', { 'd/toolwright-site.json': '{"files' }, 'd', /is damaged/],
  [
    'a list that reaches outside',
    { 'e/file': 'mine', 'e/site/toolwright-site.json': '{"files": {"../file": ""}}' },
    'e/site',
    /is damaged/,
  ],
])('site leaves alone %s', async (_what, files, folder, message) => {
  await write(files);
  const before = await filesIn(folder[0]);
  expect(toolwright('site', folder)).toMatchObject(refusal(1, message));
  expect(await filesIn(folder[0])).toEqual(before);
  for (const [path, text] of Object.entries(files)) expect(await readFile(at(path), 'utf8')).toBe(text);
});

test('a package without the app says so', async () => {
  await rm(at('dist'), { recursive: true });
  expect(toolwright('site', 'out')).toMatchObject(refusal(1, /The app is missing/));
});

test.skipIf(process.platform === 'win32')(
  'the clients of a suspended command get an error, and go on when it is resumed',
  async ({ onTestFinished }) => {
    await buildSite('a.js');
    const command = await Command.at(at('bin/toolwright.js'));
    const { child } = await command.serve();
    onTestFinished(() => (child.kill('SIGCONT'), command.close()));
    const client = await command.client();
    await client.names();

    child.kill('SIGSTOP');
    const answers = await Promise.all([client.text('add'), client.names().catch(({ message }) => message)]);
    expect(answers).toEqual(Array(2).fill(expect.stringContaining('If you suspended Toolwright')));
    child.kill('SIGCONT');
    expect(await client.text('add')).toContain('No Toolwright page is open');
  },
  30_000,
);
