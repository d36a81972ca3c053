// What a test should expect, going by a run.
import { isRedactionWarning } from '../../call/redact-run.ts';
import { outputForModel } from '../../runtime/for-model.ts';
import { expectedRequestOf } from '../../runtime/testing/requests.ts';
import type { TestResult } from '../../runtime/testing/saved-test.ts';
import { asObject, changedKeys, own, withKey } from '../../schema/json.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { Run } from '../../tool/types.ts';

/** `fixtures` tell which stores and context keys the run changed. */
export function expectationOf(run: Run, fixtures: JsonObject): JsonObject {
  const requests = expectedRequests(run);
  if (run.error) return { error: run.error.message, ...(requests.length > 0 && { requests }) };
  const changes = (field: 'memory' | 'context'): JsonObject =>
    Object.fromEntries(
      changedKeys(asObject(fixtures[field]), run[field]).map((key) => [key, own(run[field], key) ?? null]),
    );
  const others = {
    artifacts: run.artifacts,
    memory: changes('memory'),
    context: changes('context'),
    requests,
  };
  const telling = Object.entries(others).filter(([, value]) => Object.keys(value).length > 0);
  const { output = null, forModel } = run;
  // Routing is part of what a tool does, and the result alone does not show it.
  const routed = forModel !== outputForModel(output) && { forModel };
  return { output, ...routed, ...Object.fromEntries(telling) };
}

export function expectedRequests({ requests }: Run): JsonObject[] {
  return requests.map(expectedRequestOf);
}

/** The expectation that a failed test's run meets. It goes on speaking of the same things, where it can. */
export function accepted(
  expect: JsonObject,
  fixtures: JsonObject,
  { run, differences }: TestResult,
): JsonObject {
  if (differences.some(({ field }) => field === 'error')) return expectationOf(run, fixtures);
  return differences.reduce((whole, { field, actual }) => withKey(whole, field, actual), expect);
}

/** A run that failed for want of something says nothing of what the tool does. */
export function isTelling({ error, requests }: Run): boolean {
  const lacksResponse = requests.some(({ failure }) => failure === 'not-recorded');
  return !lacksResponse && error?.kind !== 'unavailable' && error?.kind !== 'cancelled';
}

/** A test's secrets are stand-ins, so their redaction is no news. */
export function firstWarningOf({ warnings }: Run): string | undefined {
  return warnings.find((text) => !isRedactionWarning(text));
}
