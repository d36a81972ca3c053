// The bundle of some packages gives what Node gives for the same files in node_modules.
import { build, stop } from 'esbuild-wasm';
import { createTarPacker } from 'modern-tar';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { bundle } from '../../src/call/packages/npm/bundler/bundle.ts';
import { Unpacker } from '../../src/call/packages/npm/bundler/tarball.ts';
import { install } from '../support/npm-install.ts';
import { packageOf, tarballOf } from '../support/npm-registry.ts';

afterAll(() => stop());

const PACKAGES = {
  conditions: {
    exports: {
      '.': { import: './esm.mjs', require: './cjs.cjs' },
      './parts/*': './lib/*.js',
      './parts/private': null,
    },
    files: {
      'esm.mjs': 'export default "esm"',
      'cjs.cjs': 'module.exports = "cjs"',
      'lib/one.js': 'module.exports = 1',
      'lib/private.js': '',
    },
  },
  '@scope/main': {
    main: 'lib',
    module: 'other.js',
    files: {
      'lib/index.js':
        '#!/usr/bin/env node\nmodule.exports = [require("./data"), require("../package.json").name]',
      'lib/data.json': '\ufeff{"a": 1}',
      'other.js': 'export default "not what Node takes"',
      'sub/package.json': '{"main": "../lib/data.json"}',
    },
  },
  transpiled: { files: { 'index.js': 'exports.__esModule = true; exports.default = 1; exports.named = 2' } },
  modern: {
    type: 'module',
    dependencies: { transpiled: '1' },
    imports: { '#own': './own.js' },
    files: {
      'index.js':
        'import whole, { named } from "transpiled"; import own from "#own"; import { join } from "node:path"; export default [whole.default, named, own, join("a", "b")]',
      'own.js': 'export default import.meta.url.endsWith("/own.js")',
    },
  },
  locales: {
    files: {
      'index.js': 'module.exports = ["de", "fr"].map((name) => require("./locale/" + name))',
      'locale/de.js': 'module.exports = "Hallo"',
      'locale/fr.json': '"Salut"',
    },
  },
  platforms: {
    exports: { browser: './web.js', node: './node.js' },
    files: { 'web.js': 'module.exports = "web"', 'node.js': 'module.exports = require("os").EOL' },
  },
  printer: {
    files: {
      'index.js':
        "// import.meta\nmodule.exports = ['import.meta.url', `require('./${1}')`, __filename.slice(-8)]",
    },
  },
  careful: {
    files: { 'index.js': 'try { require("absent") } catch (error) { module.exports = error.code }' },
  },
  circular: {
    files: {
      'index.js': 'exports.early = 1; exports.seen = require("./other"); exports.late = 2',
      'other.js': 'module.exports = Object.keys(require("./"))',
    },
  },
};

const ENTRIES = [
  ['import', 'conditions'],
  ['require', 'conditions'],
  ['require', 'conditions/parts/one'],
  ['require', 'conditions/parts/private'],
  ['require', 'conditions/lib/one.js'],
  ['require', '@scope/main'],
  ['require', '@scope/main/sub'],
  ['import', 'modern'],
  ['require', 'locales'],
  ['require', 'platforms'],
  ['require', 'printer'],
  ['require', 'careful'],
  ['require', 'circular'],
].map(([kind, specifier]) => ({ kind, specifier }));

