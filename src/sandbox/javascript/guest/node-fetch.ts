import { NODE_FETCH_EXPORTS, nodeFetchError } from '../../../runtime/javascript/node-fetch.ts';
import { defineMethods } from './define.ts';

const CLASSES = ['Blob', 'File', 'FormData', 'Headers', 'Request', 'Response'] as const;

type FetchApi = Pick<typeof globalThis, 'fetch' | (typeof CLASSES)[number]>;

/** The `fetch` of `api`, with what version 2 of node-fetch adds: `buffer()`, `headers.raw()`, `timeout` and its own errors. */
export function nodeFetchOn(api: FetchApi): object {
  // Read now, since a tool may put node-fetch in the global's place.
  const { fetch } = api;

  async function nodeFetch(
    target: RequestInfo | URL,
    given?: RequestInit & { timeout?: number; follow?: number },
  ): Promise<Response> {
    const { stack } = new Error();
    const { timeout, signal, method, follow, ...options } = given ?? {};
    const followsNone = follow === 0 && (options.redirect ?? 'follow') === 'follow';
    if (followsNone) options.redirect = 'error';
    const url = target instanceof api.Request ? target.url : String(target);
    const timer = timeout ? AbortSignal.timeout(timeout) : undefined;
    try {
      const either = signal && timer ? AbortSignal.any([signal, timer]) : (signal ?? timer);
      return extended(await fetch(target, { ...options, method: method?.toUpperCase(), signal: either }));
    } catch (thrown) {
      throw Object.assign(nodeFetchError(thrown, url, signal, timer, followsNone) as Error, { stack });
    }
  }

  // Node loads its HTTP client when one of these is first read, which most runs need not pay for.
  for (const name of CLASSES)
    Object.defineProperty(nodeFetch, name, { get: () => api[name], enumerable: true });
  return Object.assign(nodeFetch, { default: nodeFetch, ...NODE_FETCH_EXPORTS });
}

function extended(response: Response): Response {
  const { headers } = response;
  const clone = response.clone.bind(response);
  defineMethods(headers, {
    raw: () =>
      Object.fromEntries(
        Array.from(headers, ([name, value]) => [
          name,
          name === 'set-cookie' ? headers.getSetCookie() : [value],
        ]),
      ),
  });
  defineMethods(response, {
    buffer: async () => Buffer.from(await response.arrayBuffer()),
    clone: () => extended(clone()),
  });
  return response;
}
