import { strFromU8, unzipSync } from 'fflate';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { PINS } from '../../src/formats/code-export/typescript/package-files.ts';
import { writableFormat } from '../../src/formats/write.ts';
import { stripTypes } from '../../src/source/javascript/parse.ts';
import { js, py, toolIn } from '../support/tools.ts';

// In the place of the registry, which has one package.
vi.mock('../../src/call/lock.ts', () => ({
  resolvePackages: async ({ source = '' }) => ({
    ok: true,
    value: source.includes('"nanoid"')
      ? { lock: { platform: 'npm', imports: { nanoid: 'nanoid@5.1.0' }, packages: {} } }
      : undefined,
  }),
}));

async function exported(tools, format = 'ai-sdk', options = {}) {
  const { file, notes, ...rest } = await writableFormat(format).write([tools].flat(), options);
  const entries = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer())));
  const files = Object.fromEntries(entries.map(([path, bytes]) => [path, strFromU8(bytes)]));
  const said = notes.map(({ tool = 'all', text }) => `${tool}: ${text}`).join('\n');
  return { ...rest, file, files, said, manifest: JSON.parse(files['package.json']) };
}

const named = (name, source = 'return 1', more = {}) => js(source, {}, { name, ...more });
const inFile = (name, path, text, more = {}) =>
  js(undefined, {}, { name, entry: `${path}:${name}`, files: { [path]: text }, ...more });

describe('the zip', () => {
  test('a simple tool is its own function, with its comments, and no helper', async () => {
    const tool = js(
      '// With VAT.\nreturn $net * (1 + $rate / 100)',
      { net: 'number', 'rate?': { type: 'number', default: 25 } },
      { name: 'gross_price' },
    );
    const { file, files, preview } = await exported(tool, 'ai-sdk', { name: 'My shop' });
    expect(file.name).toBe('my-shop-ai-sdk.zip');
    expect(Object.keys(files).filter((path) => /\.[jt]s$/.test(path))).toEqual([
      'gross_price.js',
      'tools.ts',
    ]);
    expect(files['gross_price.js']).toBe(`import { z } from 'zod';

export const grossPriceSchema = z.object({
  net: z.number(),
  rate: z.number().default(25),
});

/** @param {z.output<typeof grossPriceSchema>} input */
export async function grossPrice({ net, rate }) {
  // With VAT.
  return net * (1 + rate / 100);
}
`);
    expect(files['tools.ts']).toContain('execute: grossPrice,');
    expect(preview).toContain(files['tools.ts']);
  });

  test('tools that it cannot hold are named, and an export of none is refused', async () => {
    const others = [
      py('return 1', {}, { name: 'snake' }),
      toolIn('instruction', 'Say hi.', {}, { name: 'asks' }),
      named('blank', ' '),
    ];
    const { held, said } = await exported([
      named('kept'),
      named('kept'),
      ...others,
      py('return 1', {}, { name: 'kept' }),
    ]);
    expect(said).toContain('kept: Left out. It is in Python');
    expect(held).toEqual(['kept']);
    expect(said.match(/^\w+(?=: Left out)/gm)).toEqual(['kept', 'snake', 'asks', 'blank', 'kept']);
    await expect(exported(others)).rejects.toThrow(/no tool. snake: It is in Python/);
  });

  test.each([
    ['with (input) return a', /not valid in an ES module/],
    ['import { a } from "./gone.js"; return a', /imports .\/gone.js, which is not among its files/],
    [
      'import { tool, Agent } from "@openai/agents"; tool({ execute: () => new Agent() })',
      /uses Agent of @openai\/agents/,
    ],
  ])('code that would fail as the export loads is left out: %s', async (source, reason) => {
    const { held, said, files } = await exported([named('broken', source), named('kept')]);
    expect(held).toEqual(['kept']);
    expect(said).toMatch(reason);
    expect(files).not.toHaveProperty(['broken.js']);
  });

  test('no file or name of the export is taken by a tool', async () => {
    const tests = [{ expect: { output: 1 } }];
    const tools = ['tools', 'Tools', 'call', 'class', 'a.test', 'con'].map((name) =>
      named(name, 'return 1', { tests }),
    );
    const { files } = await exported(tools);
    expect(Object.keys(files).filter((path) => path.endsWith('.js'))).toEqual([
      'tools_2.js',
      'Tools_3.js',
      'call.js',
      'class.js',
      'a_test.js',
      '_con.js',
    ]);
    expect(files['test/call.test.ts']).toContain('await runCall()');
    expect(files['class.js']).toContain('function toolClass()');
  });

  test("a test finds the project's folder by its path, which a URL would encode", async () => {
    const more = { files: { '.npmrc': '' }, tests: [{}] };
    const { files } = await exported(named('reads', 'return require("fs").readFileSync(".npmrc")', more));
    expect(files['test/reads.test.ts']).toContain("process.chdir(import.meta.dirname + '/../src/');");
  });

  test('two versions of one file cannot both be held', async () => {
    const using = (name, text) =>
      named(name, 'import { n } from "./n.js"; return n', { files: { 'n.js': text } });
    const { held, said } = await exported([
      using('old', 'export const n = 1'),
      using('newer', 'export const n = 2'),
    ]);
    expect(held).toEqual(['old']);
    expect(said).toContain('newer: Left out. The export already has another file named n.js');
  });
});

