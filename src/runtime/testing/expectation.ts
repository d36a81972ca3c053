import * as z from 'zod/mini';
import type { Attempt, Json, JsonObject, Run } from '../../tool/types.ts';
import type { Spell } from '../http/recorded.ts';
import { isEqual, isSubset, narrowedTo } from './compare.ts';
import { anyObject, describeIssues } from './issues.ts';

const text = z.string({ error: 'must be text' });
const request = z.object(
  { method: z.optional(text), url: z.optional(text) },
  { error: 'must be an object with a method and a url' },
);

const expectationShape = z.object({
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

/** A misspelt field is refused: it would make a test that cannot fail. */
export function readExpectation(given: JsonObject): Attempt<Expectation, string> {
  const fields = Object.keys(expectationShape.shape);
  const unknown = Object.keys(given).find((key) => !fields.includes(key) && !/^(x-|_meta$)/.test(key));
  if (unknown !== undefined)
    return { ok: false, error: `expect.${unknown} is not known. A test can expect: ${fields.join(', ')}.` };
  const { data, error } = expectationShape.safeParse(given);
  return data ? { ok: true, value: data } : { ok: false, error: describeIssues('expect', error.issues) };
}

/** None means that the test passes. A run must succeed unless an error is expected of it. */
export function differences(expectation: Expectation, run: Run, spell: Spell): Difference[] {
  const { error, contains, memory, context, requests } = expectation;
  const message = run.error?.message;
  if (error === undefined ? !run.ok : !message?.includes(error))
    return [{ field: 'error', expected: error, actual: message }];

  const actual: Record<Exclude<ExpectedField, 'error'>, Json | undefined> = {
    output: run.output,
    contains: run.output === undefined ? undefined : containedPart(contains, run.output),
    forModel: run.forModel,
    artifacts: run.artifacts,
    memory: namedKeys(memory, run.memory),
    context: namedKeys(context, run.context),
    requests: asExpected(requests, run.requests, spell),
  };
  return (Object.keys(actual) as (keyof typeof actual)[])
    .map((field) => ({ field, expected: expectation[field], actual: actual[field] }))
    .filter(({ expected, actual }) => expected !== undefined && !isEqual(expected, actual));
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

/** Each request that fits is spelt as the test spells it. */
function asExpected(expected: Expectation['requests'] = [], made: Run['requests'], spell: Spell): Json[] {
  return made.map(({ method, url }, index) => {
    const wanted = expected[index];
    const fits =
      wanted &&
      (wanted.method?.toUpperCase() ?? method) === method &&
      spell(wanted.url ?? url) === spell(url);
    return fits ? wanted : { method, url };
  });
}
