// A project's modules, run by the runtime's own loader, give what Node gives for the same files.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import * as nodeModule from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createRequire } from '../../src/runtime/javascript/loader.ts';
import { provideModule } from '../../src/runtime/javascript/modules.ts';
import { codeOfModule, findModule } from '../../src/runtime/javascript/project-code.ts';
import { runProgram } from '../../src/runtime/javascript/run.ts';
import { VALUE_LIMITS } from '../../src/schema/limits.ts';
import { compileModules } from '../../src/source/javascript/compile-module.ts';
import { compile } from '../../src/source/javascript/compile.ts';
import { modulesAmong } from '../../src/tool/files.ts';

provideModule('module', () => ({ ...nodeModule, createRequire }));

const LOG = { 'log.js': 'export const log = []' };
const logging = (word, before = '') => `import { log } from './log.js'; ${before}; log.push('${word}')`;

/** The tool's source, which declares `answer`, and its files. */
const CASES = {
  'every form of export': [
    "import * as m from './m.js'; const answer = Object.keys(m).sort().map((key) => [key, typeof m[key]])",
    {
      'm.js': `export { late }; const late = 1; export const a = 1, { b, c: [d] } = { b: '', c: [true] }; export let unset;
        export function f(x) {} export class K {} export { f as "a b" }; export * as all from './n.js';
        export { default as n } from './n.js'; import * as ns from './n.js'; export { ns }; export default class {}
        (() => {})()`,
      'n.js': 'export default (1)',
    },
  ],
  'live bindings': [
    `import count, { format, reset, self } from './m.js'
    reset()
    const answer = [count, { count }, format(), format\`\`, self() === undefined]`,
    {
      'm.js': `let count = 1; export { count as default }; export let format = () => 'old';
        export function self() { return this } export function reset() { ({ count } = { count: 2 }); format = () => 'new' }`,
    },
  ],
  'the order of imports': [
    "import { log } from './log.js'; import './a.js'; import './c.js'; const answer = log",
    { ...LOG, 'a.js': `${logging('a')}; import './b.js'`, 'b.js': logging('b'), 'c.js': logging('c') },
  ],
  'a top-level await, in order and only when imported': [
    `import { log } from './log.js'; import './a.js'; import './c.js';
    if (!log) await import('./never.js');
    await Promise.all([import('./late.js'), import('./late.js')].map((loading) => loading.then(() => log.push('then'))));
    const answer = log`,
    {
      ...LOG,
      'a.js': logging('a'),
      'b.js': logging('b', 'await null'),
      'c.js': logging('c', "import './b.js'"),
      'late.js': logging('late', 'await new Promise((done) => setTimeout(done))'),
      'never.js': 'await null; throw 1',
    },
  ],
  'hoisted functions in a cycle': [
    "import { table } from './a.js'; const answer = [table.f(), table.g()]",
    {
      'a.js':
        "export { table } from './b.js'; export function f() { return 1 } export default function () { return 2 }",
      'b.js': "import g, { f } from './a.js'; export const table = { f, g }",
    },
  ],
  'an index that its own modules import': [
    "import { total } from './cart.js'; import * as index from './index.js'; const answer = [total(), Object.keys(index).sort()]",
    {
      'index.js':
        "export * from './cart.js'; export * from './tax.js'; export * from './old.cjs'; export const rate = 3",
      'cart.js':
        "import { rate, tax } from './index.js'; export const total = () => rate * tax; export default 1",
      'tax.js': 'export const tax = 2, rate = 9',
      'old.cjs': 'exports.old = 1',
    },
  ],
  'a cycle that uses a built-in module and CommonJS': [
    "import { early } from './a.js'; const answer = [early[0], early[1]()]",
    {
      'a.js':
        "export { early } from './b.js'; import { isBuiltin } from 'node:module'; export * from './c.cjs'; export function f() { return isBuiltin('fs') }",
      'b.js': "import { f, q } from './a.js'; export const early = [f(), () => q]",
      'c.cjs': 'exports.q = 1',
    },
  ],
  'CommonJS that is frozen, or a promise': [
    "import frozen from './a.cjs'; const later = await import('./b.cjs'); const answer = [frozen, await later.default, 'default' in later]",
    {
      'a.cjs': "module.exports = Object.freeze({ default: 'en' })",
      'b.cjs': 'module.exports = Promise.resolve(1)',
    },
  ],
  'a constant that a cycle reads too early': [
    "const answer = await import('./a.js').catch((error) => error.name)",
    { 'a.js': "import './b.js'; export const K = 1", 'b.js': "import { K } from './a.js'; K * 2" },
  ],
  'a misspelt import': [
    "const answer = await Promise.all(['./a.js', './b.js', './a.js'].map((path) => import(path).catch(() => 'refused')))",
    {
      'a.js': "import { RATE } from './k.js'",
      'b.js': "import rate from './k.js'",
      'k.js': 'export const rate = 1',
    },
  ],
  'require beside import': [
    "import { answer } from './m.js'",
    {
      'm.js': `import { createRequire } from 'node:module'; import words from './words.cjs'; const require = createRequire(import.meta.url);
        export const answer = [require('./list.json'), require('./text.cjs'), words, typeof module]`,
      'list.json': '[1, 2]',
      'text.cjs': "module.exports = 'x'",
      'words.cjs': "module.exports = { default: 'en', fr: 'fr' }",
    },
  ],
  'strict mode': [
    "import { answer } from './m.js'",
    {
      'm.js':
        'export let answer; try { Object.freeze({ a: 1 }).a = 2 } catch (error) { answer = [error.name, typeof this] }',
    },
  ],
};

