import { RULES, runsInNode } from '../../contract/cases.ts';
import { contract } from '../../support/contract.ts';
import { expect, test } from '../../support/fixtures.ts';
import { js, py } from '../../support/tools.ts';

contract(RULES, (spec) => !runsInNode(spec));

for (const [make, source] of [
  [
    js,
    'const seen = [globalThis.mark, [].mark, env.mark]; globalThis.mark = Array.prototype.mark = env.mark = 1; return [seen.some(Boolean), Math.random()]',
  ],
  [
    py,
    'import os, random, pyodide_js\nseen = [hasattr(os, "mark"), os.path.exists("mark"), hasattr(pyodide_js, "mark")]\nos.mark = pyodide_js.mark = 1\nopen("mark", "w").close()\nreturn [any(seen), random.random()]',
  ],
]) {
  const tool = make(source);

  test(`every run starts clean, with new random numbers (${tool.language})`, async ({ run }) => {
    const outputs = [];
    for (let round = 0; round < 3; round++) outputs.push((await run(tool)).output);
    expect(outputs.map(([wasSeen]) => wasSeen)).toEqual([false, false, false]);
    expect(new Set(outputs.map(([, random]) => random)).size).toBe(3);
  });

  test(`runs at the same time keep their own results and logs (${tool.language})`, async ({ run }) => {
    const numbers = [0, 1, 2, 3, 4, 5];
    const runs = await Promise.all(
      numbers.map((n) => run(make('print(n)\nreturn n', { n: 'integer' }), { n })),
    );
    expect(runs.map(({ output, logs }) => [output, logs[0].message])).toEqual(
      numbers.map((n) => [n, String(n)]),
    );
  });
}
