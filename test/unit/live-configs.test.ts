import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { configFor, launchOnPath } from '../../src/features/live-server/configs.ts';

const LAUNCH = {
  command: "/Users/Ann O'Neil/$HOME `x`/node",
  args: ['/opt/tool "wright"/toolwright.js', 'mcp'],
  env: { XDG_STATE_HOME: '/my state' },
};

test('each client gets its own form, in which a path stays text', () => {
  for (const client of ['desktop', 'cursor'])
    expect(JSON.parse(configFor(client, LAUNCH).text)).toEqual({ mcpServers: { toolwright: LAUNCH } });
  expect(JSON.parse(configFor('vscode', LAUNCH).text)).toEqual({
    servers: { toolwright: { type: 'stdio', ...LAUNCH } },
  });

  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${configFor('code', LAUNCH).text}`], {
    encoding: 'utf8',
  });
  expect(words.trimEnd().split('\n').slice(4)).toEqual([
    '--env',
    'XDG_STATE_HOME=/my state',
    '--',
    LAUNCH.command,
    ...LAUNCH.args,
  ]);
});

test('a command is quoted for Windows there, and names a port only if it must', () => {
  const windows = {
    command: String.raw`C:\Program Files\nodejs\node.exe`,
    args: [String.raw`C:\$ann\t.js`, 'mcp'],
  };
  expect(configFor('code', windows).text).toBe(
    String.raw`claude mcp add toolwright -- "C:\Program Files\nodejs\node.exe" 'C:\$ann\t.js' mcp`,
  );
  expect([4870, 5000].map((port) => launchOnPath(port).args)).toEqual([['mcp'], ['mcp', '--port', '5000']]);
});
