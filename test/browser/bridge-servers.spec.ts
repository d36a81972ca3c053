import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from '../support/bridge.ts';
import { expect } from '../support/fixtures.ts';

const SERVER = fileURLToPath(new URL('../support/stdio-server.js', import.meta.url));
const DATABASE = 'postgres://shop:hunter2hunter2@db/orders';
const SHOP = { command: process.execPath, args: [SERVER, DATABASE], env: { API_KEY: 'sk-8f3Kq92LmZx7' } };

function serversFile(command, mcpServers, name = 'mcp.json') {
  writeFileSync(join(command.folder, name), JSON.stringify({ mcpServers }));
  return ['--servers', join(command.folder, name)];
}

const withBridge = (app, action, argument) =>
  app.page.evaluate(
    `window[Symbol.for('toolwright.lifecycle')].currentBridge().then((bridge) => (${action})(bridge, ${JSON.stringify(argument)}))`,
  );

/** Opens a channel, as `window.server`. `call` gives a tool's result, or why the channel closed. */
const open = (app, server) =>
  withBridge(
    app,
    async (bridge, name) => {
      let answer;
      const channel = await bridge.openServer(name, {
        onMessage: ({ result }) => answer(result.content ? JSON.parse(result.content[0].text) : result),
        onClose: (reason) => answer((window.closedBecause = reason)),
      });
      const ask = (method, params) =>
        new Promise((resolve) => {
          answer = resolve;
          void channel.send({ jsonrpc: '2.0', id: 1, method, params });
        });
      const clientInfo = { name: 'page', version: '1' };
      await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
      window.server = { channel, call: (tool) => ask('tools/call', { name: tool, arguments: {} }) };
    },
    server,
  );
const call = (app, tool) => app.page.evaluate((name) => window.server.call(name), tool);
const names = (app) => withBridge(app, (bridge) => bridge?.serverNames());

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a stdio server runs until its channel closes, its page goes or the command stops', async ({
  command,
  openServed,
}) => {
  const served = await command.serve(
    serversFile(command, { shop: SHOP, remote: { url: 'https://mcp.test/' } }),
    {
      OTHER_SECRET: 'of the terminal',
    },
  );
  const app = await openServed();
  expect(await names(app)).toEqual(['shop']);
  expect(served.printed).toContain('"remote" is skipped. It has a URL');

  const endings = [
    () => app.page.evaluate(() => window.server.channel.close()),
    () => app.page.reload(),
    () => served.stop(),
  ];
  for (const end of endings) {
    await open(app, 'shop');
    const { pid, args, env } = await call(app, 'about');
    expect([args, env.API_KEY, env.OTHER_SECRET]).toEqual([[DATABASE], '[secret API_KEY]', undefined]);
    expect(isRunning(pid)).toBe(true);
    await end();
    await expect.poll(() => isRunning(pid)).toBe(false);
  }
  await expect.poll(() => app.page.evaluate(() => window.closedBecause)).toContain('was lost');
});

test('a server that a script started ends too, even if it ignores the end of its input', async ({
  command,
  openServed,
}) => {
  // Its connection closes when it ends, even where nothing reaps an orphan.
  const watcher = createServer().listen(0, '127.0.0.1');
  await once(watcher, 'listening');
  const program = `require('net').connect(${watcher.address().port}, '127.0.0.1'); import('${SERVER}')`;
  const wrapped = { command: 'sh', args: ['-c', '"$0" -e "$1"; true', process.execPath, program] };
  const served = await command.serve(serversFile(command, { wrapped }));
  const app = await openServed();
  const endings = [
    () => app.page.evaluate(() => window.server.channel.close()),
    // An impatient person's second signal.
    () => Promise.all([served.stop('SIGINT'), served.stop('SIGTERM')]),
  ];
  for (const end of endings) {
    const [[socket]] = await Promise.all([once(watcher, 'connection'), open(app, 'wrapped')]);
    await end();
    await expect.poll(() => socket.resume().destroyed).toBe(true);
  }
  watcher.close();
});

test('a crash or a failure to start reaches the page, without what the file says', async ({
  command,
  openServed,
}) => {
  const missing = { command: 'no-such-program-of-mine' };
  const served = await command.serve(serversFile(command, { shop: SHOP, missing }));
  const app = await openServed();
  await open(app, 'shop');
  expect(await call(app, 'crash')).toBe(
    'shop stopped. It last printed:\nCould not sign in with [secret API_KEY] to [secret argument 2]',
  );
  const { message } = await open(app, 'missing').catch((error) => error);
  expect(message).toContain('missing could not be started. Its program was not found.');
  expect(message).not.toContain(missing.command);
  await expect.poll(() => served.printed).toContain(missing.command);

  // An edit of the file needs no restart.
  serversFile(command, { renamed: SHOP });
  expect(await names(app)).toEqual(['renamed']);
  writeFileSync(join(command.folder, 'mcp.json'), '{"mcpServers": sk-8f3Kq92LmZx7}');
  await expect(names(app)).rejects.toThrow('can no longer be read. The command has printed why.');
});

test('the --servers of every process count, whichever has the port', async ({ command, openServed }) => {
  const client = await command.client({ args: serversFile(command, { first: SHOP }, 'first.json') });
  await client.names();
  const app = await openServed();
  expect(await names(app)).toEqual(['first']);

  await command.serve(serversFile(command, { second: SHOP }, 'second.json'));
  await expect.poll(() => names(app).catch(() => [])).toEqual(['second', 'first']);
  await client.close();
  await expect.poll(() => names(app)).toEqual(['second']);

  const third = await command.run('--port', String(command.port), ...serversFile(command, { third: SHOP }));
  expect(third).toEqual({
    status: 1,
    printed: expect.stringMatching(/running already[^]*not get your --servers/),
  });
});
