// Node's `fetch`, with what version 2 of node-fetch adds: `buffer()`, `headers.raw()`, `timeout` and its own error.
class FetchError extends Error {
  override name = 'FetchError';
  readonly type: string;

  constructor(message: string, type: string) {
    super(message);
    this.type = type;
  }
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
    const response = await fetch(target, { ...options, method: method?.toUpperCase(), signal: either });
    const raw = (): object =>
      Object.fromEntries(Array.from(response.headers, ([name, value]) => [name, [value]]));
    Object.defineProperty(response.headers, 'raw', { value: raw });
    return Object.defineProperty(response, 'buffer', {
      value: async () => Buffer.from(await response.arrayBuffer()),
    });
  } catch (error) {
    if (timer?.aborted) throw new FetchError(`network timeout at: ${url}`, 'request-timeout');
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    throw new FetchError(`request to ${url} failed, reason: ${error.cause.message}`, 'system');
  }
}

/** Node loads its HTTP client when one of these is first read, which most runs need not pay for. */
const CLASSES = ['Blob', 'File', 'FormData', 'Headers', 'Request', 'Response'] as const;

export const nodeFetch = Object.defineProperties(
  Object.assign(fetchAsNodeFetch, {
    default: fetchAsNodeFetch,
    isRedirect: (status: number) => [301, 302, 303, 307, 308].includes(status),
    FetchError,
  }),
  Object.fromEntries(CLASSES.map((name) => [name, { get: () => globalThis[name], enumerable: true }])),
);
