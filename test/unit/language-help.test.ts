import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../src/language/document.ts';
import { ask, askAtCaret } from '../support/language.ts';
import { js, objectOf, py, toolIn } from '../support/tools.ts';

const ts = (...parts) => toolIn('typescript', ...parts);
const INPUTS = {
  city: { type: 'string', description: 'Where to.' },
  'ticket?': objectOf({ subject: { type: 'string', description: 'One line.' }, 'due-date': 'string' }),
};
const MORE = {
  outputSchema: objectOf({ total: 'number', state: { enum: ['open', 'closed'] } }),
  variables: [{ name: 'API_KEY', description: 'From the dashboard.' }],
  stores: [{ name: 'cart', schema: objectOf({ count: 'integer' }) }],
  files: {
    'lib/math.ts': '\n/** Doubles. */\nexport const twice = (n: number) => 2 * n;',
    'lib/maths.py': '\n\ndef twice(n: int):\n    return 2 * n',
  },
};
const project = {
  paths: ['lib/other.ts', 'lib/other.py'],
  variables: ['REGION'],
  stores: [{ name: 'notes' }],
};

/** What the source would be after each option, up to the cursor. */
async function completed(make, source) {
  const { from, options = [] } =
    (await askAtCaret(make(source, INPUTS, MORE), 'completions', [], { project })) ?? {};
  return options.map(({ label, edit }) =>
    edit ? source.slice(0, edit.from) + edit.insert : source.slice(0, from) + label,
  );
}

describe('completions', () => {
  test.for([
    [js, 'return $ci‸', 'return $city'],
    [js, 'return ticket.‸', 'return ticket.subject'],
    [ts, 'return ticket.‸', "return ticket?.['due-date']"],
    [js, 'input["c‸"]', 'input["city'],
    [js, 'function main(city) {\n  city.‸\n}', 'function main(city) {\n  city.trim'],
    [ts, 'const find = ({ ticket }) => ticket.s‸', 'const find = ({ ticket }) => ticket.subject'],
    [js, 'env.‸', 'env.API_KEY'],
    [ts, 'process.env.‸', 'process.env.REGION'],
    [js, 'memory.get_content("‸")', 'memory.get_content("notes'],
    [js, '(await memory.get_content("cart")).‸', '(await memory.get_content("cart")).count'],
    [js, 'import {} from "./lib/o‸"', 'import {} from "./lib/other'],
    [js, 'import {} from "node:c‸"', 'import {} from "node:crypto'],
    [js, 'import { ‸ } from "./lib/math"', 'import { twice'],
    [py, 'return $ci‸', 'return $city'],
    [js, 'function main() { return { to‸ } }', 'function main() { return { total'],
    [ts, 'return { state: "‸" }', 'return { state: "open'],
    [py, 'def main():\n    return {"‸"}', 'def main():\n    return {"total'],
    [py, 'return {"state": "‸"}', 'return {"state": "open'],
    [py, 'return $‸', 'return $city'],
    [py, 'return ticket["‸"]', 'return ticket["due-date'],
    [py, 'input.get("c‸")', 'input.get("city'],
    [py, 'def main(city):\n    city.‸', 'def main(city):\n    city.upper'],
    [
      py,
      'def main(city, ticket):\n    """Docs."""\n    return ticket["s‸"]',
      'def main(city, ticket):\n    """Docs."""\n    return ticket["subject',
    ],
    [py, 'env.‸', 'env.API_KEY'],
    [py, 'env["‸"]', 'env["REGION'],
    [py, 'memory.get_content("‸")', 'memory.get_content("cart'],
    [py, 'from lib.o‸', 'from lib.other'],
    [py, 'import js‸', 'import json'],
  ])('%$: %1', async ([make, source, expected]) => {
    expect(await completed(make, source)).toContain(expected);
  });

  test.for([
    [js, '‸', 'fetch', /^(document|window|Atomics|WebSocket|__tool)/],
    [
      js,
      'import {} from "‸"',
      'import {} from "zod',
      /"(node:)?(https?|net|child_process|typescript|undici|@types)/,
    ],
    [js, 'import {} from "./‸"', 'import {} from "./lib', /__tool|node_modules/],
    [py, 'x = so‸', 'x = sorted', /socket|SOL_/],
    [py, 'import t‸', 'import time', /tkinter|tqdm|__tool/],
  ])('%$: nothing that a tool lacks', async ([make, source, offered, lacking]) => {
    const all = await completed(make, source);
    expect(all).toContain(offered);
    expect(all.filter((each) => lacking.test(each))).toEqual([]);
  });

  test.for([
    [js, '$ci‸', '$city', 'Where to.'],
    [js, 'function main(city) { ci‸ }', 'city', 'Where to.'],
    [py, '$ci‸', '$city', 'Where to.'],
    [py, 'env.‸', 'API_KEY', 'From the dashboard.'],
  ])('%$: an option is described', async ([make, source, label, documentation]) => {
    expect(await askAtCaret(make(source, INPUTS, MORE), 'describeCompletion', [label])).toMatchObject({
      documentation,
    });
  });
});

