// A tool's files, through `toolwright.run`. test/contract/files.ts has what both languages share.
import { expect, test } from '../support/fixtures.ts';
import { js, toolIn } from '../support/tools.ts';

const withFiles = (source, files) => js(source, {}, { files });

test('modules import each other in every usual way', async ({ run }) => {
  const files = {
    'lib/index.ts': "export * from './tax.js';\nexport { default as rates } from '../data/rates.json';",
    'lib/tax.ts':
      "import type { Rate } from './types';\nexport enum Kind { Net }\nexport const gross = (net: number) => net * 1.25;",
    'old.cjs': "const path = require('node:path');\nmodule.exports = () => path.join(__dirname, 'x');",
    'slow.mjs': 'export default await new Promise((done) => setTimeout(done, 1, import.meta.url));',
    'data/rates.json': '\uFEFF{"de": 19}',
    'steps/a.js': 'export const name = "a";',
    'broken.js': 'never imported (',
  };
  const source = `import { gross, rates, Kind } from './lib';
    import slow from './slow.mjs';
    const step = 'a';
    return [gross(8), rates, Kind.Net, require('./old.cjs')(), slow, (await import(\`./steps/\${step}.js\`)).name]`;
  expect(await run(toolIn('typescript', source, {}, { files }))).toMatchObject({
    output: [10, { de: 19 }, 0, '/project/x', 'file:///project/slow.mjs', 'a'],
  });
});

test('an import follows what its module assigns, and modules may import each other', async ({ run }) => {
  const files = {
    'count.js':
      "import { step } from './step.js';\nexport let count = 0;\nexport function add() { count += step() }",
    'step.js': "import { count } from './count.js';\nexport const step = () => count + 1;",
  };
  const source =
    "import { add, count } from './count.js';\nadd(); add();\nreturn [count, { count }, ((count) => count)(0)]";
  expect((await run(withFiles(source, files))).output).toEqual([3, { count: 3 }, 0]);
});

test('an import that cannot be met says why', async ({ run }) => {
  const files = { 'a.js': 'export const a = 1;', 'notes.txt': 'x' };
  for (const [source, message] of [
    ["import { b } from './a.js'", /a\.js has no export named "b"/],
    ["import './b.js'", /"\.\/b\.js" was not found/],
    ["import '../a.js'", /was not found/],
    ["import './notes.txt'", /Read it with node:fs/],
  ])
    expect((await run(withFiles(source, files))).error.message).toMatch(message);
});

test('fs has the files in all its forms', async ({ run }) => {
  const source = `import fs from 'fs';
    import { readFile } from 'node:fs/promises';
    const pieces = [];
    for await (const piece of fs.createReadStream('data/a.txt', 'utf8')) pieces.push(piece);
    const missing = await readFile('data/c.txt').catch((error) => error.code);
    return [pieces, await readFile(new URL('data/a.txt', import.meta.url), 'utf8'), fs.readdirSync('data'), fs.statSync('data/b').size, missing]`;
  const first = await run(withFiles(source, { 'data/a.txt': 'é\r\n', 'data/b': { base64: 'AAEC' } }));
  expect(first).toMatchObject({ output: [['é\r\n'], 'é\r\n', ['a.txt', 'b'], 3, 'ENOENT'] });
  // The same engine now serves a tool with no files.
  expect((await run(js("return require('fs').readdirSync('.')"))).output).toEqual([]);
});

test("a Zod tool's schema may come from a shared file", async ({ shared }) => {
  const files = {
    'shapes.js': "import { z } from 'zod';\nexport const order = z.object({ id: z.number().min(1) });",
  };
  const source = `import { tool } from 'ai';\nimport { order } from './shapes.js';
    export const find = tool({ description: 'Finds', inputSchema: order, execute: ({ id }) => id });`;
  const parsed = await shared.api('parse', withFiles(source, files));
  expect(parsed.inputSchema.properties).toEqual({ id: { type: 'number', minimum: 1 } });
  expect((await shared.api('run', parsed, { id: 0 })).error.kind).toBe('arguments');
});

test('a tool that is called again and again starts clean, and follows an edit', async ({ run }) => {
  const source =
    "import { count } from './a.js'; return [count(), count.seen ??= n, n > 2 ? require('./b.js') : 0]";
  const filesWith = (step) => ({
    'a.js': `let calls = 0; export const count = () => calls += ${step}`,
    'b.js': `module.exports = ${step}`,
  });
  for (const step of [1, 2]) {
    const tool = js(source, { n: 'integer' }, { files: filesWith(step) });
    for (let n = 0; n < 6; n++) expect((await run(tool, { n })).output).toEqual([step, n, n > 2 ? step : 0]);
  }
});
