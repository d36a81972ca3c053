// The generated declarations of a project's folder, held to the real tsc.
import { strFromU8, strToU8, unzipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readProjectFolder } from '../../src/formats/project/read.ts';
import { writeTools } from '../../src/formats/write.ts';
import { EXAMPLES } from '../../src/tool/examples/examples.ts';
import { starterDraft } from '../../src/tool/starters.ts';
import { js, py, toolIn } from '../support/tools.ts';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const ts = (name, source, inputs, more) => toolIn('typescript', source, inputs, { name, ...more });

async function folderOf(tools, files) {
  const zip = await writeTools(tools, 'project', { project: { files } });
  return new Map(Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer()))));
}

/** Each error as `file:line code`. */
function errorsIn(folder) {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-tsc-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, bytes] of folder) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), bytes);
  }
  const { stdout } = spawnSync(process.execPath, [TSC, '--pretty', 'false'], { cwd: root, encoding: 'utf8' });
  const errors = stdout.split('\n').filter((line) => line.includes('error TS'));
  return errors.map((line) => line.replace(/\((\d+),\d+\): error (TS\d+).*/, ':$1 $2'));
}

const WEATHER = ts(
  'weather',
  `import { createHash } from 'node:crypto';
import { addDays } from 'date-fns/addDays';
import { twice } from './lib/twice';
export async function main() {
  const url = new URL(\`https://example.com/\${location.toUpperCase()}/\${$days.toFixed()}\`);
  const response: Response = await fetch(url, { headers: { key: env.KEY.trim() + process.env.KEY } });
  context.last = input.location.trim();
  await memory.set_content('visits', { count: (await memory.get_content('visits')).count + 1 });
  console.log(twice(days), createHash('md5'), addDays);
  return response.ok && (await response.json()).weather;
}`,
  { location: 'string', 'days?': 'integer', id: 'string' },
  {
    variables: [{ name: 'KEY', secret: true, description: 'Ends a comment: */ oops' }],
    stores: [{ name: 'visits', schema: { type: 'object', properties: { count: { type: 'integer' } } } }],
    files: { 'lib/twice.ts': 'export const twice = (n: number) => n * Number(env.FACTOR);' },
  },
);

const zodTool = (name, statement) =>
  ts(
    name,
    `${statement}
import { tool } from 'ai';
const inputSchema = z.object({ city: z.string() });
export default tool({ inputSchema, execute: ({ city }: z.infer<typeof inputSchema>) => city });`,
  );

test('tsc passes on ordinary tools with nothing installed, and finds each misuse of what they are given', async () => {
  const wrong = [
    'location.toFixed();',
    'env.KEY.toFixed();',
    "(await memory.get_content('visits')).count.trim();",
    "memory.forget('visits');",
    "const typo = (given: Toolwright.Inputs['weather']) => given.locaton;",
    'undeclared;',
  ];
  const folder = await folderOf([
    ...EXAMPLES.map(({ tool }) => tool),
    starterDraft('typescript').tool,
    WEATHER,
    ts('2nd.by-id', 'export const main = () => id.toFixed();', { id: 'integer' }),
    js('return name', { name: 'string' }, { name: 'script' }),
    zodTool('named', "import { z } from 'zod';"),
    zodTool('whole', "import * as z from 'zod/v4';"),
    ts('wrong', wrong.join('\n')),
  ]);
  expect(errorsIn(folder)).toEqual([
    'wrong.ts:1 TS2551',
    'wrong.ts:2 TS2551',
    'wrong.ts:3 TS2339',
    'wrong.ts:4 TS2339',
    'wrong.ts:5 TS2551',
    'wrong.ts:6 TS2304',
  ]);
});

test("a project's own tsconfig.json is kept, and works with the declarations", async () => {
  const config =
    '{"compilerOptions": {"strict": true, "noEmit": true, "types": [], "skipDefaultLibCheck": true}}';
  const source = 'export const main = () => fetch(env.URL + city.trim());';
  const folder = await folderOf([ts('own', source, { city: 'string', name: 'string' })], {
    'tsconfig.json': config,
  });
  expect(strFromU8(folder.get('tsconfig.json'))).toBe(config);
  expect(errorsIn(folder)).toEqual([]);
  expect(readProjectFolder(folder).project.files).toEqual({ 'tsconfig.json': config });
});

test('generated files are not read back, even after an edit, and Python alone gets none', async () => {
  const folder = await folderOf([WEATHER]);
  folder.set(
    'tsconfig.json',
    strToU8(`\ufeff${strFromU8(folder.get('tsconfig.json')).replace('false', 'true')}`),
  );
  expect(Object.keys(readProjectFolder(folder).project.files)).toEqual(['lib/twice.ts']);
  expect([...(await folderOf([py('return 1')])).keys()]).toEqual([
    'toolwright.json',
    'subject.tool.json',
    'subject.py',
  ]);
});
