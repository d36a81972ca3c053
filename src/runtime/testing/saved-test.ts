import { textOrJson } from '../../schema/json.ts';
import { failure, type Result } from '../../schema/types.ts';
import type { Fixtures, Run, SavedTest } from '../../tool/types.ts';
import { readExpectation, type Difference, type Expectation } from './expectation.ts';
import { readFixtures } from './fixtures.ts';

export interface ReadyTest {
  argumentsText: string;
  fixtures: Fixtures;
  expectation: Expectation;
}

export interface TestResult {
  name: string;
  passed: boolean;
  run: Run;
  differences: Difference[];
  /** What is wrong with the test itself. It was then not run. */
  problem?: string;
}

export function testName({ name }: SavedTest, index: number): string {
  return name || `Test ${index + 1}`;
}

/** Arguments that are text are JSON text, as from a model. */
export function readTest({ arguments: given = {}, ...test }: SavedTest): Result<ReadyTest, string> {
  const stray = Object.keys(test).find((key) => /^(expect.+|output|result)$/i.test(key));
  if (stray !== undefined && !test.expect)
    return failure(`${stray} is not a field of a test. What it must give goes under "expect".`);
  const fixtures = readFixtures(test.fixtures ?? {});
  if (!fixtures.ok) return fixtures;
  const expectation = readExpectation(test.expect ?? {});
  if (!expectation.ok) return expectation;
  const argumentsText = textOrJson(given);
  return { ok: true, value: { argumentsText, fixtures: fixtures.value, expectation: expectation.value } };
}
