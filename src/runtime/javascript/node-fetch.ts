// What the stand-ins for node-fetch 2 have in common, whichever `fetch` is under them.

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
  isRedirect: (status: number) => [301, 302, 303, 307, 308].includes(status),
  AbortError,
  FetchError,
};

/** What node-fetch throws where `fetch` threw `thrown`. `signal` is the caller's, and `timer` that of its `timeout`. */
export function nodeFetchError(
  thrown: unknown,
  url: string,
  signal: AbortSignal | null | undefined,
  timer: AbortSignal | undefined,
): unknown {
  if (signal?.aborted) return new AbortError('The user aborted a request.', 'aborted');
  if (timer?.aborted) return new FetchError(`network timeout at: ${url}`, 'request-timeout');
  if (thrown instanceof TypeError && thrown.cause instanceof Error)
    return new FetchError(`request to ${url} failed, reason: ${thrown.cause.message}`, 'system');
  return thrown;
}
