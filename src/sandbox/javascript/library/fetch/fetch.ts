import { followRedirects } from '../../../../runtime/http/follow-redirects.ts';
import type { HttpReply, HttpRequest } from '../../../../runtime/http/types.ts';
import { concat } from '../common.ts';
import { native, request as sendRequest } from '../core.ts';
import { hasContent } from './body.ts';
import { Request, givenSignal, type RequestOptions } from './request.ts';
import { responseTo, type Response } from './response.ts';

export function fetch(target: unknown, options?: RequestOptions | null): Promise<Response> {
  return fetchWithin(undefined, target, options);
}

/** For a client with a limit of its own on redirects. */
export async function fetchWithin(
  mostRedirects: number | undefined,
  target: unknown,
  options?: RequestOptions | null,
): Promise<Response> {
  // Made now, while the stack still has the line of the call.
  const failure = new TypeError('fetch failed');
  const request = new Request(target, options);
  const signal = givenSignal(request);
  const head = {
    method: request.method,
    url: request.url.replace(/#.*/s, ''),
    headers: [...request.headers],
  };
  const body = hasContent(request) ? await request.bytes() : undefined;

  const rules = { redirect: request.redirect, most: mostRedirects };
  const result = await followRedirects({ ...head, body }, rules, (hop) => send(hop, signal));
  if (result.ok) return responseTo(head, result.response, result.isRedirected);
  failure.message += `: ${result.error}`;
  throw Object.defineProperty(failure, 'cause', {
    value: new Error(result.error),
    writable: true,
    configurable: true,
  });
}

async function send(request: HttpRequest, signal?: AbortSignal): Promise<HttpReply> {
  signal?.throwIfAborted();
  if (request.url.startsWith('data:')) return readDataUrl(request.url);
  const { promise, resolve, reject } = Promise.withResolvers<HttpReply>();
  const cancel = sendRequest(request, resolve);
  function abort(): void {
    cancel();
    reject(signal?.reason);
  }
  signal?.addEventListener('abort', abort);
  try {
    return await promise;
  } finally {
    signal?.removeEventListener('abort', abort);
  }
}

function readDataUrl(url: string): HttpReply {
  const [, type, base64, data] = /^data:([^,]*?)(; *base64)?,(.*)/is.exec(url) ?? [];
  if (data === undefined) return { ok: false, error: 'The data URL has no comma.' };
  const bytes = concat(
    data.split(/%([\da-f]{2})/i).map((piece, index) => native(index % 2 ? 'fromHex' : 'fromUtf8', piece)),
  );
  const body = base64 ? native('fromBase64', native('toLatin1', bytes)) : bytes;
  return {
    ok: true,
    response: {
      status: 200,
      statusText: 'OK',
      url,
      headers: [['content-type', type || 'text/plain;charset=US-ASCII']],
      body,
    },
  };
}
