// Node's `fetch`, with what version 2 of node-fetch adds: `buffer()`, `headers.raw()`, `timeout` and its own errors.
import { NODE_FETCH_EXPORTS, nodeFetchError } from '../../../runtime/javascript/node-fetch.ts';

function extended(response: Response): Response {
  const { headers } = response;
  const raw = (): object => Object.fromEntries(Array.from(headers, ([name, value]) => [name, [value]]));
  Object.defineProperty(headers, 'raw', { value: raw });
  return Object.defineProperties(response, {
    buffer: { value: async () => Buffer.from(await response.arrayBuffer()) },
    clone: { value: () => extended(Response.prototype.clone.call(response)) },
  });
}

async function fetchAsNodeFetch(
  target: string | URL | Request,
  given?: RequestInit & { timeout?: number },
): Promise<Response> {
  const { timeout, signal, method, ...options } = given ?? {};
  const url = target instanceof Request ? target.url : String(target);
  const timer = timeout ? AbortSignal.timeout(timeout) : undefined;
  const either = AbortSignal.any([signal, timer].filter((each) => each instanceof AbortSignal));
  try {
    return extended(await fetch(target, { ...options, method: method?.toUpperCase(), signal: either }));
  } catch (thrown) {
    throw nodeFetchError(thrown, url, signal, timer);
  }
}

/** Node loads its HTTP client when one of these is first read, which most runs need not pay for. */
const CLASSES = ['Blob', 'File', 'FormData', 'Headers', 'Request', 'Response'] as const;

export const nodeFetch = Object.defineProperties(
  Object.assign(fetchAsNodeFetch, { default: fetchAsNodeFetch, ...NODE_FETCH_EXPORTS }),
  Object.fromEntries(CLASSES.map((name) => [name, { get: () => globalThis[name], enumerable: true }])),
);
