import { INSPECT, shownAs, tagClasses, toText } from '../common.ts';
import { native } from '../core.ts';
import { Body, copyContent, hasContent } from './body.ts';
import { Headers, TOKEN } from './headers.ts';

const SETTINGS = {
  cache: 'default',
  credentials: 'same-origin',
  keepalive: false,
  mode: 'cors',
  redirect: 'follow',
};

export interface RequestOptions extends Partial<typeof SETTINGS> {
  method?: string;
  headers?: unknown;
  body?: unknown;
  signal?: AbortSignal | null;
}

/** Its signal if it was given one. Reading `signal` would make one, and load events for nothing. */
export let givenSignal: (request: Request) => AbortSignal | undefined;

function urlOf(given: unknown): string {
  const url = native('parseUrl', toText(given), null);
  if (!url) throw new TypeError(`Failed to parse URL from ${toText(given)}`);
  if (url.username || url.password)
    throw new TypeError(
      'Request cannot be constructed from a URL that includes credentials. Use an Authorization header.',
    );
  return url.href;
}

function methodOf(given: string): string {
  if (!TOKEN.test(given)) throw new TypeError(`'${given}' is not a valid HTTP method.`);
  return /^(delete|get|head|options|post|put)$/i.test(given) ? given.toUpperCase() : given;
}

export class Request extends Body {
  declare readonly redirect: string;
  readonly #url: string;
  readonly #method: string;
  readonly #settings: Record<string, unknown>;
  #signal: AbortSignal | undefined;

  static {
    givenSignal = (request) => request.#signal;
    for (const [name, fallback] of Object.entries(SETTINGS)) {
      Object.defineProperty(this.prototype, name, {
        get(this: Request) {
          return this.#settings[name] ?? fallback;
        },
      });
    }
  }

  constructor(target: unknown, options?: RequestOptions | null) {
    const base = target instanceof Request ? target : undefined;
    super(options?.body ?? (base && copyContent(base)), new Headers(options?.headers ?? base?.headers));
    this.#url = base?.url ?? urlOf(target);
    this.#method = methodOf(options?.method ?? base?.method ?? 'GET');
    this.#signal = options?.signal ?? (base && base.#signal);
    this.#settings = { ...(base && base.#settings), ...options };
    if (!['follow', 'manual', 'error'].includes(this.redirect))
      throw new TypeError(`${this.redirect} is not an accepted type. Expected one of follow, manual, error.`);
    if (hasContent(this) && ['GET', 'HEAD'].includes(this.#method))
      throw new TypeError('Request with GET/HEAD method cannot have body.');
  }

  get url(): string {
    return this.#url;
  }

  get method(): string {
    return this.#method;
  }

  get signal(): AbortSignal {
    return (this.#signal ??= new AbortController().signal);
  }

  clone(): Request {
    return new Request(this);
  }

  [INSPECT](): string {
    return shownAs('Request', { method: this.method, url: this.url, headers: this.headers });
  }
}

tagClasses({ Request });
