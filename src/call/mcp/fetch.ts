// How a request reaches an MCP server or its sign-in service: through the bridge, or else from the page.
import { currentBridge } from '../network/bridge.ts';
import { ServerError } from './server-error.ts';

const PRIVATELY = { credentials: 'omit', cache: 'no-store', referrerPolicy: 'no-referrer' } as const;

/** It follows no redirect, since that could lead to a host that is not granted. */
export async function fetchFromServer(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const bridge = await currentBridge();
  if (!bridge?.carriesRequests) return fetchFromPage(url, init);
  const body = init.body ? new Uint8Array(await new Response(init.body).arrayBuffer()) : undefined;
  const request = {
    method: init.method ?? 'GET',
    url: String(url),
    headers: [...new Headers(init.headers)],
    body,
  };
  return bridge.fetch(request, init.signal ?? new AbortController().signal).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new ServerError('unreachable', (error as Error).message);
  });
}

export function fetchFromPage(url: string | URL, init: RequestInit = {}): Promise<Response> {
  // A browser cannot hold back the redirect of a request whose response it hides.
  return fetch(url, { ...init, ...PRIVATELY, redirect: init.mode === 'no-cors' ? 'follow' : 'manual' });
}
