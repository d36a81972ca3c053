// Thousands of mixed runs: none may crash or find what another left, and memory must stay flat.
import fc from 'fast-check';
import { expect, test } from '../support/fixtures.ts';
import { CHEAP_KINDS, mixedTool, runMixed } from '../support/python-runs.ts';
import { js } from '../support/tools.ts';
import { report, residentMb } from './measure.ts';

const RUNS_PER_ROUND = 500;
const ROUNDS = 10;
const TIMEOUT_MS = 2000;
/** Chromium takes a few seconds to let go of a terminated worker. */
const SETTLING_MS = 5000;

const JAVASCRIPT_KINDS = {
  plain: 'return n',
  marks: 'globalThis.mark = Array.prototype.mark = 1; return n',
  raises: 'throw new Error(n)',
  timers: 'setInterval(() => (globalThis.mark = 1), 1); return new Promise((done) => setTimeout(done, 1, n))',
  allocates: 'globalThis.mark = new Uint8Array(12_000_000); return n',
  requests: 'return (await (await fetch("https://api.test/")).text()).length * n',
  formats: 'return Number(new Intl.NumberFormat().format(n))',
};
const javaScriptTool = js(
  `console.log(globalThis.mark, [].mark);
  ${Object.entries({ ...JAVASCRIPT_KINDS, spins: 'for (;;);' })
    .map(([kind, code]) => `if (kind === "${kind}") { ${code} }`)
    .join('\n')}`,
  { kind: 'string', n: 'integer' },
  { limits: { timeoutMs: TIMEOUT_MS } },
);

/** `costly` says what takes the place of some runs in each hundred. */
function kindsFor(round, cheap, costly) {
  const kinds = fc.sample(fc.constantFrom(...cheap), {
    seed: round,
    numRuns: RUNS_PER_ROUND,
    unbiased: true,
  });
  return kinds.map((kind, index) => costly[index % 100] ?? kind);
}

for (const [work, tool, cheap, costly] of [
  ['JavaScript runs with 50 time-outs', javaScriptTool, Object.keys(JAVASCRIPT_KINDS), { 60: 'spins' }],
  [
    'Python runs with 50 time-outs',
    mixedTool(TIMEOUT_MS),
    CHEAP_KINDS,
    { 20: 'abandons', 40: 'overwrites', 60: 'spins' },
  ],
  ['Python runs in one worker', mixedTool(TIMEOUT_MS), CHEAP_KINDS, {}],
]) {
  test(work, async ({ app: { page }, browser }) => {
    const settledMb = () => page.waitForTimeout(SETTLING_MS).then(() => residentMb(browser));
    const found = new Set();
    let early;
    for (let round = 0; round < ROUNDS; round++) {
      const result = await runMixed(page, tool, kindsFor(round, cheap, costly));
      expect(result.wrong).toEqual([]);
      for (const text of result.found) found.add(text);
      early ??= await settledMb();
    }
    expect([...found]).toHaveLength(1);
    report(`Memory after 5,000 mixed ${work}`, await settledMb(), ['After 500', early], {
      unit: 'MB',
      target: 1.2,
    });
  });
}
