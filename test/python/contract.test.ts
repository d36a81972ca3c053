// In one file, since each would start Pyodide again.
import { expect, test } from 'vitest';
import { call } from '../../src/call/call.ts';
import { environmentFrom } from '../../src/call/fixtures.ts';
import { runTests } from '../../src/call/tests.ts';
import { EXAMPLES } from '../../src/tool/examples/examples.ts';
import { RULES, runsInNode } from '../contract/cases.ts';
import { expectCase, inEachLanguage } from '../contract/expect-case.ts';
import { expectSlipsToFail, TRIED_IN_NODE } from '../support/slips.ts';
import { py } from '../support/tools.ts';
import { pythonEngines } from './engines.ts';

const engines = await pythonEngines();

function run(tool, args = {}, options = {}) {
  const text = typeof args === 'string' ? args : JSON.stringify(args);
  return call(engines, tool, text, environmentFrom(options));
}

for (const spec of inEachLanguage(RULES).filter(runsInNode))
  test(spec.title, () => expectCase(spec, run, expect));

test.each(TRIED_IN_NODE)('the tests of the example %s notice when it is broken', (name) => {
  const { tool } = EXAMPLES.find((example) => example.tool.name === name);
  return expectSlipsToFail(tool, (broken) => runTests(engines, broken), expect);
});

const MB = 2 ** 20;
const nested = (depth) => `{"n":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const padded = (bytes) => `{"text":"${'x'.repeat(bytes - '{"text":""}'.length)}"}`;

// The other limits are in test/browser/contract/edges.spec.ts.
test.each([
  ['the size of arguments', /16 MB/, 16 * MB, (bytes) => run(py('return 1'), padded(bytes))],
  ['the depth of arguments', /200 levels/, 200, (depth) => run(py('return 1'), nested(depth))],
  ['a Python result', /16 MB/, 16 * MB, (bytes) => run(py(`return "x" * ${bytes - 2}`))],
  [
    'the lines of logs',
    /10,000 lines/,
    10_000,
    (lines) => run(py(`for n in range(${lines}): print(n)\nreturn 1`)),
  ],
])(
  'the limit on %s allows a value at it, and refuses the next by name',
  async (_, refusal, limit, attempt) => {
    const complaintOf = ({ error, warnings }) =>
      error?.message ?? warnings.filter((warning) => warning.includes('passed the limit')).join();
    expect(complaintOf(await attempt(limit))).toBe('');
    expect(complaintOf(await attempt(limit + 1))).toMatch(refusal);
  },
);
