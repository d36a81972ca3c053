// `fetch` with what version 2 of node-fetch adds: `buffer()`, `headers.raw()`, `timeout` and its own errors.
import { NODE_FETCH_EXPORTS, nodeFetchError } from '../../../../runtime/javascript/node-fetch.ts';
import { defineMethods } from '../../guest/define.ts';
import { Blob, File } from './blob.ts';
import { fetch } from './fetch.ts';
import { FormData } from './form-data.ts';
import { Headers } from './headers.ts';
import { Request, type RequestOptions } from './request.ts';
import { Response } from './response.ts';

function extended(response: Response): Response {
  const { headers } = response;
  defineMethods(headers, {
    raw: () => Object.fromEntries(Array.from(headers, ([name, value]) => [name, [value]])),
  });
  defineMethods(response, {
    buffer: async () => Buffer.from(await response.arrayBuffer()),
    clone: () => extended(Response.prototype.clone.call(response)),
  });
  return response;
}

async function fetchAsNodeFetch(
  target: unknown,
  given?: RequestOptions & { timeout?: number },
): Promise<Response> {
  const { stack } = new Error();
  const { timeout, signal, method, headers, ...options } = given ?? {};
  const url = target instanceof Request ? target.url : String(target);
  const timer = timeout ? AbortSignal.timeout(timeout) : undefined;
  try {
    const either = signal && timer ? AbortSignal.any([signal, timer]) : (signal ?? timer);
    return extended(
      await fetch(target, { ...options, headers, method: method?.toUpperCase(), signal: either }),
    );
  } catch (thrown) {
    throw Object.assign(nodeFetchError(thrown, url, signal, timer) as Error, { stack });
  }
}

export const nodeFetch = Object.assign(fetchAsNodeFetch, {
  default: fetchAsNodeFetch,
  ...NODE_FETCH_EXPORTS,
  Blob,
  File,
  FormData,
  Headers,
  Request,
  Response,
});
