import type { HttpRequest, HttpResponse } from '../../../../runtime/http/types.ts';

type Reply =
  { ok: true; response: Omit<HttpResponse, 'body'> & { body: number[] } } | { ok: false; error: string };

const WITHOUT_BODY = [204, 205, 304];

/** The `fetch` of a saved test. The server answers from the test's fixtures, which look at no header or body. */
export function recordedFetch(ask: (request: HttpRequest) => unknown): typeof fetch {
  return (target, options) =>
    new Promise((resolve) => {
      const { method, url, signal } = new Request(target, options);
      signal.throwIfAborted();
      const reply = ask({ method, url, headers: [] }) as Reply;
      if (!reply.ok) throw new TypeError(reply.error, { cause: new Error(reply.error) });

      const { body, ...head } = reply.response;
      const response = new Response(WITHOUT_BODY.includes(head.status) ? null : Uint8Array.from(body), head);
      resolve(Object.defineProperty(response, 'url', { value: head.url }));
    });
}