async function run(source, files) {
  const paths = modulesAmong(files);
  const modules = Object.fromEntries(compileModules(paths).map((module, index) => [paths[index][0], module]));
  const project = { files, modules };
  const program = compile({
    language: 'javascript',
    source,
    toolName: 't',
    entry: undefined,
    inputNames: [],
  });
  const job = {
    ...program,
    inputNames: [],
    metadataNames: [],
    context: {},
    missing: {},
    resultLimits: VALUE_LIMITS,
  };
  const host = {
    modules: {
      find: (from, specifier) => findModule(project, from, specifier),
      compile: (path) => (0, eval)(codeOfModule(project, path).code),
    },
  };
  return JSON.parse((await runProgram((0, eval)(program.code), job, {}, host, [])).output);
}

let ofNode;
beforeAll(() => {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-modules-'));
  const all = Object.values(CASES).map(([source, files], index) => {
    mkdirSync(join(root, String(index)));
    for (const [path, text] of Object.entries({ ...files, 'tool.js': `${source}\nexport default answer` }))
      writeFileSync(join(root, String(index), path), text);
    return `(await import('./${index}/tool.js')).default`;
  });
  writeFileSync(join(root, 'package.json'), '{"type": "module"}');
  writeFileSync(join(root, 'all.js'), `console.log(JSON.stringify([${all.join()}]))`);
  ofNode = JSON.parse(execFileSync(process.execPath, [join(root, 'all.js')], { encoding: 'utf8' }));
  rmSync(root, { recursive: true });
});

test.each(Object.entries(CASES).map((entry, index) => [...entry, index]))(
  '%s',
  async (_name, [source, files], index) => {
    expect(await run(`${source}\nreturn answer`, files)).toEqual(ofNode[index]);
  },
);

test('TypeScript may pass on types, and require JSON', async () => {
  const files = {
    'index.ts': `import { A, a } from './types'; export { A, a }; export { B } from './types';
      import list = require('./list.json'); export enum Kind { Net } export const first = list[0]`,
    'types.ts': 'export interface A {} export type B = 1; export const a = 1',
    'list.json': '[2]',
  };
  expect(await run("import { a, first, Kind } from './index'; return [a, first, Kind.Net]", files)).toEqual([
    1, 2, 0,
  ]);
});

test.each([
  [
    "import './a.js'",
    { 'a.js': "\nimport './b.js'" },
    /"\.\/b\.js" was not found/,
    { file: 'a.js', line: 2 },
  ],
  ["import './a.js'", { 'a.js': "\nimport 'node:net'" }, /no sockets/, { file: 'a.js', line: 2 }],
  ["import './a.json'", { 'a.json': '{\n"a": 1\n"b": 2}' }, /^SyntaxError/, { file: 'a.json', line: 3 }],
  ["require('./a.js')", { 'a.js': 'await null' }, /top-level await/, undefined],
  ["export { main } from './a.js'", {}, /cannot come from another file/, undefined],
  ["import f from './a.js'; export default f", {}, /cannot come from another file/, undefined],
])('%s says why it fails, and where (%#)', async (source, files, message, place) => {
  const error = await run(source, files).catch((thrown) => thrown);
  expect([error.message, error.place]).toEqual([expect.stringMatching(message), place]);
});
