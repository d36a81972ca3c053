import { WITHOUT_BODY } from '../../../../runtime/http/statuses.ts';
import type { HttpResponse } from '../../../../runtime/http/types.ts';
import { INSPECT, shownAs, tagClasses } from '../common.ts';
import { Body, copyContent, hasContent } from './body.ts';
import { Headers } from './headers.ts';

interface ResponseOptions {
  status?: number;
  statusText?: string;
  headers?: unknown;
}

/** The browser escapes two characters that Node keeps. */
const spelled = (url: string): string => url.replace(/[|^]/g, encodeURIComponent);

export let responseTo: (
  request: { method: string; url: string },
  received: HttpResponse,
  isRedirected?: boolean,
) => Response;

export class Response extends Body {
  #head = { status: 200, statusText: '', type: 'default', url: '', redirected: false };

  static {
    responseTo = (request, { status, statusText, url, headers, body }, isRedirected = false) => {
      const response = new Response(
        request.method === 'HEAD' || WITHOUT_BODY.includes(status) ? null : body,
        { headers },
      );
      // Of a redirect that the browser followed, only the URL tells.
      const redirected = isRedirected || spelled(url) !== spelled(request.url);
      response.#head = { status, statusText, type: 'basic', url: redirected ? url : request.url, redirected };
      return response;
    };
  }

  static json(value: unknown, options: ResponseOptions = {}): Response {
    const headers = new Headers(options.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    const text = JSON.stringify(value) as string | undefined;
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    return new Response(text, { ...options, headers });
  }

  static redirect(url: string, status = 302): Response {
    return new Response(null, { status, headers: { location: new URL(url).href } });
  }

  static error(): Response {
    const response = new Response();
    Object.assign(response.#head, { status: 0, type: 'error' });
    return response;
  }

  constructor(body?: unknown, { status = 200, statusText = '', headers }: ResponseOptions = {}) {
    super(body, new Headers(headers));
    if (!(status >= 200 && status <= 599))
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    if (hasContent(this) && WITHOUT_BODY.includes(status))
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    Object.assign(this.#head, { status, statusText });
  }

  get status(): number {
    return this.#head.status;
  }

  get statusText(): string {
    return this.#head.statusText;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get type(): string {
    return this.#head.type;
  }

  get url(): string {
    return this.#head.url;
  }

  get redirected(): boolean {
    return this.#head.redirected;
  }

  clone(): Response {
    const copy = new Response(copyContent(this), { headers: this.headers });
    copy.#head = this.#head;
    return copy;
  }

  [INSPECT](): string {
    const { status, statusText, headers, bodyUsed, ok, redirected, type, url } = this;
    return shownAs('Response', { status, statusText, headers, bodyUsed, ok, redirected, type, url });
  }
}

tagClasses({ Response });
