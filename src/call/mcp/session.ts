import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  type ElicitResult,
} from '@modelcontextprotocol/client';
import { textOrJson } from '../../schema/json.ts';
import type { Json, Schema } from '../../schema/types.ts';
import type { LogLevel } from '../../tool/types.ts';
import type { InputAnswer, InputRequest, ServerAccess, SignIns } from './access.ts';
import type { Address } from './address.ts';
import { HttpTransport } from './http-transport.ts';
import { listDefinitions } from './listing.ts';
import { ServerError } from './server-error.ts';
import { StdioTransport } from './stdio-transport.ts';
import { CUT_OFF, type ServerTransport } from './transport.ts';

/** A call that is under way. A server does not say which call a log entry or a request for input belongs to. */
export interface Listener {
  onLog(level: LogLevel, message: string): void;
  /** The call's clock stands still until the answer comes. */
  onQuestion(request: InputRequest, answer: Promise<InputAnswer>): void;
  readonly access: ServerAccess;
  /** The call has ended. */
  readonly signal: AbortSignal;
}

/** A stdio server may have to be downloaded first. */
const CONNECT_SECONDS = { http: 30, stdio: 120 };
const STDIO_PROBE_MS = 10_000;
const LEVELS: Partial<Record<string, LogLevel>> = {
  debug: 'debug',
  info: 'info',
  notice: 'info',
  warning: 'warn',
};

/** One connection to a server, in either era of the protocol. */
export class Session {
  readonly client: Client;
  readonly address: Address;
  readonly listeners = new Set<Listener>();
  isClosed = false;
  readonly #transport: ServerTransport;
  #definitions: Promise<Json[]> | undefined;

  static async open(address: Address, signIns: SignIns | undefined, signal: AbortSignal): Promise<Session> {
    try {
      return await new Session(address, signIns, 'auto').#connect(signal);
    } catch (error) {
      const mayBeOfProbe = error instanceof ServerError && ['other', 'wrong-url'].includes(error.failure);
      if (signal.aborted || !mayBeOfProbe) throw error;
      // Some servers of the 2025 protocol crash on a request that they do not know.
      return new Session(address, signIns, 'legacy').#connect(signal);
    }
  }

  private constructor(address: Address, signIns: SignIns | undefined, mode: 'auto' | 'legacy') {
    const isStdio = 'name' in address;
    this.address = address;
    this.#transport = isStdio ? new StdioTransport(address.name) : new HttpTransport(address, signIns);
    this.client = new Client(
      { name: 'toolwright', version: '1.0.0' },
      {
        capabilities: { elicitation: { form: {}, url: {} } },
        versionNegotiation: { mode, ...(isStdio && { probe: { timeoutMs: STDIO_PROBE_MS } }) },
        logger: {},
      },
    );
    this.client.onclose = () => void (this.isClosed = true);
    this.client.setNotificationHandler(
      'notifications/tools/list_changed',
      () => void (this.#definitions = undefined),
    );
    this.client.setNotificationHandler('notifications/message', ({ params: { level, data } }) => {
      for (const listener of this.listeners)
        listener.onLog(LEVELS[level] ?? 'error', textOrJson((data ?? '') as Json));
    });
    this.client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => {
      const wanted =
        params.mode === 'url' ? { url: params.url } : { schema: params.requestedSchema as Schema };
      return this.#ask({ host: address.host, message: params.message, ...wanted }, mcpReq.signal);
    });
  }

  /** What the server listed when it was last asked, unless it has announced a change since. */
  definitions(signal: AbortSignal, { isFresh = false } = {}): Promise<Json[]> {
    if (this.#definitions && !isFresh) return this.#definitions;
    return listDefinitions(this.client, signal).then((listed) => {
      this.#definitions = Promise.resolve(listed);
      return listed;
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.#transport.end();
  }

  /** Any failure of the client, in words for the person. An error that the server sent stays as it is. */
  async explain(error: unknown): Promise<ServerError | ProtocolError> {
    const { host } = this.address;
    if (error instanceof ProtocolError)
      return error.code === CUT_OFF ? new ServerError('other', error.message) : error;
    if (error instanceof ServerError && error.failure !== 'other') return error;
    const explained = this.#transport.failure ?? (await this.#transport.explain?.(error));
    if (explained) return explained;
    if (error instanceof SdkError && error.cause instanceof Error) return this.explain(error.cause);
    if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout)
      return new ServerError('unreachable', `${host} did not answer in time.`);
    // The browser's word for a body that broke off.
    if (error instanceof TypeError) return new ServerError('other', `The connection to ${host} broke.`);
    return error instanceof ServerError
      ? error
      : new ServerError('other', `${host}: ${(error as Error).message}`);
  }

  async #connect(signal: AbortSignal): Promise<this> {
    const timeout = CONNECT_SECONDS['name' in this.address ? 'stdio' : 'http'] * 1000;
    // The client's probe does not hear the signal.
    const stop = (): void => void this.#transport.close();
    signal.addEventListener('abort', stop);
    try {
      await this.client.connect(this.#transport, { signal, timeout });
      return this;
    } catch (error) {
      const explained = signal.aborted ? error : await this.explain(error);
      void this.close();
      throw explained;
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  /** The question stays until the server withdraws it, or every call that it may be for has ended. */
  async #ask(request: InputRequest, withdrawn: AbortSignal): Promise<ElicitResult> {
    const calls = [...this.listeners];
    const unwanted = new AbortController();
    for (const { signal } of calls)
      signal.addEventListener('abort', () => calls.every((call) => call.signal.aborted) && unwanted.abort());
    const answer =
      calls[0]?.access.askForInput?.(request, AbortSignal.any([withdrawn, unwanted.signal])) ??
      Promise.resolve<InputAnswer>({ action: 'cancel' });
    for (const call of calls) call.onQuestion(request, answer);
    return (await answer) as ElicitResult;
  }
}
