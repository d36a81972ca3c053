// What Node's `fetch` does with a redirect, for the `fetch` of the page's tools and of an exported server's tests.
import { withRedirectMode } from './redirect-mode.ts';
import { REDIRECTS } from './statuses.ts';
import type { HttpReply, HttpRequest, HttpResponse } from './types.ts';

export interface RedirectRules {
  /** As the option of `fetch`. */
  redirect: string;
  most?: number;
}

/** The causes that Node gives. */
export const UNEXPECTED_REDIRECT = 'unexpected redirect';
export const TOO_MANY_REDIRECTS = 'redirect count exceeded';

const CREDENTIALS = /^(authorization|proxy-authorization|cookie)$/i;
const OF_THE_BODY = /^content-(encoding|language|length|location|type)$/i;

/** Each hop is a request of its own, so `send` checks and records it like any other. */
export async function followRedirects(
  first: HttpRequest,
  { redirect, most = 20 }: RedirectRules,
  send: (request: HttpRequest) => Promise<HttpReply>,
): Promise<HttpReply & { isRedirected?: boolean }> {
  let request = first;
  for (let count = 0; ; count++) {
    const reply = await send(withRedirectMode(request, redirect === 'follow' ? 'follow' : 'manual'));
    if (!reply.ok) return reply;
    const { response } = reply;
    if (redirect === 'error' && REDIRECTS.includes(response.status))
      return { ok: false, error: UNEXPECTED_REDIRECT };
    if (redirect !== 'follow' || locationOf(response) === undefined)
      return { ...reply, isRedirected: count > 0 };
    if (count >= most) return { ok: false, error: TOO_MANY_REDIRECTS };
    const target = targetOf(response);
    if (!target) {
      const { host } = new URL(response.url);
      return { ok: false, error: `${host} redirected to something that is not an http or https URL.` };
    }
    request = redirected(request, response.status, target);
  }
}

/** Where a redirect leads. Nothing for another response, or if that is no http or https URL. */
export function targetOf(response: HttpResponse): URL | undefined {
  // Headers come as one character for each byte, and servers write this one in UTF-8.
  const location = locationOf(response)?.replace(
    /[\x80-\xFF]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  if (location === undefined || !URL.canParse(location, response.url)) return undefined;
  const target = new URL(location, response.url);
  target.hash = '';
  return /^https?:$/.test(target.protocol) ? target : undefined;
}

function locationOf({ status, headers }: HttpResponse): string | undefined {
  return REDIRECTS.includes(status) ? headers.find(([name]) => name === 'location')?.[1] : undefined;
}

function redirected(request: HttpRequest, status: number, target: URL): HttpRequest {
  const method = request.method.toUpperCase();
  const becomesGet = status === 303 ? method !== 'HEAD' : status <= 302 && method === 'POST';
  const isSameOrigin = target.origin === new URL(request.url).origin;
  const headers = request.headers.filter(
    ([name]) => !(becomesGet && OF_THE_BODY.test(name)) && (isSameOrigin || !CREDENTIALS.test(name)),
  );
  return becomesGet
    ? { method: 'GET', url: target.href, headers }
    : { ...request, url: target.href, headers };
}
