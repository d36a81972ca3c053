// Who the command lets in, tried on loopback against a host in this process.
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { rpcOver } from '../../src/call/network/bridge-rpc.ts';
import { BridgeHost } from '../../src/node/cli/bridge/host.ts';
import { addPairing } from '../../src/node/cli/bridge/pairings.ts';
import { occupyPort } from '../support/command.ts';

const HOSTED = 'https://tools.test';
const folder = mkdtempSync(join(tmpdir(), 'toolwright guards '));
const stateFile = (name) => join(folder, 'toolwright', name);
let host, port, own;
const tokens = {};

async function ask(path, { body, ...options } = {}) {
  const [response] = await once(request(own + path, options).end(body), 'response');
  return { status: response.statusCode, text: await text(response) };
}

async function hello(headers, body = '') {
  const response = await ask('/bridge/hello', { method: 'POST', headers, body });
  return response.status === 200 ? JSON.parse(response.text).token : response.status;
}

/** Gives the socket, or the status with which it was refused. */
function open(path, token, headers) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/bridge/${path}`, token ?? [], { headers });
  return new Promise((resolve) => {
    socket.on('open', () => resolve(socket));
    socket.on('unexpected-response', (_request, response) => resolve(response.resume().statusCode));
  });
}

beforeAll(async () => {
  vi.stubEnv('XDG_STATE_HOME', folder);
  writeFileSync(join(folder, 'index.html'), '<title>Toolwright</title>');
  writeFileSync(join(folder, 'script.js'), '');
  writeFileSync(
    join(folder, 'mcp.json'),
    '{"mcpServers": {"named": {"command": "no-such-program-of-mine"}}}',
  );
  const free = await occupyPort();
  await free.release();
  ({ port } = free);
  own = `http://127.0.0.1:${port}`;
  const serversPath = join(folder, 'mcp.json');
  host = await BridgeHost.start({ site: folder, port, serversPath, launch: {}, hasTerminal: false });
  tokens.page = await hello({ origin: own, 'sec-fetch-mode': 'same-origin' });
  tokens.client = JSON.parse(readFileSync(stateFile(`bridge-${port}.json`), 'utf8')).token;
  tokens.hosted = addPairing(HOSTED);
});

afterAll(async () => {
  await host.close();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test('the page, a paired copy and a client each get in with their own token', async () => {
  expect(await open('page', tokens.page, { origin: own })).toBeInstanceOf(WebSocket);
  expect(await open('page', tokens.hosted, { origin: HOSTED })).toBeInstanceOf(WebSocket);
  expect(await open('client', tokens.client)).toBeInstanceOf(WebSocket);
  expect((await ask('/?project=shop', { headers: { host: `localhost:${port}` } })).text).toContain(
    'toolwright-command',
  );
});

test('another Host is refused, for files too', async () => {
  for (const name of [
    'elsewhere.test',
    `elsewhere.test:${port}`,
    `localhost.elsewhere.test:${port}`,
    'localhost:1',
    'localhost',
  ]) {
    const headers = { host: name, origin: `http://${name}`, 'sec-fetch-mode': 'same-origin' };
    for (const path of ['/', '/script.js']) expect((await ask(path, { headers })).status).toBe(403);
    expect(await hello(headers)).toBe(403);
    expect(await open('page', tokens.page, headers)).toBe(403);
    expect(await open('pair', undefined, headers)).toBe(403);
    expect(await open('client', tokens.client, { host: name })).toBe(403);
  }
});

test('another Origin is refused, whatever token it has', async () => {
  for (const origin of [
    'https://elsewhere.test',
    'http://tools.test',
    'http://127.0.0.1:1',
    'null',
    'constructor',
  ])
    for (const token of Object.values(tokens)) {
      expect([undefined, 403]).toContain(await hello({ origin, 'sec-fetch-mode': 'same-origin' }, token));
      expect(await open('page', token, { origin })).toBe(403);
      expect(await open('client', token, { origin })).toBe(403);
    }
  expect(await open('page', tokens.page)).toBe(403);
  expect(await open('pair', undefined, { origin: 'null' })).toBe(403);
});

test('a missing or wrong token is refused, and so is the token of another role', async () => {
  const doors = {
    page: ['page', { origin: own }],
    hosted: ['page', { origin: HOSTED }],
    client: ['client', {}],
  };
  for (const [role, [path, headers]] of Object.entries(doors)) {
    const others = Object.values(tokens).filter((token) => token !== tokens[role]);
    for (const token of [undefined, 'wrong', tokens[role].slice(1), ...others])
      expect(await open(path, token, headers)).toBe(403);
  }
  expect(await hello({ origin: own })).toBeUndefined();
  expect(await hello({ origin: own, 'sec-fetch-mode': 'cors' })).toBeUndefined();
  expect(await hello({ origin: HOSTED }, 'x'.repeat(2000))).toBe(403);
});

test('a page cannot name a program to start', async () => {
  const command = rpcOver(await open('page', tokens.page, { origin: own }), {}, 'Lost');
  const mark = join(folder, 'started');
  const program = {
    command: process.execPath,
    args: ['-e', `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`],
  };
  for (const name of [program, process.execPath, 'node', '__proto__', 'constructor'])
    await expect(command.openServer(1, name, program)).rejects.toThrow('has no server named');
  for (const name of ['addServers', 'handOver', 'callTool', 'constructor'])
    await expect(command.$call(name, join(folder, 'other.json'))).rejects.toThrow('not found');
  expect(existsSync(mark)).toBe(false);
  expect(await command.serverNames()).toEqual(['named']);
});

test('a message that is not of the protocol ends its connection, and nothing else', async () => {
  for (const message of ['null', 'not JSON']) {
    const socket = await open('page', tokens.page, { origin: own });
    socket.send(message);
    await once(socket, 'close');
  }
  expect((await ask('/')).status).toBe(200);
});

test.skipIf(process.platform === 'win32')(
  'only the user can read the state, which holds no token of a page',
  () => {
    const modes = ['', `bridge-${port}.json`, 'pairings.json'].map(
      (name) => statSync(stateFile(name)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600, 0o600]);
    expect(readFileSync(stateFile('pairings.json'), 'utf8')).not.toContain(tokens.hosted);
  },
);
