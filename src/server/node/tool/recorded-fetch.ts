import type { HttpResponse } from '../../../runtime/http/types.ts';
import type { SentRequest } from '../../core/engines.ts';

type RecordedResult =
  | { ok: true; response: Omit<HttpResponse, 'body'> & { body: number[] } }
  | { ok: false; error: string };

const WITHOUT_BODY = [204, 205, 304];

/** The `fetch` of a saved test, which the server answers from the test's fixtures. */
export function recordedFetch(ask: (request: SentRequest) => unknown): typeof fetch {
  return async (target, options) => {
    const request = new Request(target, options);
    const { method, url, headers, signal } = request;
    const sent = request.body ? Array.from(new Uint8Array(await request.arrayBuffer())) : undefined;
    signal.throwIfAborted();
    const result = ask({ method, url, headers: [...headers], body: sent }) as RecordedResult;
    if (!result.ok) throw new TypeError(result.error, { cause: new Error(result.error) });

    const { body, ...head } = result.response;
    const response = new Response(WITHOUT_BODY.includes(head.status) ? null : Uint8Array.from(body), head);
    return Object.defineProperty(response, 'url', { value: head.url });
  };
}