test.for([
  [js, 'return $ci‸ty', '$city', /\$city: string/, 'Where to.'],
  [ts, 'return input.ticket?.sub‸ject', 'subject', /subject: string/, 'One line.'],
  [js, '/** @param {string} city */\nfunction main(city) { ci‸ty }', 'city', /city: string/, 'Where to.'],
  [js, 'function main(ci‸ty) {}', 'city', /city: string/, 'Where to.'],
  [ts, 'function main(city: string) { return ‸city }', 'city', /city: string/, 'Where to.'],
  [js, 'import { twice } from "./lib/math";\ntw‸ice(1)', 'twice', /n: number/, 'Doubles.'],
  [py, 'return $ci‸ty', '$city', /\$city: str/, 'Where to.'],
  [py, 'def main(ticket, ci‸ty):\n    return city', 'city', /city: str/, 'Where to.'],
  [py, 'def main(city):\n    return ci‸ty', 'city', /city: str/, 'Where to.'],
  [py, 'return ticket["sub‸ject"]', '"subject"', /subject: str/, 'One line.'],
])('hover %$: %1', async ([make, source, word, code, documentation]) => {
  const found = await askAtCaret(make(source, INPUTS, MORE), 'hover');
  expect(found).toMatchObject({ code: expect.stringMatching(code), documentation });
  expect(source.replace('‸', '').slice(found.from, found.to)).toBe(word);
});

test.for([
  [js, 'return city.padEnd(2, ‸)', 'fillString?: string'],
  [py, 'return city.zfill(‸)', 'width: SupportsIndex'],
])('signature %$ marks the parameter that is being typed', async ([make, source, text]) => {
  const { code, parameter } = await askAtCaret(make(source, INPUTS), 'signature');
  expect(code.slice(parameter.from, parameter.to)).toBe(text);
});

test.for([
  [js, 'import { twice } from "./lib/math";\nreturn tw‸ice(1)', { path: 'lib/math.ts', from: 30 }],
  [js, 'function main(city) {\n  return ci‸ty;\n}', { path: '', from: 14 }],
  [py, 'from lib.maths import twice\nreturn tw‸ice(1)', { path: 'lib/maths.py', from: 6 }],
  [py, 'def main(city):\n    return city‸', { path: '', from: 9 }],
  [js, 'ci‸ty', 'input'],
  [py, 'ci‸ty', 'input'],
  [js, 'fet‸ch', 'library'],
  [py, 'le‸n', 'library'],
])('definition %$: %1', async ([make, source, expected]) => {
  expect({ found: await askAtCaret(make(source, INPUTS, MORE), 'definition') }).toMatchObject({
    found: expected,
  });
});

