// What the stand-ins for node-fetch 2 have in common, whichever `fetch` is under them.
import { TOO_MANY_REDIRECTS, UNEXPECTED_REDIRECT } from '../http/follow-redirects.ts';
import { REDIRECTS } from '../http/statuses.ts';

class FetchError extends Error {
  override name = 'FetchError';
  readonly type: string;

  constructor(message: string, type: string) {
    super(message);
    this.type = type;
  }
}

class AbortError extends FetchError {
  override name = 'AbortError';
}

export const NODE_FETCH_EXPORTS = {
  isRedirect: (status: number) => REDIRECTS.includes(status),
  AbortError,
  FetchError,
};

/** What node-fetch throws where `fetch` threw `thrown`. `signal` is the caller's, and `timer` that of its `timeout`. `followsNone` is `follow: 0`. */
export function nodeFetchError(
  thrown: unknown,
  url: string,
  signal: AbortSignal | null | undefined,
  timer: AbortSignal | undefined,
  followsNone: boolean,
): unknown {
  if (signal?.aborted) return new AbortError('The user aborted a request.', 'aborted');
  if (timer?.aborted) return new FetchError(`network timeout at: ${url}`, 'request-timeout');
  if (!(thrown instanceof TypeError && thrown.cause instanceof Error)) return thrown;
  const { message } = thrown.cause;
  if (message === TOO_MANY_REDIRECTS || (message === UNEXPECTED_REDIRECT && followsNone))
    return new FetchError(`maximum redirect reached at: ${url}`, 'max-redirect');
  if (message === UNEXPECTED_REDIRECT)
    return new FetchError(
      `uri requested responds with a redirect, redirect mode is set to error: ${url}`,
      'no-redirect',
    );
  return new FetchError(`request to ${url} failed, reason: ${message}`, 'system');
}
