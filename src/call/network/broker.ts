import { RecordedResponses } from '../../runtime/http/recorded.ts';
import type { HttpReply, HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import type { Redact } from '../../runtime/secrets.ts';
import type { QuestionContext } from '../../sandbox/workers/client.ts';
import { MB, VALUE_LIMITS } from '../../schema/limits.ts';
import { REQUEST_LIMITS } from '../../tool/limits.ts';
import type { RequestRecord } from '../../tool/types.ts';
import type { HostAccess, Network } from '../environment.ts';
import type { RequestCheck } from '../unset-variables.ts';
import { currentBridge } from './bridge.ts';
import { sendThrough } from './redirects.ts';
import { REDIRECTS, RequestError, prepare, redirectRefused, send } from './send.ts';

/** One request in full, with secrets as they are. `record` is its entry in the run. */
export interface Exchange {
  record: RequestRecord;
  request: HttpRequest;
  response?: HttpResponse;
  /** Why there is no response. */
  error?: string;
  /** The `toolwright` command sent it, and not the browser. */
  isBridged?: boolean;
}

const MAX_WARNINGS = 20;

/** Makes one run's requests, to the hosts that its tool is granted, and keeps their record. */
export class Broker {
  readonly exchanges: Exchange[] = [];
  /** Asked before a request goes out. */
  check: RequestCheck | undefined;
  /** Why `check` stopped a request. It ends the run, whatever the code makes of the failure. */
  objection: string | undefined;
  readonly #warnings = new Set<string>();
  readonly #network: Network;
  readonly #recorded: RecordedResponses;
  readonly #onExchange: ((exchange: Exchange) => void) | undefined;

  constructor(network: Network, redact: Redact, onExchange?: (exchange: Exchange) => void) {
    this.#network = network;
    this.#recorded = new RecordedResponses(network.replies, redact);
    this.#onExchange = onExchange;
  }

  get requests(): RequestRecord[] {
    return this.exchanges.map(({ record }) => record);
  }

  /** A failure is told even if the code catches it, since much code turns one into an empty success. */
  get warnings(): string[] {
    return [...this.#warnings].slice(0, MAX_WARNINGS);
  }

  readonly send = async (request: HttpRequest, context: QuestionContext): Promise<HttpReply> => {
    if (this.exchanges.length >= REQUEST_LIMITS.count)
      return this.#fail(`A run may make at most ${REQUEST_LIMITS.count} requests.`);
    const record: RequestRecord = { method: request.method.toUpperCase(), url: request.url };
    const exchange: Exchange = { record, request };
    this.exchanges.push(exchange);
    this.#onExchange?.(exchange);
    try {
      const response = await this.#respond(exchange, context);
      record.status = response.status;
      exchange.response = response;
      return { ok: true, response };
    } catch (error) {
      if (context.signal.aborted) return { ok: false, error: 'The request was aborted.' };
      if (!(error instanceof RequestError)) throw error;
      record.failure = error.failure;
      exchange.error = error.message;
      return this.#fail(error.message);
    }
  };

  async #respond(exchange: Exchange, context: QuestionContext): Promise<HttpResponse> {
    const { request, record } = exchange;
    const recorded = this.#recorded.answer(request);
    const objection = recorded ? undefined : this.check?.(request);
    if (objection) throw new RequestError('invalid', (this.objection = objection));
    const url = urlOf(request);
    if (recorded) {
      record.isRecorded = true;
      if (REDIRECTS.includes(recorded.status)) throw redirectRefused(url);
      return recorded;
    }
    if (this.#network.isOffline) {
      const which = this.#recorded.forUrl(request).length > 0 ? ' with this body' : '';
      throw new RequestError(
        'not-recorded',
        `There is no recorded response for ${record.method} ${request.url}${which}.`,
      );
    }

    const access = await this.#accessTo(url.host, context);
    if (access === 'refused')
      throw new RequestError(
        'refused',
        `The request to ${url.host} was refused: this tool is not granted that host.`,
      );

    const bridge = await context.offTheClock(currentBridge());
    if (!bridge?.carriesRequests) {
      const prepared = this.#prepare(request, url, access);
      return timed(record, () => send(prepared, context.signal));
    }
    exchange.isBridged = true;
    return timed(record, () =>
      sendThrough(bridge, request, {
        access,
        accessTo: (host) => this.#accessTo(host, context),
        warn: (text) => this.#warnings.add(text),
        signal: context.signal,
      }),
    );
  }

  async #accessTo(host: string, context: QuestionContext): Promise<HostAccess> {
    const deciding = this.#network.accessTo(host, context.signal);
    return typeof deciding === 'string' ? deciding : context.offTheClock(deciding);
  }

  #prepare(request: HttpRequest, url: URL, access: HostAccess): Request {
    const prepared = prepare(request, access === 'granted-with-redirects');
    // Without it the API would answer as it does to a stranger, perhaps with a success.
    if (prepared.dropped.some((name) => name.toLowerCase() === 'cookie'))
      throw new RequestError(
        'unreachable',
        `The request to ${url.host} was not sent: it has a Cookie header, which a browser does not let a page set.`,
      );
    for (const name of prepared.dropped)
      this.#warnings.add(`The header ${name} was not sent: a browser does not let a page set it.`);
    return prepared.request;
  }

  #fail(error: string): HttpReply {
    this.#warnings.add(error);
    return { ok: false, error };
  }
}

async function timed(record: RequestRecord, sending: () => Promise<HttpResponse>): Promise<HttpResponse> {
  const started = performance.now();
  try {
    return await sending();
  } finally {
    record.durationMs = performance.now() - started;
  }
}

function urlOf({ url, body }: HttpRequest): URL {
  if (!/^https?:/i.test(url) || !URL.canParse(url))
    throw new RequestError('invalid', `"${url.slice(0, 200)}" is not an http or https URL.`);
  if (body && body.length > VALUE_LIMITS.bytes)
    throw new RequestError(
      'too-large',
      `The request's body is larger than the limit of ${VALUE_LIMITS.bytes / MB} MB.`,
    );
  return new URL(url);
}