describe('rename', () => {
  async function renamed(tool, importer) {
    const edits = await askAtCaret(tool, 'rename', ['double'], { importers: importer && [importer] });
    if (typeof edits === 'string') return edits;
    const sources = { '': tool.source.replace('‸', ''), ':0': importer?.source, ...tool.files };
    return Object.fromEntries(
      Object.entries(edits).map(([path, each]) => [path, applyEdits(sources[path], each)]),
    );
  }

  test('reaches the module and the other tools, in JavaScript', async () => {
    const tool = js(
      'import { twice } from "./lib/math";\nreturn { twice, a: tw‸ice(1), b: "twice" };',
      {},
      MORE,
    );
    expect(await renamed(tool, ts('import { twice as two } from "./lib/math";\nreturn two(1);'))).toEqual({
      '': 'import { double } from "./lib/math";\nreturn { twice: double, a: double(1), b: "twice" };',
      ':0': 'import { double as two } from "./lib/math";\nreturn two(1);',
      'lib/math.ts': MORE.files['lib/math.ts'].replace('twice', 'double'),
    });
  });

  test('reaches the module and the other tools, in Python', async () => {
    const tool = py('from lib.maths import twice\nreturn tw‸ice($city)', INPUTS, MORE);
    expect(await renamed(tool, py('from lib import maths\nreturn maths.twice($a)'))).toEqual({
      '': 'from lib.maths import double\nreturn double($city)',
      ':0': 'from lib import maths\nreturn maths.double($a)',
      'lib/maths.py': MORE.files['lib/maths.py'].replace('twice', 'double'),
    });
  });

  test('reaches a Python module that the service met after its start', async () => {
    const files = { 'late/module.py': 'def thrice(n):\n    return 3 * n' };
    const tool = py('from late.module import thrice\nreturn thr‸ice(1)', {}, { files });
    await askAtCaret(tool, 'hover');
    expect(Object.keys(await renamed(tool)).sort()).toEqual(['', 'late/module.py']);
  });

  test.for([
    [js, 'function main(ticket, ci‸ty) {}'],
    [py, 'def main(ticket, city):\n    return ci‸ty'],
    [py, 'import functools\n@functools.cache\ndef main(ci‸ty): ...'],
    [js, 'var city = ci‸ty.trim();'],
  ])('%$: a variable that gets an input is renamed only if the input follows it', async ([make, source]) => {
    const tool = make(source, INPUTS);
    expect(await renamed(tool)).toBe('input');
    expect(await renamed({ ...tool, parsed: { inputSchema: tool.inputSchema } })).toEqual({
      '': source.replace('‸', '').replaceAll('city', 'double'),
    });
  });

  test('a parameter neither loses the context nor takes the name of an input', async () => {
    expect(await renamed(py('def main(city, con‸text): ...', INPUTS))).toBe('input');
    expect(await askAtCaret(js('function main(ar‸gs) {}', INPUTS), 'rename', ['city'])).toBe('input');
  });

  test('leaves alone what is not in the code', async () => {
    for (const make of [js, py]) {
      expect(await renamed(make('ci‸ty', INPUTS))).toBe('input');
      expect(await renamed(make('pri‸nt(1)'))).toBe('library');
    }
  });
});

test.for([
  [py, 'def go(): ...\nmain = wrap(go)', undefined, 'main'],
  [py, 'from a import work', 'work', 'work'],
  [py, 'from a import toil', 'work', undefined],
  [js, 'import { work } from "./a.js"', 'work', 'work'],
  [js, 'class T { go() {} }', 'T.go', 'T.go'],
  [js, 'class T { went() {} }', 'T.go', undefined],
])('entry %$ is found if the source has it', async ([make, source, entry, found]) => {
  expect(await ask({ tool: make(source, {}, { entry }), path: '' }, 'entry')).toBe(found);
});

describe('format', () => {
  const format = (tool) => ask({ tool, path: '' }, 'format');

  test.for([
    [js, "if($a){return {b:await f( 'x' )}}", "if ($a) {\n  return { b: await f('x') };\n}\n"],
    [ts, 'const a=<number>$a\nreturn ["a",a as 1]', 'const a = <number>$a;\nreturn ["a", a as 1];\n'],
    [py, "x=await f( $a,'$b \u01c2' )\nreturn f'{$a}'", 'x = await f($a, "$b \u01c2")\nreturn f"{$a}"\n'],
  ])('%$ keeps what only a tool may write', async ([make, source, text]) => {
    expect(await format(make(source))).toEqual({ text });
  });

  test('code that does not parse is refused, with its line', async () => {
    expect((await format(js('1;\nconst = 2'))).error).toMatch(/^[^\n]*\(2:7\)$/);
    expect((await format(py('"é"\ndef (:'))).error).toMatch(/line 2/);
  });
});
