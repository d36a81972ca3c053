import {
  InsufficientScopeError,
  isJSONRPCRequest,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type AuthProvider,
  type JSONRPCMessage,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import type { SignIns } from './access.ts';
import type { HttpAddress } from './address.ts';
import { notMcp, whyNoResponse, whyRefused, wantsSignIn } from './diagnosis.ts';
import { fetchFromServer, limited } from './fetch.ts';
import { ServerError } from './server-error.ts';
import { CUT_OFF, type ServerTransport } from './transport.ts';

const RECONNECTION = {
  initialReconnectionDelay: 100,
  maxReconnectionDelay: 1000,
  reconnectionDelayGrowFactor: 2,
  maxRetries: 2,
};

/** A `TypeError`, as the client expects of a request that the browser blocked. */
class NoResponse extends TypeError {}

/** The official transport, with a limit on responses and with errors that say what to do. */
export class HttpTransport extends StreamableHTTPClientTransport implements ServerTransport {
  failure: ServerError | undefined;
  readonly #address: HttpAddress;
  readonly #signIns: SignIns | undefined;
  #isFiltered = false;
  #hasSucceeded = false;

  constructor(address: HttpAddress, signIns: SignIns | undefined) {
    const hasOwnCredential = new Headers(address.headers).has('authorization');
    super(new URL(address.url), {
      requestInit: { headers: address.headers },
      fetch: (url, init) => this.#fetch(url, init),
      authProvider: signIns && !hasOwnCredential ? authProviderFor(address, signIns) : undefined,
      reconnectionOptions: RECONNECTION,
    });
    this.#address = address;
    this.#signIns = signIns;
  }

  /** The client would wait until the time limit for a response whose stream has ended. */
  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: TransportSendOptions): Promise<void> {
    if (!isJSONRPCRequest(message) || !/^(tools|tasks)\//.test(message.method))
      return super.send(message, options);
    const error = {
      code: CUT_OFF,
      message: `The connection to ${this.#address.host} ended before the response came.`,
    };
    // The client ignores it if the response did come.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }

  async end(): Promise<void> {
    await this.terminateSession().catch(() => undefined);
    await this.close();
  }

  async explain(error: unknown): Promise<ServerError | undefined> {
    const { url, host } = this.#address;
    if (error instanceof NoResponse) return whyNoResponse(new URL(url));
    if (error instanceof InsufficientScopeError)
      return new ServerError(
        'sign-in',
        `${host} wants more permissions than your sign-in has. Sign in again.`,
      );
    if (error instanceof SdkHttpError)
      return whyRefused(new URL(url), {
        status: error.status,
        body: typeof error.data.text === 'string' ? error.data.text : '',
        hadSession: this.sessionId !== undefined,
        mayHideSession: this.#isFiltered && this.#hasSucceeded && this.sessionId === undefined,
      });
    const isOtherContent =
      error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent;
    const isOtherJson = error instanceof SyntaxError || (error instanceof Error && error.name === 'ZodError');
    if (!isOtherContent && !isOtherJson) return undefined;
    return this.protocolVersion
      ? new ServerError('other', `${host} sent a response that is not valid MCP.`)
      : notMcp(host);
  }

  async #fetch(url: string | URL, init: RequestInit | undefined): Promise<Response> {
    const response = await fetchFromServer(url, init ?? {}, 'granted').catch((error: unknown) => {
      throw error instanceof TypeError ? new NoResponse(error.message) : error;
    });
    if (response.status === 401 || response.status === 403)
      this.#signIns?.noteRefusal(this.#address.template, response);
    this.#isFiltered = response.type === 'cors';
    this.#hasSucceeded ||= response.ok;
    return limited(response, (error) => {
      this.failure = error;
      void this.close();
    });
  }
}

function authProviderFor({ template, host }: HttpAddress, signIns: SignIns): AuthProvider {
  let sent: string | undefined;
  return {
    token: () => Promise.resolve((sent = signIns.tokenFor(template))),
    async onUnauthorized({ response }) {
      if (!(await signIns.renew(template, sent))) throw wantsSignIn(host, await response.text());
    },
  };
}
