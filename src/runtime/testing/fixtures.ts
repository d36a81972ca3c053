import * as z from 'zod/mini';
import { isObject } from '../../schema/json.ts';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import type { Fixtures } from '../../tool/types.ts';
import { anyObject, closedObject, describeIssues } from './issues.ts';

const status = { error: 'must be a whole number from 200 to 599' };

const responseShape = closedObject({
  method: z.optional(z.string({ error: 'must be text' })),
  url: z.string({ error: 'must be a URL' }),
  requestBody: z.optional(z.custom<Json>()),
  status: z.optional(z.int(status).check(z.minimum(200, status), z.maximum(599, status))),
  headers: z.optional(anyObject),
  body: z.optional(z.custom<Json>()),
  bodyBase64: z.optional(z.base64({ error: 'must be base64' })),
});

const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;
const time = { error: 'must be a time like 2030-01-02T03:04:05Z' };

const fixturesShape = z.object({
  context: z.optional(anyObject),
  metadata: z.optional(anyObject),
  env: z.optional(anyObject),
  secrets: z.optional(anyObject),
  memory: z.optional(
    z.custom<Record<string, JsonObject>>(
      (stores) => isObject(stores) && Object.values(stores).every(isObject),
      {
        error: 'must be an object with one object for each store',
      },
    ),
  ),
  http: z.optional(z.array(responseShape, { error: 'must be a list' })),
  now: z.optional(z.string(time).check(z.refine((text) => !Number.isNaN(timeOf(text)), time))),
  seed: z.optional(z.number({ error: 'must be a number' })),
});

/** A tool file may hold anything under `fixtures`, so they are checked when they are used. */
export function readFixtures(given: JsonObject): Result<Fixtures, string> {
  const present = Object.entries(given).filter(([, value]) => value !== null);
  const { data, error } = fixturesShape.safeParse(Object.fromEntries(present));
  return data ? { ok: true, value: data } : failure(describeIssues('fixtures', error.issues));
}

/** A time without a zone is in UTC, as everything in a run is. */
export function timeOf(text: string): number {
  const [isIso, clock, , , zone] = ISO_TIME.exec(text) ?? [];
  return isIso ? Date.parse(text.replace(' ', 'T') + (clock && !zone ? 'Z' : '')) : NaN;
}