describe('each call starts clean', () => {
  const staysAtTop = async (code) =>
    /^const TOP\b/m.test((await exported(js(code, { a: 'number' }))).files['subject.js']);

  test.each([
    '[TOP[0], TOP[1]] = [TOP[1], TOP[0]]',
    '({ a: TOP[0].n } = { a })',
    'for (TOP[0].n of [a]);',
    'merge(TOP, a)',
    'return TOP[a]',
    'const [row] = TOP; row.n++',
    'for (const row of [...TOP]) row.n++',
    'TOP.forEach((row) => row.n++)',
    'TOP.map((row, index, all) => all.pop())',
    '(TOP.find(({ n }) => n) ?? {}).n = a',
    'Object.values({ TOP })[0].pop()',
    'main.calls = a',
  ])('so a constant moves inside for %s', async (use) => {
    expect(await staysAtTop(`const TOP = [{ n: 1 }, { n: 2 }];\nfunction main(a) { ${use} }`)).toBe(false);
  });

  test('and stays where it is only read', async () => {
    const code = `const TOP = [{ n: 1 }];
      function main(a) { const row = TOP.find(({ n }) => n === a); return row ? row.n : TOP.map((each) => each.n) }`;
    expect(await staysAtTop(code)).toBe(true);
  });

  test.each([
    ['import { rates } from "./r.js"; return rates.eu', false],
    ['import * as r from "./r.js"; return r.half(r.rates.eu)', false],
    ['import { rates } from "./r.js"; return merge(rates, input)', true],
    ['import rows from "./r.json"; return rows[0].n', false],
    ['import rows from "./r.json"; return rows[0].n++', false],
    ['import rows from "./r.json"; return require("./r.json")[0].n++', true],
  ])('or a project file is named as lasting: %s', async (source, lasts) => {
    const files = source.includes('.json')
      ? { 'r.json': '[{ "n": 1, "[": 2 }]' }
      : { 'r.js': 'export const rates = { eu: 25 }, half = (n) => n / 2' };
    expect((await exported(named('one', source, { files }))).said.includes('runs once')).toBe(lasts);
  });
});

describe('results', () => {
  test.each(['ai-sdk', 'langchain-js', 'mcp-typescript'])(
    'plain data needs no helper in %s',
    async (format) => {
      const source =
        'async function main(a) { if (!a) throw new Error("None"); return a.split(/,/).map((n) => ({ n: Math.abs(n) })) }';
      const { files } = await exported(
        js(source, { a: 'string' }, { tests: [{ expect: { forModel: '1' } }] }),
        format,
      );
      expect(files).not.toHaveProperty(['support/json.ts']);
    },
  );

  test.each([
    'return new Map()',
    'return 1n',
    'const row = {}; row.self = row; return row',
    'throw new Error("Never")',
    'return { f() {} }',
    'return { f: "".trim }',
    'return [].keys()',
    'return Buffer.from("a")',
    'try { JSON.parse("{") } catch (error) { return error }',
    'const later = async () => 1; return [later()]',
  ])('any other is converted: %s', async (source) => {
    expect((await exported(js(source))).files['tools.ts']).toContain('toJson(await');
  });
});

test("what a tool prints stays off an MCP server's standard output", async () => {
  const { files } = await exported(js('return 1'), 'mcp-typescript');
  expect(files['server.ts']).toMatch(/^import '.\/support\/stdio.ts';/);
  const message = '{"jsonrpc":"2.0"}';
  const script = `${stripTypes(files['support/stdio.ts']).replace('import.meta.dirname', JSON.stringify(import.meta.dirname))}
    console.log(1, '${message}');
    process.stdout.write('2');
    process.stdout.write('${message}');`;
  const printed = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script]);
  expect(printed).toEqual({ stdout: message, stderr: `1 ${message}\n2` });
});