function answersOfNode() {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-npm-'));
  for (const [name, { files, ...manifest }] of Object.entries(PACKAGES)) {
    for (const [path, text] of Object.entries({
      'package.json': JSON.stringify({ name, ...manifest }),
      ...files,
    })) {
      const file = join(root, 'node_modules', name, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
  }
  const script = `Promise.allSettled(${JSON.stringify(ENTRIES)}.map(async ({ kind, specifier }) =>
    kind === 'import' ? (await import(specifier)).default : require(specifier)))
    .then((all) => console.log(JSON.stringify(all.map(({ value }) => value ?? 'refused'))))`;
  const printed = execFileSync(process.execPath, ['-e', script], { cwd: root, encoding: 'utf8' });
  rmSync(root, { recursive: true });
  return JSON.parse(printed);
}

const loadersOf = ({ script }) =>
  new Function('require', `${script}\n; return bundled.entries`)(createRequire(import.meta.url));

async function bundled(packages, entries) {
  const all = Object.entries(packages).map(([name, parts]) => packageOf(name, '1.0.0', parts));
  return bundle({ ...(await install(all, Object.keys(packages))), entries }, build);
}

test('imports mean what they do in Node', async () => {
  const { value } = await bundled(PACKAGES, ENTRIES);
  const loaders = loadersOf(value);
  const answers = ENTRIES.map(({ kind, specifier }) => {
    try {
      const module = loaders[`${kind}:${specifier}`]();
      return kind === 'import' ? module.default : module;
    } catch {
      return 'refused';
    }
  });
  expect(answers).toEqual(answersOfNode());
  expect(answers.filter((answer) => answer === 'refused')).toHaveLength(2);
});

test('ES modules are strict', async () => {
  const files = { 'index.mjs': 'export default (function () { return this })() === undefined' };
  const { value } = await bundled({ a: { main: 'index.mjs', files } }, [{ kind: 'import', specifier: 'a' }]);
  expect(loadersOf(value)['import:a']().default).toBe(true);
});

test('a web build is taken where the one for Node needs sockets, even through another package', async () => {
  const builds = (node, dependencies) => ({
    dependencies,
    exports: { node: './node.js', default: './web.js' },
    files: { 'node.js': node, 'web.js': 'module.exports = "web"' },
  });
  const packages = {
    top: builds('module.exports = ["node", require("client")]', { client: '1' }),
    client: builds('require("agent")', { agent: '1' }),
    agent: { files: { 'index.js': 'require("node:tls")' } },
  };
  const { value } = await bundled(packages, [{ kind: 'require', specifier: 'top' }]);
  expect(loadersOf(value)['require:top']()).toEqual(['node', 'web']);
});

test.each([
  ['export default await 1', /a@1\.0\.0\/index\.js has a top-level await/],
  ['export default (', /a@1\.0\.0\/index\.js, line 1/],
])('a package with %j is refused by name', async (code, message) => {
  const packages = { a: { type: 'module', files: { 'index.js': code } } };
  expect((await bundled(packages, [{ kind: 'import', specifier: 'a' }])).error).toMatch(message);
});

describe('a tarball', () => {
  const unpack = async (bytes) => new Unpacker().unpack('a@1', new Blob([await bytes]));

  test('may have any name for its folder, and loses what no program reads', async () => {
    const files = { 'a/README.md': 'x'.repeat(5000), 'a/./lib/b.js': '1', 'a/b.d.ts': '', 'a/c.js': '2' };
    expect([...(await unpack(tarballOf(files))).keys()]).toEqual(['lib/b.js', 'c.js']);
  });

  test.each(['package/../../b.js', '/etc/b.js', 'package\\..\\b.js', 'C:/b.js'])(
    'with %s is refused',
    (name) => expect(unpack(tarballOf({ [name]: '' }))).rejects.toThrow(/has a file outside its folder/),
  );

  test('that is cut off, or is none, is damaged', async () => {
    const whole = await tarballOf({ 'package/a.js': 'a'.repeat(5000) });
    for (const bytes of [whole.subarray(0, -20), 'Not found', gzipSync('x'.repeat(2000))])
      await expect(unpack(bytes)).rejects.toThrow('The tarball of a@1 is damaged.');
  });

  test('that would unpack past the limit is refused at its header', async () => {
    const { readable, controller } = createTarPacker();
    controller.add({ name: 'package/zeros', size: 2 ** 30 });
    const { value: header } = await readable.getReader().read();
    await expect(unpack(gzipSync(Buffer.concat([header, Buffer.alloc(2 ** 20)])))).rejects.toThrow(
      /more than the limit of 200 MB/,
    );
  });
});
