// Axios itself, with an adapter that answers as its adapter for Node does.
import axios, {
  AxiosError,
  AxiosHeaders,
  CanceledError,
  type AxiosResponse,
  type InternalAxiosRequestConfig as Config,
} from 'axios';
import { TOO_MANY_REDIRECTS } from '../../../runtime/http/follow-redirects.ts';
import { REDIRECTS } from '../../../runtime/http/statuses.ts';
import { load, native, unavailable } from './core.ts';

const { fetchWithin } = load('fetch') as {
  fetchWithin: (mostRedirects: number, url: URL, options: RequestInit) => Promise<Response>;
};

function requestOf(config: Config): { url: URL; headers: Record<string, string> } {
  const url = new URL(axios.getUri(config));
  const headers = AxiosHeaders.from(config.headers);
  const { username, password } = config.auth ?? {
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
  };
  if (username || password)
    headers.set(
      'Authorization',
      `Basic ${native('toBase64', native('fromUtf8', `${username || ''}:${password || ''}`))}`,
    );
  url.username = url.password = '';
  // The type must name the boundary, which only fetch knows.
  if (config.data instanceof FormData) headers.delete('Content-Type');
  else if (config.data instanceof Blob)
    headers.set('Content-Type', config.data.type || 'application/octet-stream');
  return { url, headers: headers.toJSON(true) };
}

async function dataOf(fetched: Response, { responseType, responseEncoding }: Config): Promise<unknown> {
  if (responseType === 'arraybuffer') return Buffer.from(await fetched.arrayBuffer());
  return responseEncoding
    ? Buffer.from(await fetched.arrayBuffer()).toString(responseEncoding as BufferEncoding)
    : fetched.text();
}

async function exchange(config: Config): Promise<Response> {
  const { url, headers } = requestOf(config);
  const method = config.method?.toUpperCase();
  const { maxRedirects = 21 } = config;
  // The hook may be there to stop a redirect, so none is followed without it.
  const redirect = maxRedirects === 0 || config.beforeRedirect ? 'manual' : 'follow';
  const controller = new AbortController();
  const cancel = (): void =>
    controller.abort(config.cancelToken?.reason ?? new CanceledError(undefined, config));
  function timeOut(): void {
    const code = config.transitional?.clarifyTimeoutError ? AxiosError.ETIMEDOUT : AxiosError.ECONNABORTED;
    controller.abort(
      new AxiosError(
        config.timeoutErrorMessage ?? `timeout of ${String(config.timeout)}ms exceeded`,
        code,
        config,
        {},
      ),
    );
  }
  const timer = config.timeout ? setTimeout(timeOut, config.timeout) : undefined;
  config.signal?.addEventListener?.('abort', cancel);
  void config.cancelToken?.promise.then(cancel);
  try {
    return await fetchWithin(maxRedirects, url, {
      method,
      headers,
      body: config.data as BodyInit,
      redirect,
      signal: controller.signal,
    });
  } catch (error) {
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    if (error.cause.message === TOO_MANY_REDIRECTS)
      throw new AxiosError(
        'Maximum number of redirects exceeded',
        AxiosError.ERR_FR_TOO_MANY_REDIRECTS,
        config,
        {},
      );
    throw new AxiosError(error.cause.message, AxiosError.ERR_NETWORK, config, {});
  } finally {
    clearTimeout(timer);
    config.signal?.removeEventListener?.('abort', cancel);
  }
}

async function adapter(config: Config): Promise<AxiosResponse> {
  if (config.responseType === 'stream')
    throw unavailable('The responseType "stream" of axios', 'Use "arraybuffer" or "text".');
  const fetched = await exchange(config);
  if (config.beforeRedirect && config.maxRedirects !== 0 && REDIRECTS.includes(fetched.status))
    throw unavailable(
      'The option beforeRedirect of axios',
      'Set maxRedirects to 0, and read the Location header.',
    );
  const { status, statusText } = fetched;
  const headers = new AxiosHeaders(Object.fromEntries(fetched.headers));
  if (headers.has('set-cookie')) headers.set('set-cookie', fetched.headers.getSetCookie());
  const request = { res: { responseUrl: fetched.url } };
  const response = { status, statusText, headers, config, request, data: await dataOf(fetched, config) };
  if (!config.validateStatus || config.validateStatus(status)) return response;
  const code = status >= 400 && status < 500 ? AxiosError.ERR_BAD_REQUEST : AxiosError.ERR_BAD_RESPONSE;
  throw new AxiosError(`Request failed with status code ${status}`, code, config, request, response);
}

axios.defaults.adapter = (config) => {
  // Taken now, while it still has the line of the call.
  const { stack } = new Error();
  return adapter(config).catch((error: unknown) => {
    throw error instanceof Error ? Object.assign(error, { stack }) : error;
  });
};

export const modules = { axios };