describe('dependencies', () => {
  test('the pins are the versions that are tested', () => {
    const read = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'));
    const [{ dependencies }, { packages }] = [
      read('test/frameworks/at-home/package.json'),
      read('package-lock.json'),
    ];
    const tested = Object.keys(PINS).map((name) => [
      name,
      dependencies[name] ?? packages[`node_modules/${name}`].version,
    ]);
    expect(PINS).toEqual(Object.fromEntries(tested));
  });

  test('a package has the version of the lock, and a note says where it has not', async () => {
    const locked = (version) => ({
      lock: { platform: 'npm', imports: { 'date-fns': `date-fns@${version}` }, packages: {} },
    });
    const source = 'import { format } from "date-fns/format"; return format';
    const { manifest, said } = await exported([
      named('first', source, locked('4.1.0')),
      named('second', source, locked('3.6.0')),
      named('third', 'return require("@scope/ms")', { packages: ['@scope/ms@^2'] }),
    ]);
    expect(manifest.dependencies).toEqual({
      '@scope/ms': '^2',
      ai: PINS.ai,
      'date-fns': '4.1.0',
      zod: PINS.zod,
    });
    expect(said).toContain('second: It gets version 4.1.0 of date-fns, and not 3.6.0');
    expect(said).toContain('third: @scope/ms is not pinned');
  });

  test('names are taken from the whole of a package that may be CommonJS', async () => {
    const source =
      'import _, { camelCase as camel, type List } from "lodash"; const main = () => camel("a b")';
    const { files } = await exported(toolIn('typescript', source, {}, { packages: ['lodash@4.17.21'] }));
    expect(files['subject.ts']).toContain("import type { List } from 'lodash';");
    expect(files['subject.ts']).toMatch(/^const \{ camelCase: camel \} = exportsOf\(lodashModule\);/m);
  });

  test('so are those that a file passes on', async () => {
    const files = { 'lib.ts': 'export { camelCase as camel, type List } from "lodash";' };
    const source = 'import { camel } from "./lib.ts"; return camel("a b")';
    const written = await exported(js(source, {}, { files, packages: ['lodash@4.17.21'] }));
    expect(written.files['lib.ts']).toContain('export { type List } from "lodash";');
    expect(written.files['lib.ts']).toMatch(
      /camelCase: (\w+) \} = exportsOf\(lodashModule\);\s+export \{ \1 as camel \}/,
    );
  });

  test('an import with no lock is resolved, and no name is guessed', async () => {
    const source = 'import type { T } from "own-types"; import { nanoid } from "nanoid"; return nanoid()';
    const { manifest, said } = await exported(toolIn('typescript', source));
    expect(manifest.dependencies).toEqual({ ai: PINS.ai, nanoid: '5.1.0', zod: PINS.zod });
    expect(said).toContain('It imports own-types, which Toolwright has not downloaded');
  });

  test.each([
    ['ms@https://packages.test/ms', 'The version of its package ms'],
    ['ms@local.tgz', 'The version of its package ms'],
    ['ms@1.0.0-a.tar.gz', 'The version of its package ms'],
    ['typescript@npm:left-pad@1.3.0', 'in the place of typescript'],
  ])('npm is not steered by %s', async (line, reason) => {
    await expect(exported(named('odd', 'return 1', { packages: [line] }))).rejects.toThrow(reason);
  });

  test.each(['npm-shrinkwrap.json', 'package-lock.json', 'binding.gyp', '.npmrc', 'postcss.config.js'])(
    'nor by a project file named %s',
    async (path) => {
      const { files } = await exported(named('odd', 'return 1', { files: { [path]: '{}' } }));
      expect(Object.keys(files).filter((each) => each.endsWith(path))).toEqual([`src/${path}`]);
    },
  );
});

