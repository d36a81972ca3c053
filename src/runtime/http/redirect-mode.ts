// A client tells the broker what it will do with a redirect, in a pseudo-header that no real header can be named like.
import type { HttpRequest } from './types.ts';

/** `custom`: the tool's own handler decides, and may follow. See toolwright_guest/redirect_mode.py. */
export type RedirectMode = 'follow' | 'manual' | 'custom';

const PSEUDO_HEADER = ':redirect';

export function withRedirectMode(request: HttpRequest, mode: RedirectMode): HttpRequest {
  return { ...request, headers: [...request.headers, [PSEUDO_HEADER, mode]] };
}

/** A client that does not say is taken not to follow. */
export function splitRedirectMode(sent: HttpRequest): { request: HttpRequest; mode: RedirectMode } {
  const said = sent.headers.find(([name]) => name === PSEUDO_HEADER)?.[1];
  return {
    request: { ...sent, headers: sent.headers.filter(([name]) => name !== PSEUDO_HEADER) },
    mode: said === 'follow' || said === 'custom' ? said : 'manual',
  };
}
