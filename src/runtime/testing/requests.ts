// The requests of a run, as a test expects them.
import type { Json, JsonObject } from '../../schema/types.ts';
import type { RequestRecord } from '../../tool/types.ts';
import { spellUrl } from '../http/recorded.ts';
import { bodyOf, readBody, withFixedBoundary } from '../http/request-body.ts';
import type { HttpRequest } from '../http/types.ts';
import type { Redact } from '../secrets.ts';
import { isEqual } from './compare.ts';

/** What is left out is not checked. A header that is `null` must be absent. */
export type ExpectedRequest = {
  method?: string;
  url?: string;
  headers?: Record<string, string | null>;
  body?: Json;
};

/** Clients add these by themselves, each in its own way, and a tool's author has not chosen them. */
const OF_THE_CLIENT = /^(accept-encoding|connection|content-length|host|transfer-encoding|user-agent)$/;
const DEFAULT_ACCEPT = /(^|, )\*\/\*$/;

/** What the run of a test records of a request beside its method and URL. */
export function detailsOf(request: HttpRequest, redact: Redact): Pick<RequestRecord, 'headers' | 'body'> {
  const headers = new Map<string, string>();
  for (const [spelt, value] of request.headers) {
    const name = spelt.toLowerCase();
    const earlier = headers.get(name);
    const shown = name === 'content-type' ? withFixedBoundary(value) : redact(value);
    headers.set(name, earlier === undefined ? shown : `${earlier}, ${shown}`);
  }
  return { headers: Object.fromEntries(headers), body: redact(bodyOf(request)) };
}

/** All that the tool chose to send, so that a test fails when any of it changes. */
export function expectedRequestOf({ method, url, headers = {}, body }: RequestRecord): JsonObject {
  const chosen = Object.entries(headers).filter(
    ([name, value]) => !OF_THE_CLIENT.test(name) && !(name === 'accept' && DEFAULT_ACCEPT.test(value)),
  );
  return {
    method,
    url,
    ...(chosen.length > 0 && { headers: Object.fromEntries(chosen) }),
    ...(body !== undefined && canHaveBody(method) && { body }),
  };
}

export function canHaveBody(method: string): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

/** Of each request, the parts that the test speaks of. A part that fits is spelt as the test spells it. */
export function asExpected(expected: ExpectedRequest[], made: RequestRecord[], redact: Redact): Json[] {
  return made.map((request, index) => {
    const wanted = expected[index];
    if (!wanted) return expectedRequestOf(request);
    const { method, url, headers = {}, body = '' } = request;
    const actual = { ...wanted };
    if (wanted.method !== undefined && wanted.method.toUpperCase() !== method) actual.method = method;
    if (wanted.url !== undefined && spellUrl(wanted.url, redact) !== spellUrl(url, redact)) actual.url = url;
    if (
      wanted.body !== undefined &&
      !isEqual(redact(readBody(wanted.body, headers['content-type'] ?? '')), body)
    )
      actual.body = body;
    if (wanted.headers) {
      const sent = new Map(Object.entries(headers));
      const named = Object.entries(wanted.headers).map(([name, value]) => {
        const sentValue = sent.get(name.toLowerCase()) ?? null;
        return [name, redact(value) === sentValue ? value : sentValue];
      });
      actual.headers = Object.fromEntries(named) as ExpectedRequest['headers'];
    }
    return actual;
  });
}
