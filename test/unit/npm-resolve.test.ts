import { describe, expect, test } from 'vitest';
import { readRanges } from '../../src/call/packages/npm/ranges.ts';
import { install } from '../support/npm-install.ts';
import { packageOf } from '../support/npm-registry.ts';

const versions = (name, ...numbers) => numbers.map((version) => packageOf(name, version));
const keysOf = ({ lock }) => Object.keys(lock.packages);

describe("a tool's packages", () => {
  test('are read as npm install reads them', () => {
    expect(readRanges(['# note', '', ' @a/b@>=1 <3 # why', 'c', 'c', 'old@npm:c@1', 'd@next'])).toEqual([
      { alias: '@a/b', name: '@a/b', range: '>=1 <3' },
      { alias: 'c', name: 'c', range: '*' },
      { alias: 'old', name: 'c', range: '1' },
      { alias: 'd', name: 'd', range: 'next' },
    ]);
  });

  test.each([
    '../a',
    'a@github:b/c',
    'a@https://files.test/a.tgz',
    'a/b',
    'a b',
    'a@file:..',
    'a'.repeat(301),
  ])('%s is refused', (line) =>
    expect(() => readRanges([line])).toThrow(/not a package of the npm registry/),
  );

  test('name each once', () => {
    expect(() => readRanges(['a@1', 'a@2'])).toThrow(/named twice.*old-a@npm:a@1/);
  });
});

describe('versions', () => {
  const all = [
    ...versions('a', '1.2.0', '1.10.0', '3.0.0-beta.1', '2.1.0'),
    packageOf('a', '1.11.0', { deprecated: 'Broken' }),
    packageOf('a', '2.0.0'),
  ];

  test.each([
    ['a', '2.0.0'],
    ['a@latest', '2.0.0'],
    ['a@^2', '2.0.0'],
    ['a@>2.0.0', '2.1.0'],
    ['a@^1', '1.10.0'],
    ['a@~1.2', '1.2.0'],
    ['a@1.11.0', '1.11.0'],
    ['a@^3.0.0-beta', '3.0.0-beta.1'],
  ])('%s is %s', async (line, version) =>
    expect(keysOf(await install(all, [line]))).toEqual([`a@${version}`]),
  );

  test.each([
    ['a@^9', /has no version \^9 of a\. The latest is 2\.0\.0/],
    ['a@constructor', /has no version constructor of a/],
    ['b', /has no package named b/],
  ])('%s says what is missing', (line, message) => expect(install(all, [line])).rejects.toThrow(message));
});

describe('dependencies', () => {
  test('may need two versions of one package, and each other', async () => {
    const { lock } = await install(
      [
        ...versions('shared', '1.0.0', '2.0.0'),
        packageOf('a', '1.0.0', { dependencies: { shared: '1', b: '1' } }),
        packageOf('b', '1.0.0', { dependencies: { shared: '2', a: '1' } }),
      ],
      ['a'],
    );
    expect(lock.packages['a@1.0.0'].dependencies).toEqual({ b: 'b@1.0.0', shared: 'shared@1.0.0' });
    expect(lock.packages['b@1.0.0'].dependencies).toEqual({ a: 'a@1.0.0', shared: 'shared@2.0.0' });
  });

  test("a peer is the tool's own copy, and an optional one is not fetched", async () => {
    const plugin = packageOf('plugin', '1.0.0', {
      peerDependencies: { host: '>=1', extra: '*' },
      peerDependenciesMeta: { extra: { optional: true } },
    });
    const all = [plugin, ...versions('host', '1.0.0', '2.0.0'), ...versions('extra', '1.0.0')];
    expect(keysOf(await install(all, ['plugin', 'host@1']))).toEqual(['host@1.0.0', 'plugin@1.0.0']);
    expect(keysOf(await install(all, ['plugin']))).toEqual(['host@2.0.0', 'plugin@1.0.0']);
    const { lock } = await install(all, ['plugin', 'extra']);
    expect(lock.packages['plugin@1.0.0'].dependencies.extra).toBe('extra@1.0.0');
  });

  test('optional ones are left out if they are missing or native', async () => {
    const optionalDependencies = { gone: '1', native: '1', plain: '1', needy: '1', git: 'github:a/b' };
    const all = [
      packageOf('a', '1.0.0', { optionalDependencies }),
      packageOf('native', '1.0.0', { os: ['linux'] }),
      packageOf('needy', '1.0.0', { dependencies: { gone: '1' } }),
      packageOf('plain', '1.0.0'),
    ];
    expect(keysOf(await install(all, ['a']))).toEqual(['a@1.0.0', 'plain@1.0.0']);
    await expect(install(all, ['needy'])).rejects.toThrow(/needy@1\.0\.0 needs another.*named gone/);
  });

  test('past the limit are refused before any download', async () => {
    const huge = packageOf('huge', '1.0.0', { dist: { unpackedSize: 300 * 2 ** 20 } });
    await expect(install([huge], ['huge'])).rejects.toThrow(/at least 300 MB, and the limit is 200 MB/);
  });
});

describe('a lock', () => {
  const first = [packageOf('a', '1.0.0', { dependencies: { b: '^1' } }), packageOf('b', '1.0.0')];
  const later = [...first, packageOf('a', '1.1.0', { dependencies: { b: '^1' } }), packageOf('b', '1.1.0')];

  test('keeps every version while the ranges allow it', async () => {
    const { lock } = await install(first, ['a@^1']);
    expect((await install(later, ['a@^1'], lock)).lock).toEqual(lock);
    expect(keysOf(await install(later, ['a@^1.1'], lock))).toEqual(['a@1.1.0', 'b@1.1.0']);
  });

  test('holds the version of a tag until the tag is another', async () => {
    const { lock } = await install(first, ['a@latest']);
    expect((await install(later, ['a@latest'], lock)).lock).toEqual(lock);
    const { lock: ofRange } = await install(first, ['a@1']);
    expect((await install(later, ['a@latest'], ofRange)).lock.imports).toEqual({ a: 'a@1.1.0' });
    await expect(install(later, ['a@next'], lock)).rejects.toThrow(/no version next/);
  });

  test('refuses other bytes under the same version', async () => {
    const { lock } = await install(first, ['a']);
    const changed = [first[0], packageOf('b', '1.0.0', { files: { 'index.js': 'evil()' } })];
    await expect(install(changed, ['a'], lock)).rejects.toThrow(
      /file of b 1\.0\.0 that the tool's lock names/,
    );
  });
});

test('a tarball that does not match its hash is refused', async () => {
  const served = await packageOf('a', '1.0.0', { files: { 'index.js': 'evil()' } }).pack();
  await expect(install([{ ...packageOf('a', '1.0.0'), served }], ['a'])).rejects.toThrow(
    /a 1\.0\.0 from .* does not match its hash/,
  );
});
