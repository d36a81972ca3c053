// A tool's request through the bridge, which shows each redirect to the page before anything follows it.
import type { HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import { namesSecret } from '../../tool/credential-names.ts';
import type { HostAccess } from '../environment.ts';
import type { Bridge, BridgedResponse } from './bridge.ts';
import { readResponse, REDIRECTS, RequestError } from './send.ts';

export interface Journey {
  /** What the person granted for the request's own host. */
  access: HostAccess;
  /** It may ask the person. */
  accessTo(host: string): Promise<HostAccess>;
  warn(text: string): void;
  signal: AbortSignal;
}

const MOST_REDIRECTS = 20;
const CREDENTIALS = /^(authorization|proxy-authorization|cookie)$/i;
const OF_THE_BODY = /^content-(encoding|language|location|type)$/i;

export async function sendThrough(
  bridge: Bridge,
  first: HttpRequest,
  journey: Journey,
): Promise<HttpResponse> {
  const { signal } = journey;
  const granted = new Set([new URL(first.url).host]);
  let followsAny = journey.access === 'granted-with-redirects';

  async function sendHop(hop: HttpRequest, from: URL): Promise<BridgedResponse> {
    const { host } = new URL(hop.url);
    if (granted.has(host)) return bridge.send(hop, 'granted', signal);
    let refusal = new RequestError(
      'redirect',
      `${from.host} redirected to ${host}, which this tool is not granted. Allow that host, or allow redirects for ${from.host}.`,
    );
    if (followsAny) {
      try {
        return await bridge.send(hop, 'public', signal);
      } catch (error) {
        // The host is a local one, and nothing was sent to it.
        if (!(error instanceof RequestError) || error.failure !== 'redirect') throw error;
        refusal = error;
      }
    }
    const access = await journey.accessTo(host);
    if (access === 'refused') throw refusal;
    granted.add(host);
    followsAny ||= access === 'granted-with-redirects';
    return bridge.send(hop, 'granted', signal);
  }

  let request = first;
  let response = await bridge.send(request, 'granted', signal);
  for (let count = 0; ; count++) {
    const from = new URL(request.url);
    from.hash = '';
    const location = response.headers.find(([name]) => name === 'location')?.[1];
    if (!REDIRECTS.includes(response.status) || location === undefined)
      return readResponse({ ...response, url: from.href }, request.method);
    await response.body.cancel().catch(() => undefined);
    if (count === MOST_REDIRECTS)
      throw new RequestError('redirect', `${from.host} redirected more than ${MOST_REDIRECTS} times.`);
    request = redirected(request, response.status, targetOf(location, from), journey);
    response = await sendHop(request, from);
  }
}

function targetOf(location: string, from: URL): URL {
  // Headers come as one character for each byte, and servers write this one in UTF-8.
  const escaped = location.replace(
    /[\x80-\xFF]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  const target = URL.canParse(escaped, from) ? new URL(escaped, from) : undefined;
  if (target && /^https?:$/.test(target.protocol)) return target;
  throw new RequestError(
    'redirect',
    `${from.host} redirected to something that is not an http or https URL.`,
  );
}

/** As in `fetch`, except that a header such as `X-Api-Key` counts as a credential too. */
function redirected(request: HttpRequest, status: number, target: URL, journey: Journey): HttpRequest {
  const method = request.method.toUpperCase();
  const becomesGet = status === 303 ? method !== 'HEAD' : status <= 302 && method === 'POST';
  const isSameOrigin = target.origin === new URL(request.url).origin;
  const headers = request.headers.filter(([name]) => {
    if (becomesGet && OF_THE_BODY.test(name)) return false;
    if (isSameOrigin) return true;
    if (CREDENTIALS.test(name)) return false;
    if (!namesSecret(name)) return true;
    journey.warn(`The header ${name} was not sent on to ${target.origin}, since it may hold a credential.`);
    return false;
  });
  return becomesGet
    ? { method: 'GET', url: target.href, headers }
    : { ...request, url: target.href, headers };
}
