// While a variable of the tool has no value, the server sees each request first, and ends the run if it says "undefined".
import type { AxiosStatic } from 'axios';
import type { SentRequest } from '../../core/engines.ts';

export type CheckRequest = (request: SentRequest) => void;

const CHECKED_LENGTH = 100_000;

export function checkedFetch(check: CheckRequest): typeof fetch {
  const send = fetch;
  return async (target, options) => {
    const { method = 'GET', url, headers } = target instanceof Request ? target : { url: String(target) };
    check({
      method: options?.method ?? method,
      url,
      headers: [...new Headers(options?.headers ?? headers)],
      body: textBytes(options?.body),
    });
    return send(target, options);
  };
}

export function checkAxios(axios: AxiosStatic, check: CheckRequest): void {
  const send = axios.getAdapter('http');
  axios.defaults.adapter = (config) => {
    const headers = Object.entries(config.headers.toJSON(true));
    if (config.auth) headers.push(['authorization', `${config.auth.username}:${config.auth.password}`]);
    check({
      method: config.method ?? 'GET',
      url: axios.getUri(config),
      headers,
      body: textBytes(config.data),
    });
    return send(config);
  };
}

function textBytes(body: unknown): number[] | undefined {
  const isText = typeof body === 'string' || body instanceof URLSearchParams;
  return isText ? Array.from(Buffer.from(body.toString().slice(0, CHECKED_LENGTH))) : undefined;
}
