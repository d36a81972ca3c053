import * as z from 'zod/mini';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import type { Run } from '../../tool/types.ts';
import type { Redact } from '../secrets.ts';
import { isEqual, isSubset, narrowedTo } from './compare.ts';
import { anyObject, closedObject, describeIssues } from './issues.ts';
import { asExpected } from './requests.ts';

const text = z.string({ error: 'must be text' });
const request = closedObject({
  method: z.optional(text),
  url: z.optional(text),
  headers: z.optional(z.record(z.string(), z.nullable(text), { error: 'must be an object' })),
  body: z.optional(z.custom<Json>()),
});

const expectationShape = closedObject({
  output: z.optional(z.custom<Json>()),
  contains: z.optional(z.custom<Json>()),
  forModel: z.optional(text),
  artifacts: z.optional(anyObject),
  error: z.optional(text),
  memory: z.optional(anyObject),
  context: z.optional(anyObject),
  requests: z.optional(z.array(request, { error: 'must be a list' })),
});

export type Expectation = z.infer<typeof expectationShape>;
export type ExpectedField = keyof Expectation;

/** `actual` is cut down to what the expectation speaks of. It is absent where the run has no such thing. */
export interface Difference {
  field: ExpectedField;
  expected: Json | undefined;
  actual: Json | undefined;
}

export function readExpectation(given: JsonObject): Result<Expectation, string> {
  const { data, error } = expectationShape.safeParse(given);
  return data ? { ok: true, value: data } : failure(describeIssues('expect', error.issues));
}

/** None means that the test passes. A run must succeed unless an error is expected of it. */
export function differences(written: Expectation, run: Run, redact: Redact): Difference[] {
  // The run shows a secret by its name, so a test that spells one out must be read the same way.
  const expectation: Expectation = Object.fromEntries(
    Object.entries(written).map(([field, value]) => [field, field === 'requests' ? value : redact(value)]),
  );
  const { error, contains, memory, context, requests = [] } = expectation;
  const message = run.error?.message;
  const actual: Record<Exclude<ExpectedField, 'error'>, Json | undefined> = {
    output: run.output,
    contains: run.output === undefined ? undefined : containedPart(contains, run.output),
    forModel: run.forModel,
    artifacts: run.artifacts,
    memory: namedKeys(memory, run.memory),
    context: namedKeys(context, run.context),
    requests: asExpected(requests, run.requests, redact),
  };
  const found = (Object.keys(actual) as (keyof typeof actual)[])
    .map((field) => ({ field, expected: expectation[field], actual: actual[field] }))
    .filter(({ expected, actual }) => expected !== undefined && !isEqual(expected, actual));
  if (error === undefined ? run.ok : message?.includes(error)) return found;
  // A changed request finds no recorded response, and is then the cause of the error.
  const cause = run.requests.some(({ failure }) => failure === 'not-recorded')
    ? found.filter(({ field }) => field === 'requests')
    : [];
  return [{ field: 'error', expected: error, actual: message }, ...cause];
}

/** A result that is text contains each part of it. Text further in must be equal, or "ok" would fit "not ok". */
function containedPart(part: Json | undefined, output: Json): Json {
  if (typeof part === 'string' && typeof output === 'string' && output.includes(part)) return part;
  return isSubset(part, output) ? (part ?? null) : narrowedTo(part, output);
}

/** A key that is not there reads as null, so that a test can expect a store to be gone. */
function namedKeys(expected: JsonObject = {}, actual: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, Object.hasOwn(actual, key) ? (actual[key] ?? null) : null]),
  );
}
