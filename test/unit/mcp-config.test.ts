import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf } from '../../src/call/mcp/address.ts';
import { replacesEdits, updated } from '../../src/features/servers/changes.ts';
import { withSecretsNamed } from '../../src/features/servers/credentials.ts';
import { readMcpConfig } from '../../src/formats/mcp-config.ts';
import { readTools } from '../../src/formats/reading/files.ts';
import { adviseOn } from '../../src/tool/advice/advise.ts';
import { checkTool } from '../../src/tool/check.ts';
import { hasHidden, revealHidden } from '../../src/tool/hidden-characters.ts';
import { replacementFor } from '../../src/tool/redefine.ts';
import { serverOf } from '../../src/tool/server.ts';
import { js } from '../support/tools.ts';

const url = 'https://mcp.shop.example/mcp';
const KEY = 'k8f3Kq92LmZx7Pw4';

test.each([
  [` ${url}\n`],
  [`"${url}"`],
  ['mcp.shop.example/mcp'],
  [`claude mcp add --transport http shop ${url}`],
  [`{"url": "${url}"}`],
  [`\uFEFF{"mcpServers": {"shop": {"type": "http", "url": "${url}"}}}`],
  [`// Mine\r\n{"inputs": [], "servers": {"shop": {"url": "${url}",},},}`],
  [`{"editor.fontSize": 12, "mcp": {"servers": {"shop": {"httpUrl": "${url}"}}}}`],
  [`"shop": {"serverUrl": "${url}"},`],
  [`"mcpServers": {"mcp": {"url": "${url}"}}`],
  [`\`\`\`json\n{"mcpServers": {"shop": {"url": "${url}"}}}\n\`\`\``],
  [`{"mcpServers": {"shop": {"command": "npx", "args": ["-y", "mcp-remote@latest", "${url}"]}}}`],
])('%j names the server', (text) => {
  expect(readMcpConfig(text).value.map(({ server }) => server)).toEqual([{ url }]);
});

test('a server may be named like a list of servers', () => {
  const mcpServers = { mcp: { url }, servers: { url }, other: { command: 'a' } };
  expect(readMcpConfig(JSON.stringify({ mcpServers })).value.map(({ label }) => label)).toEqual(
    Object.keys(mcpServers),
  );
});

test("each client's way to name a variable is read, and a stdio server is only a name", () => {
  const headers = { A: '${env:A_KEY}', B: 'Bearer ${input:shop-token}', C: '${REGION:-eu}', D: 2 };
  const proxy = {
    command: 'npx',
    args: ['mcp-remote', url, '--header', 'Authorization:${AUTH}'],
    env: { AUTH: 'Bearer a' },
  };
  const { value } = readMcpConfig(
    JSON.stringify({ servers: { a: { url, headers }, proxy, git: { command: 'uvx', env: { A: KEY } } } }),
  );
  expect(value.map(({ server }) => server)).toEqual([
    { url, headers: { A: '${A_KEY}', B: 'Bearer ${SHOP_TOKEN}', C: 'eu', D: '2' } },
    { url, headers: { Authorization: 'Bearer a' } },
    { name: 'git' },
  ]);
  expect(readMcpConfig('localhost:3001/mcp').value[0].server.url).toBe('http://localhost:3001/mcp');
});

test.each([
  ['{"mcpServers": {"a": {"url": "x"}', 'ends too early'],
  ['{"mcpServers": {}}', 'no server'],
  ['npx -y some-server', 'one URL, or a config'],
  ['x'.repeat(2 ** 20 + 1), 'limit of 1 MB'],
])('what names no server is refused: %#', (text, message) => {
  expect(readMcpConfig(text).error).toContain(message);
});

test('Import says where a config belongs', async () => {
  const file = new File([JSON.stringify({ mcpServers: { shop: { url } } })], 'mcp.json');
  expect((await readTools(file, {})).problems).toEqual([expect.stringContaining('Connect an MCP server')]);
});

test('credentials become secrets, and other values stay', () => {
  const inPath = 'NWE3ZjE0YjItOGM0ZC00ZTk5LWI3Y2EtMTIzNDU2';
  const given = {
    url: `https://mcp.shop.example/s/${inPath}/mcp?profile=a&apiKey=${KEY}`,
    headers: {
      Authorization: 'Bearer YOUR_TOKEN',
      'X-Api-Key': 'short',
      'X-Region': 'eu',
      'X-Token': '${MINE}',
    },
  };
  const { server, secrets } = withSecretsNamed(given, new Map([['MCP_SHOP_KEY', 'another']]));
  expect(server).toEqual({
    url: 'https://mcp.shop.example/s/${MCP_SHOP_KEY_2}/mcp?profile=a&apiKey=${MCP_SHOP_API_KEY}',
    headers: {
      ...given.headers,
      Authorization: 'Bearer ${MCP_SHOP_TOKEN}',
      'X-Api-Key': '${MCP_SHOP_API_KEY_2}',
    },
  });
  expect([...secrets.values()]).toEqual([inPath, KEY, '', 'short']);
});

