// bash and curl run each command against a loopback server, to show that the unit tests expect what curl sends.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { serveApi } from '../support/api.ts';
import { COMMANDS, FILE_CONTENT, understood } from '../support/curl-commands.ts';

const api = await serveApi();
const folder = mkdtempSync(join(tmpdir(), 'curl-'));
for (const name of ['a.txt', 'a.png', 'a.bin']) writeFileSync(join(folder, name), FILE_CONTENT);

afterAll(() => {
  api.close();
  rmSync(folder, { recursive: true });
});

for (const { words, expected } of COMMANDS) {
  test(`curl ${words}`, async () => {
    // With no proxy from the environment, and no .curlrc.
    const command = `curl -q -sS ${words.replace('URL', api.origin)}`;
    const env = { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' };
    const { stdout } = await promisify(execFile)('bash', ['-c', command], { cwd: folder, env });
    expect(understood(JSON.parse(stdout))).toEqual(expected);
  });
}
