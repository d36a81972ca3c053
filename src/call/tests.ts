import { differences } from '../runtime/testing/expectation.ts';
import { detailsOf } from '../runtime/testing/requests.ts';
import { readTest, testName, type ReadyTest, type TestResult } from '../runtime/testing/saved-test.ts';
import type { Run, SavedTest, Tool } from '../tool/types.ts';
import { call, redactorForCall, type CallOptions } from './call.ts';
import type { Engines } from './engines.ts';
import { emptyEnvironment, type Environment } from './environment.ts';
import { environmentFrom } from './fixtures.ts';
import type { Exchange } from './network/broker.ts';
import { blankRun, unmadeRun } from './run-record.ts';

export interface TestOptions extends Pick<CallOptions, 'signal' | 'otherSecrets'> {
  /** Laid over each test's own environment. It is how a tool gets its model or its MCP server. */
  extras?: Partial<Environment>;
}

/** The test sees its fixtures and `extras`, and nothing else: no network, and no value of the workspace. */
export async function runTest(
  engines: Engines,
  tool: Tool,
  test: SavedTest,
  index: number,
  { extras, ...options }: TestOptions = {},
): Promise<TestResult> {
  const ready = readTest(test);
  if (!ready.ok) return judgeTest(tool, test, index, blankRun(emptyEnvironment()));

  const environment = { ...offline(ready.value), ...extras };
  const exchanges: Exchange[] = [];
  const onExchange = (exchange: Exchange): void => void exchanges.push(exchange);
  const run = await call(engines, tool, ready.value.argumentsText, environment, { ...options, onExchange });
  // A test's record also holds the headers and the body of each request, for the test to check.
  const redact = redactorForCall(tool, environment, options);
  const details = exchanges.map(({ request }) => detailsOf(request, redact));
  const requests = run.requests.map((record, position) => ({ ...record, ...details[position] }));
  return judgeTest(tool, test, index, { ...run, requests });
}

/** Holds a run against what the test expects now, so that an edited expectation needs no new run. */
export function judgeTest(tool: Tool, test: SavedTest, index: number, run: Run): TestResult {
  const name = testName(test, index);
  const ready = readTest(test);
  if (!ready.ok) {
    const unmade = unmadeRun({ kind: 'unavailable', message: ready.error });
    return { name, passed: false, run: unmade, differences: [], problem: ready.error };
  }
  const found = differences(ready.value.expectation, run, redactorForCall(tool, offline(ready.value), {}));
  return { name, passed: found.length === 0 && run.error?.kind !== 'cancelled', run, differences: found };
}

function offline({ fixtures }: ReadyTest): Environment {
  return environmentFrom({ ...fixtures, http: fixtures.http ?? [] });
}

export async function runTests(
  engines: Engines,
  tool: Tool,
  options: TestOptions = {},
): Promise<TestResult[]> {
  const results: TestResult[] = [];
  for (const [index, test] of (tool.tests ?? []).entries())
    results.push(await runTest(engines, tool, test, index, options));
  return results;
}
