import { bytesOfBase64 } from '../../schema/base64.ts';
import { textOrJson } from '../../schema/json.ts';
import type { RecordedResponse } from '../../tool/types.ts';
import type { Redact } from '../secrets.ts';
import { isEqual } from '../testing/compare.ts';
import { bodyOf, contentTypeOf, readBody } from './request-body.ts';
import type { HttpRequest, HttpResponse } from './types.ts';

/** One spelling of a URL, so that two spellings compare equal. A secret becomes its mark, as in a recorded URL. */
export function spellUrl(text: string, hide: Redact): string {
  const url = URL.canParse(text) ? new URL(text).href : text;
  return hide(url.replace(/#.*/s, '')).replaceAll('%20', ' ');
}

/** Answers requests from a list. Replies for one request are given in order, and the last of them repeats. */
export class RecordedResponses {
  readonly #replies: RecordedResponse[];
  readonly #hide: Redact;
  readonly #used = new Set<RecordedResponse>();

  constructor(replies: RecordedResponse[], hide: Redact) {
    this.#replies = replies.map((reply) => ({ ...reply, url: spellUrl(reply.url, hide) }));
    this.#hide = hide;
  }

  answer(request: HttpRequest): HttpResponse | undefined {
    const fitting = this.#forBody(request, this.forUrl(request));
    const reply = fitting.find((candidate) => !this.#used.has(candidate)) ?? fitting.at(-1);
    if (!reply) return undefined;
    this.#used.add(reply);
    return responseFrom(reply, request.url);
  }

  /** Those for this method and URL, whatever body they are for. */
  forUrl(request: HttpRequest): RecordedResponse[] {
    if (this.#replies.length === 0) return [];
    const [method, url] = [request.method.toUpperCase(), spellUrl(request.url, this.#hide)];
    return this.#replies.filter(
      (reply) => reply.url === url && (reply.method?.toUpperCase() ?? method) === method,
    );
  }

  /** A reply that names this body comes before one that takes any. */
  #forBody(request: HttpRequest, replies: RecordedResponse[]): RecordedResponse[] {
    const forAnyBody = replies.filter(({ requestBody }) => requestBody === undefined);
    if (forAnyBody.length === replies.length) return replies;
    const [body, contentType] = [this.#hide(bodyOf(request)), contentTypeOf(request.headers)];
    const forThisBody = replies.filter(
      ({ requestBody }) =>
        requestBody !== undefined && isEqual(this.#hide(readBody(requestBody, contentType)), body),
    );
    return forThisBody.length > 0 ? forThisBody : forAnyBody;
  }
}

function responseFrom(
  { status = 200, headers = {}, body, bodyBase64 }: RecordedResponse,
  url: string,
): HttpResponse {
  const named = new Map(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), textOrJson(value)]),
  );
  if (body !== undefined && !named.has('content-type'))
    named.set('content-type', typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json');
  const bytes =
    bodyBase64 === undefined
      ? new TextEncoder().encode(body === undefined ? '' : textOrJson(body))
      : bytesOfBase64(bodyBase64);
  return { status, statusText: status === 200 ? 'OK' : '', url, headers: [...named], body: bytes };
}