test.each([
  ['/u/3f2b8c1e-9a4d-4e7f-b6c5-0d1e2f3a4b5c/mcp', {}, ['3f2b8c1e-9a4d-4e7f-b6c5-0d1e2f3a4b5c']],
  [
    '/mcp?config=eyJhcGlLZXkiOiJhOEJjOTJrTG1RN3hacDMifQ%3D%3D',
    {},
    ['eyJhcGlLZXkiOiJhOEJjOTJrTG1RN3hacDMifQ=='],
  ],
  ['/{API_KEY}/mcp', { 'X-Github-Pat': KEY, 'X-Own': '${{ secrets.KEY }}' }, ['', KEY, '']],
  ['/customer-support-tools-for-europe-2027/mcp?toolsets=issues,repos', { 'X-Version': '2026-07-28' }, []],
])('%s with %j has the secrets %j', (path, headers, values) => {
  expect([
    ...withSecretsNamed({ url: `https://a.example${path}`, headers }, new Map()).secrets.values(),
  ]).toEqual(values);
});

test("a server's new inputs keep the descriptions that were drafted for them", () => {
  const inputs = (properties) => ({ type: 'object', properties });
  const listed = (inputSchema) => ({ name: 'a', server: { url }, inputSchema, parsed: { inputSchema } });
  const before = listed(inputs({ id: { description: 'Theirs.' }, n: { description: 'Old.' } }));
  const mine = {
    ...before,
    inputSchema: inputs({ id: { description: 'Mine.' }, n: { description: 'Old.' } }),
  };
  const now = listed(
    inputs({ id: { type: 'string', description: 'Theirs.' }, n: { description: 'New.' }, x: {} }),
  );
  expect(updated(mine, now).inputSchema).toEqual(
    inputs({ id: { type: 'string', description: 'Mine.' }, n: { description: 'New.' }, x: {} }),
  );
  expect(
    [mine, { ...before, inputSchema: inputs({ id: {} }) }].map((tool) => replacesEdits(tool, now)),
  ).toEqual([false, true]);
});

test('a key reaches the server as it was pasted', () => {
  const keys = fc.stringMatching(/^[\w+/=&#?.~ -]{0,20}$/).map((middle) => `k7${middle}q`);
  fc.assert(
    fc.property(keys, (key) => {
      fc.pre(!/xxxx|\.\.\./i.test(key));
      const { server, secrets } = withSecretsNamed(
        { url: `${url}?token=${encodeURIComponent(key)}`, headers: { 'X-Api-Key': key } },
        new Map(),
      );
      const address = addressOf(server, Object.fromEntries(secrets));
      expect([new URL(address.url).searchParams.get('token'), address.headers['X-Api-Key']]).toEqual([
        key,
        key,
      ]);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test.each([
  [{ url: 'https://${HOST}/mcp' }, 'Write the host out'],
  [{ url: 'https:///shop.example${HOST}/mcp' }, 'Write the host out'],
  [{ url: 'https://a:b@shop.example/mcp' }, 'Authorization header'],
  [{ url: 'file:///mcp' }, 'not an http or https URL'],
  [{ url, headers: { A: '${TWO_LINES}' } }, /^The header A has a character [^x]*$/],
  [{ url, headers: { A: '${constructor}' } }, 'needs a value for constructor'],
])('%j is not called', (server, message) => {
  expect(() => addressOf(server, { HOST: 'a.example', TWO_LINES: 'x\nx' })).toThrow(message);
});

test('a "server" that names none, or stands beside code, is only carried along', () => {
  const bare = { formatVersion: 1, name: 'a', inputSchema: {} };
  for (const tool of [
    { ...bare, server: 'github' },
    { ...bare, server: { port: 1 } },
    { ...js('return 1'), server: { url, headers: 1 } },
  ]) {
    expect(checkTool(tool).value).toEqual(tool);
    expect(serverOf(tool)).toBeUndefined();
  }
  expect(checkTool({ ...bare, server: { url, headers: { A: 1 } } }).error[0].message).toContain(
    'server.headers.A',
  );
  expect(replacementFor(js('return 1'), { ...bare, server: { url } })).toEqual({ ...bare, server: { url } });
});

test.each(['Plain.\n\tText\r\n', '👨‍👩‍👧 ❤️‍🔥 👍🏽 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿', 'می‌خواهم', 'क्‍ष'])('%j hides nothing', (text) => {
  expect(hasHidden(text)).toBe(false);
});

test('hidden characters are shown, and advice removes them', () => {
  expect(revealHidden('a\u200B\u202Eb\u001B[8m😀\uFE0F\u{E0100}\u{E0068}\u{E0069}')).toBe(
    'a[hidden: U+200B U+202E]b[hidden: U+001B][8m😀\uFE0F[hidden: U+E0100 hi]',
  );
  const tool = js(
    '',
    { a: { type: 'string', description: 'An\u2060 id.' } },
    { description: 'Gets\u200B it.' },
  );
  const [inDescription, inSchema] = adviseOn(tool, { others: [] });
  expect(inDescription.fix.change).toEqual({ description: 'Gets it.' });
  expect(inSchema.message).toContain('[hidden: U+2060]');
});
