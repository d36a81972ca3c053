import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { serveApi } from '../support/api.ts';
import { turnLiveServerOn } from '../support/bridge.ts';
import { Command } from '../support/command.ts';
import { Screen } from '../support/screen.ts';
import { py } from '../support/tools.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const { version, dependencies } = JSON.parse(await readFile(join(CHECKOUT, 'package.json'), 'utf8'));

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
  for (const name of Object.keys(dependencies)) expect(existsSync(join(modules, name)), name).toBe(true);
  for (const name of ['svelte', 'vite', 'pyodide']) expect(existsSync(join(modules, name)), name).toBe(false);

  await run(home, command, 'site', 'public');
  const notices = await readFile(join(home, 'public/third-party-notices.txt'), 'utf8');
  // One each from the page, a worker of the page, the sandbox, and a script within that.
  for (const name of ['svelte', 'sucrase', 'quickjs-emscripten-core', 'web-streams-polyfill'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));

  const [installed, api] = [await Command.at(command), await serveApi()];
  try {
    await expectWorkingBridge(page, installed, api);

    // The example needs no package. If it came to, it would ask on loopback.
    const registries = ['--npm-registry', '--pypi-index', '--pyodide'].flatMap((option) => [
      option,
      api.origin,
    ]);
    const example = join(CHECKOUT, 'src/tool/examples/shop');
    expect(await run(home, command, 'test', example, '--junit', 'out.xml', ...registries)).toContain(
      ' passed, 0 failed',
    );
    expect(await readFile(join(home, 'out.xml'), 'utf8')).toContain('<testcase classname="query_orders"');
  } finally {
    api.close();
    await installed.close();
  }
}

/** Between them, these load every part of the command and every dependency of the bridge. */
async function expectWorkingBridge(page, command, api) {
  // The installed `toolwright mcp` is itself the stdio server.
  const itself = {
    command: process.execPath,
    args: [command.path, 'mcp', '--port', command.port],
    env: command.env,
  };
  await writeFile(join(home, 'mcp.json'), JSON.stringify({ mcpServers: { itself } }));
  await command.serve(['--servers', join(home, 'mcp.json')]);
  const app = await Screen.open(page, command.url);
  await app.api('setRegistries', { npm: command.origin, pypi: command.origin, pyodide: command.origin });
  expect(await app.runForModel()).toContain('96.88');
  const corsless = py(`import urllib.request\nreturn urllib.request.urlopen('${api.origin}/no-cors').status`);
  expect((await app.api('run', corsless, {}, { grant: [api.host] })).output).toBe(200);

  await app.direct.write('answer', 'return 6 * 7');
  await turnLiveServerOn(app);
  const config = await page.getByRole('region', { name: 'Clients' }).locator('pre').textContent();
  const client = await command.client({ launch: JSON.parse(config).mcpServers.toolwright });
  expect(await client.text('answer')).toBe('42');

  const pong = await page.evaluate(async () => {
    const bridge = await window[Symbol.for('toolwright.lifecycle')].currentBridge();
    const { promise, resolve, reject } = Promise.withResolvers();
    const channel = await bridge.openServer('itself', { onMessage: resolve, onClose: reject });
    await channel.send({ jsonrpc: '2.0', id: 1, method: 'ping' });
    return promise;
  });
  expect(pong).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
  expect(await command.run('unpair')).toEqual({ status: 0, printed: 'Nothing is paired.\n' });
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
