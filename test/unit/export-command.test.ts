import { zipSync } from 'fflate';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { requirePackagesOf } from '../../src/app/strict-export.ts';
import { readCommand, UsageError } from '../../src/node/cli/arguments.ts';
import { readExportOptions } from '../../src/node/cli/export/options.ts';
import { checkOutput, writeOutput } from '../../src/node/cli/export/output.ts';
import { writeFiles } from '../support/write-files.ts';

const { resolvePackages } = vi.hoisted(() => ({ resolvePackages: vi.fn() }));
vi.mock('../../src/app/lazy.ts', () => ({ loadCalls: async () => ({ resolvePackages }) }));

describe('the options', () => {
  const NEEDED = ['--format', 'mcp', '--out', 'a.json'];

  test('are read in any order, and the folder is the current one by default', () => {
    expect(readCommand(['export', '-h'])).toEqual({ kind: 'export', args: ['-h'] });
    expect(readExportOptions(['-h'])).toBe('help');
    expect(readExportOptions(NEEDED).folder).toBe('.');
    expect(readExportOptions(['--name', 'Desk', 'tools', '--npm-registry=http://a.test', ...NEEDED])).toEqual(
      {
        folder: 'tools',
        format: 'mcp',
        out: 'a.json',
        name: 'Desk',
        registries: { npm: 'http://a.test' },
      },
    );
  });

  test.each([
    [['--out', 'a'], /needs --format/],
    [['--format', 'mcp'], /needs --out/],
    [['--format', 'project', '--out', 'a'], /a project folder already/],
    [['--format', 'mcp-server-node', '--out', 'a.mcpb'], /needs --format mcpb/],
    [[...NEEDED, '--junit', 'a'], /"export" has no option --junit/],
    [[...NEEDED, 'a', 'b'], /"export" takes one folder/],
    [[...NEEDED, '--name', '…'], /--name needs a Latin letter/],
  ])('%j is wrong usage', (args, message) => {
    expect(() => readExportOptions(args)).toThrow(UsageError);
    expect(() => readExportOptions(args)).toThrow(message);
  });
});

describe('the output', () => {
  const text = Buffer.from('new');
  const zip = Buffer.from(zipSync({ 'server.js': text, 'tools/a.js': text }));
  let home;
  const at = (path) => join(home, path);
  beforeEach(() => {
    home = writeFiles(mkdtempSync(join(tmpdir(), 'toolwright-')), { 'project/toolwright.json': '{}' });
  });
  afterEach(() => rmSync(home, { recursive: true }));

  test('is in the project only where that is never read', () => {
    symlinkSync(at('project'), at('alias'));
    for (const out of [
      'project',
      'project/dist/server',
      'project/a.tool.json',
      'project/.env',
      'alias/new/a',
    ])
      expect(() => checkOutput(at(out), at('project'))).toThrow(/is in the project folder/);
    expect(() => checkOutput(at('project/server'), at('alias'))).toThrow(/is in the project folder/);
    for (const out of ['project/.build/server', 'project-server', 'a.zip'])
      checkOutput(at(out), at('project'));
  });

  test('of a zip is unpacked into a new or empty folder', () => {
    mkdirSync(at('empty'));
    for (const out of ['new/server', 'empty']) {
      expect(writeOutput(at(out), zip, true)).toMatch(/^Wrote 2 files/);
      expect(readFileSync(at(`${out}/tools/a.js`))).toEqual(text);
    }
  });

  test('replaces the file that it names', () => {
    for (const [name, bytes, isZip] of [
      ['a.ZIP', zip, true],
      ['a.mcpb', zip, true],
      ['a.json', text, false],
    ]) {
      writeFiles(home, { [`out/${name}`]: 'old' });
      writeOutput(at(`out/${name}`), bytes, isZip);
      expect(readFileSync(at(`out/${name}`))).toEqual(bytes);
    }
    expect(readdirSync(at('out'))).toHaveLength(3);
  });

  test('touches nothing in a folder that is in use, or of the wrong kind', () => {
    writeFiles(home, { 'server/.env': 'KEY=1' });
    expect(() => checkOutput(at('server'), at('project'))).toThrow(/is not empty/);
    expect(() => writeOutput(at('server'), zip, true)).toThrow(/is not empty/);
    expect(() => writeOutput(at('server/.env'), zip, true)).toThrow(/is a file/);
    expect(() => writeOutput(at('server'), text, false)).toThrow(/not an ordinary file/);
    expect(() => writeOutput(at('new/'), text, false)).toThrow(/Name a file/);
    expect(() => writeOutput(at('server/a.zip'), text, false)).toThrow(/not a zip/);
    expect(readdirSync(at('server'))).toEqual(['.env']);
    expect(readFileSync(at('server/.env'), 'utf8')).toBe('KEY=1');
  });

  test('is taken back if it fails halfway', () => {
    const clashing = zipSync({ a: text, 'a/b': text });
    mkdirSync(at('empty'));
    for (const out of ['new', 'empty']) expect(() => writeOutput(at(out), clashing, true)).toThrow(/EEXIST/);
    expect(existsSync(at('new'))).toBe(false);
    expect(readdirSync(at('empty'))).toEqual([]);
  });
});

test.each([
  [{ ok: true, value: { missing: { ms: 'No answer.' } } }, 'wait: No answer.'],
  [
    { ok: false, error: { message: 'Unexpected ).', file: 'a.js', line: 2 } },
    'wait, a.js, line 2: Unexpected ).',
  ],
])('a tool without its packages stops the export', async (resolved, message) => {
  resolvePackages.mockResolvedValue(resolved);
  await expect(requirePackagesOf([{ name: 'wait', language: 'javascript' }])).rejects.toThrow(message);
});
