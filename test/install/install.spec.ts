import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { startServing } from '../support/command.ts';
import { Screen } from '../support/screen.ts';
import { py } from '../support/tools.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const { version } = JSON.parse(await readFile(join(CHECKOUT, 'package.json'), 'utf8'));

/** As in a person's shell, without what `npx` tells its scripts about this checkout. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_(registry|cache)$)|^INIT_CWD$/.test(name),
    ),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules\/\.bin:/g, ''),
};
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;

let home;
test.beforeEach(async () => (home = await mkdtemp(join(tmpdir(), 'toolwright install '))));
test.afterEach(() => rm(home, { recursive: true }));

async function expectWorkingInstall(page, command, modules) {
  expect((await run(home, command, '--version')).trim()).toBe(version);
  const packages = (await readdir(modules)).filter((name) => !name.startsWith('.') && name !== 'toolwright');
  expect(packages).toEqual(['@polka', 'mrmime', 'sirv', 'totalist']);

  await run(home, command, 'site', 'public');
  const notices = await readFile(join(home, 'public/third-party-notices.txt'), 'utf8');
  // One each from the page, a worker of the page, the sandbox, and a script within that.
  for (const name of ['svelte', 'sucrase', 'quickjs-emscripten-core', 'web-streams-polyfill'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));

  const server = await startServing(command);
  try {
    const app = await Screen.open(page, server.url);
    expect(await app.runForModel()).toContain('96.88');
    expect((await app.api('run', py('return 6 * 7'), {})).output).toBe(42);
  } finally {
    server.stop();
  }
}

test('from a packed tarball', async ({ page }) => {
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', home);
  await run(home, 'npm', 'install', '--global', '--prefix', home, `./toolwright-${version}.tgz`);
  const installed = join(home, 'lib/node_modules/toolwright');
  expect(await readdir(installed)).toEqual('LICENSE README.md bin dist node_modules package.json'.split(' '));
  await expectWorkingInstall(page, join(home, 'bin/toolwright'), join(installed, 'node_modules'));
});

test('from a git URL', async ({ page }) => {
  // The files as they are now, whether committed or not.
  const repository = join(home, 'repository.git');
  const git = (...args) => run(CHECKOUT, 'git', '--git-dir', repository, '--work-tree', '.', ...args);
  await run(home, 'git', 'init', '--bare', repository);
  await git('add', '--all');
  await git('-c', 'user.name=Test', '-c', 'user.email=test@localhost', 'commit', '--message', 'Test');

  const url = `git+${pathToFileURL(repository)}`;
  await run(home, 'npm', 'install', '--global', '--install-links', '--prefix', home, url);
  const installed = join(home, 'lib/node_modules/toolwright');
  await expectWorkingInstall(page, join(home, 'bin/toolwright'), join(installed, 'node_modules'));
});