describe('what is lost', () => {
  test('a general loss is said once, and none that does not apply', async () => {
    const { said } = await exported([named('one'), named('two')]);
    expect(said.split('\n')).toEqual([
      expect.stringMatching(/^all: There is no sandbox/),
      expect.stringMatching(/^all: There is no time limit/),
    ]);
  });

  test.each([
    ['if (input) { function f() {} } return typeof f', 'strict mode, where a function that a block'],
    ['const row = Object.freeze({}); row.a = 1; return row', 'strict mode, where a write'],
    ['return Object.values(input)', 'order of the schema'],
    ['return require("fs").readdirSync(".")', "the other tools' files"],
  ])('%s has a note', async (source, note) => {
    expect((await exported(js(source, { a: 'number', b: 'number' }))).said).toContain(note);
  });

  test('tools share the defaults of variables and the scopes of stores', async () => {
    const source = 'return [env.ZONE, await memory.get_content("notes")]';
    const { said, files } = await exported([
      named('one', source, {
        variables: [{ name: 'ZONE', default: 'eu' }],
        stores: [{ name: 'notes', scope: 'app' }],
      }),
      named('two', source, {
        variables: [{ name: 'ZONE', default: 'us' }],
        stores: [{ name: 'notes', scope: 'user' }],
      }),
    ]);
    expect(said).toContain('two: ZONE has the default that one gives it');
    expect(said).toContain('the store notes different scopes');
    expect(files['support/memory.ts']).toContain("[['notes', 'user']]");
  });

  test("a secret's default is in no file", async () => {
    const { files } = await exported(
      named('one', 'return env.KEY', { variables: [{ name: 'KEY', secret: true, default: 'hush-hush' }] }),
    );
    expect(Object.values(files).join()).not.toContain('hush-hush');
    expect(files['.env.example']).toContain('# For one. Secret.\n# KEY=');
  });

  test.each([
    [{ fixtures: { seed: 1 } }, /random numbers/],
    [{ arguments: { size: null } }, /null for an optional input/],
    [{ fixtures: { secrets: { KEY: 'hush-hush' } }, expect: { output: '[secret KEY]' } }, /redacted/],
    [{ expect: { outptu: 1 } }, /outptu is not known/],
  ])('a test that cannot hold is skipped with its reason: %j', async (saved, reason) => {
    const { said, files } = await exported(
      js('return Math.random()', { 'size?': 'number' }, { tests: [saved] }),
    );
    expect(said).toContain('subject: Its test "Test 1" is skipped.');
    expect(files['test/subject.test.ts'].split('skip(')[1]).toMatch(reason);
  });
});

describe("a framework's own code", () => {
  const LANGCHAIN =
    'import { tool } from "@langchain/core/tools";\nconst adder = tool(() => 1, { name: "add" });\n';
  const SERVER =
    'import { McpServer } from "@modelcontextprotocol/server";\nimport { serveStdio } from "@modelcontextprotocol/server/stdio";\nserveStdio(build);';

  test('gains only an export, and goes to no other framework', async () => {
    const tool = inFile('add', 'sums.js', LANGCHAIN);
    const { files } = await exported(tool, 'langchain-js');
    expect(files['sums.js']).toBe(`${LANGCHAIN}\nexport { adder };\n`);
    expect(files['tools.ts']).toContain('= [adder]');
    await expect(exported(tool)).rejects.toThrow('It is written for LangChain.js');
  });

  test("is not handed the other tools' metadata", async () => {
    const who = named('who', 'return user', { metadataInputs: { user: 'user_id' } });
    const own =
      'import { tool } from "ai";\nconst add = tool({ execute: (_, options) => options.experimental_context });';
    const { files } = await exported([inFile('add', 'sums.js', own), who]);
    expect(files['tools.ts']).toContain('add: withContext(add)');
    const reading = inFile(
      'add',
      'sums.js',
      LANGCHAIN.replace('() => 1', '(_, config) => config.configurable'),
    );
    expect((await exported([reading, who], 'langchain-js')).held).toEqual(['who']);
  });

  test('is left out if importing it would call a model', async () => {
    const tool = inFile(
      'add',
      'agent.js',
      `${LANGCHAIN}await createAgent({ tools: [adder] }).invoke("Go.");`,
    );
    await expect(exported(tool, 'langchain-js')).rejects.toThrow('Importing agent.js would start its agent');
  });

  test('is left out if it would send the model what its outputs keep back', async () => {
    const tool = inFile('add', 'sums.js', LANGCHAIN, { outputs: [{ name: 'cost', route: 'artifacts' }] });
    await expect(exported(tool, 'langchain-js')).rejects.toThrow('named outputs');
  });

  test("that is a whole server is started by its tests from the export's own folder", async () => {
    const tool = inFile('add', 'server.js', `import "node:fs";\n${SERVER}`, { tests: [{}] });
    expect((await exported(tool, 'mcp-typescript')).files['test/add.test.ts']).not.toContain('chdir');
  });

  test('that is a whole server is not mixed with other tools', async () => {
    const { held, said } = await exported(
      [inFile('add', 'index.js', SERVER), named('plain')],
      'mcp-typescript',
    );
    expect(held).toEqual(['plain']);
    expect(said).toContain('add: Left out. It belongs to the server in index.js');
  });
});
