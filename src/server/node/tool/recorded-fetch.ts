import { followRedirects } from '../../../runtime/http/follow-redirects.ts';
import { WITHOUT_BODY } from '../../../runtime/http/statuses.ts';
import type { HttpReply, HttpRequest, HttpResponse } from '../../../runtime/http/types.ts';
import type { SentRequest } from '../../core/engines.ts';

type RecordedResult =
  | { ok: true; response: Omit<HttpResponse, 'body'> & { body: number[] } }
  | { ok: false; error: string };

/** The `fetch` of a saved test, which the server answers from the test's fixtures. */
export function recordedFetch(ask: (request: SentRequest) => unknown): typeof fetch {
  function answer({ body, ...head }: HttpRequest): HttpReply {
    const result = ask({ ...head, body: body && Array.from(body) }) as RecordedResult;
    if (!result.ok) return result;
    return { ok: true, response: { ...result.response, body: Uint8Array.from(result.response.body) } };
  }

  return async (target, options) => {
    const request = new Request(target, options);
    const { method, url, headers, redirect, signal } = request;
    const sent = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
    signal.throwIfAborted();
    const first = { method, url, headers: [...headers], body: sent };
    const result = await followRedirects(first, { redirect }, (hop) => Promise.resolve(answer(hop)));
    if (!result.ok) throw new TypeError(result.error, { cause: new Error(result.error) });

    const { body, ...head } = result.response;
    const response = new Response(WITHOUT_BODY.includes(head.status) ? null : body.slice(), head);
    return Object.defineProperties(response, {
      url: { value: head.url },
      redirected: { value: result.isRedirected },
    });
  };
}
