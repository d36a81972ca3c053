import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { readServersFile } from '../../src/node/cli/servers/servers-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'toolwright servers '));
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

async function read(content, name = 'mcp.json') {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    typeof content === 'string' || Buffer.isBuffer(content)
      ? content
      : JSON.stringify({ mcpServers: content }),
  );
  const { servers, skipped } = await readServersFile(path);
  return { ...Object.fromEntries(servers), skipped };
}

const ENTRIES = '{"café": {"command": "npx", "args": ["-y", "shop", 8080], "env": {"DEBUG": true}}}';

test.each([
  ['plainly', `{"mcpServers": ${ENTRIES}}`],
  ['by VS Code', `{"inputs": [], "servers": ${ENTRIES}}`],
  ["in VS Code's settings", `{"editor.tabSize": 2, "mcp": {"servers": ${ENTRIES}}}`],
  ['with comments and a trailing comma', `// Mine\r\n{"mcpServers": /* one */ ${ENTRIES},}`],
  ['with a byte order mark', `\uFEFF{"mcpServers": ${ENTRIES}}`],
  ['from a README', `\`\`\`json\n{"mcpServers": ${ENTRIES}}\n\`\`\``],
  ['by PowerShell', Buffer.from(`\uFEFF{"mcpServers": ${ENTRIES}}`, 'utf16le')],
])('a file saved %s is read', async (_how, content) => {
  expect(await read(content)).toEqual({
    café: { command: 'npx', args: ['-y', 'shop', '8080'], env: { DEBUG: 'true' }, cwd: folder },
    skipped: [],
  });
});

test('variables and paths are filled in as the editors do', async () => {
  vi.stubEnv('SHOP_KEY', 'a$&b');
  writeFileSync(join(folder, '.env'), 'REGION=eu\nKEY=overridden');
  const env = { KEY: '${SHOP_KEY}', SAME: '${env:SHOP_KEY}', OTHER: '${SHOP_UNSET:-none}', LEFT_OUT: null };
  const shop = { command: 'node', args: ['${workspaceFolder}/shop.js'], cwd: 'data', envFile: '.env', env };
  expect((await read({ shop }, '.vscode/mcp.json')).shop).toEqual({
    command: 'node',
    args: [`${folder}/shop.js`],
    cwd: join(folder, 'data'),
    env: { REGION: 'eu', KEY: 'a$&b', SAME: 'a$&b', OTHER: 'none' },
  });
});

test('an entry that cannot be started from here is skipped, with the reason', async () => {
  const { skipped, ...servers } = await read({
    remote: { type: 'http', url: 'https://mcp.test/' },
    off: { command: 'node', disabled: true },
    asks: { command: 'node', env: { KEY: '${input:key}' } },
    lacks: { command: 'node', args: ['${SHOP_UNSET}'] },
    fine: { command: 'node' },
  });
  expect(Object.keys(servers)).toEqual(['fine']);
  expect(skipped.join('\n')).toMatch(
    /"remote".*URL.*\n"off".*disabled.*\n"asks".*VS Code.*\n"lacks".*SHOP_UNSET is not set/,
  );
});

test.each([
  ['', /mcp\.json: The file is empty/],
  ['{\n"mcpServers": {"a": {"command": "C:\\Users"}}}', /mcp\.json: Line 2, column/],
  ['{"mcpservers": {}}', /needs an object "mcpServers"/],
  ['{"mcpServers": []}', /needs an object "mcpServers"/],
  [{ shop: 'npx shop' }, /In "shop", there must be an object/],
  [{ shop: { args: [] } }, /In "shop", "command" must name a program/],
  [{ shop: { command: 'npx', args: '-y shop' } }, /"args" must be a list/],
  [{ shop: { command: 'npx', env: ['A=1'] } }, /"env" must be an object/],
  [{ shop: { command: 'npx', env: { A: {} } } }, /the value of "A" must be text/],
  ['{"mcpServers": {"a": {"command": "x", "env": {"ID": 12345678901234567891}}}}', /Put it in quotes/],
])('%j is refused', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a file that is not there is named', async () => {
  await expect(readServersFile(join(folder, 'none.json'))).rejects.toThrow(
    'none.json: There is no such file.',
  );
  await expect(readServersFile(folder)).rejects.toThrow('It is a folder');
});
