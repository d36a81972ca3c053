import { ProtocolError, UrlElicitationRequiredError, type Progress } from '@modelcontextprotocol/client';
import { secretRedactor } from '../../runtime/secrets.ts';
import { LogBudget } from '../../sandbox/logs.ts';
import { Clock } from '../../sandbox/workers/clock.ts';
import { asObject } from '../../schema/json.ts';
import { failure, type JsonObject } from '../../schema/types.ts';
import { limitsOf } from '../../tool/limits.ts';
import { isReadOnly, nameOnServer, serverOf, variablesOf } from '../../tool/server.ts';
import type { LogEntry, LogLevel, RunError } from '../../tool/types.ts';
import type { ServerAnswer, ServerCall } from '../engines.ts';
import type { InputAnswer, InputRequest, ServerAccess } from './access.ts';
import { addressOf } from './address.ts';
import { outputOf, warningsOn } from './result.ts';
import { sendCall } from './send-call.ts';
import { ServerError } from './server-error.ts';
import type { Listener, Session } from './session.ts';
import { withSession } from './sessions.ts';

/** The run's own clock ends a call, since it can stand still. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const STOPPED: RunError = { kind: 'cancelled', message: 'The run was stopped.' };
const DECLINED: RunError = { kind: 'cancelled', message: 'The user declined this call.' };

/** A table's calls share their access, so its tool is looked up once. */
const checkedFor = new WeakSet<ServerAccess>();

/** Calls a tool on its MCP server. It never rejects. */
export function callTool(call: ServerCall): Promise<ServerAnswer> {
  return new ToolCall(call).make();
}

class ToolCall implements Listener {
  readonly access: ServerAccess;
  readonly signal: AbortSignal;
  readonly #call: ServerCall;
  readonly #logs: LogEntry[] = [];
  readonly #warnings = new Set<string>();
  readonly #budget = new LogBudget();
  /** Its reason is the run's error. */
  readonly #ending = new AbortController();
  #clock: Clock | undefined;
  #isConfirmed = false;

  constructor(call: ServerCall) {
    this.#call = call;
    this.access = call.access;
    this.signal = AbortSignal.any([this.#ending.signal, ...(call.signal ? [call.signal] : [])]);
  }

  async make(): Promise<ServerAnswer> {
    const result = await this.#result()
      .then((value) => ({ ok: true, value: JSON.stringify(this.#hide(this.#outputOf(value))) }) as const)
      .catch((error: unknown) => failure(this.#hide(this.#errorOf(error))));
    // Takes down a question that is still open.
    this.#ending.abort();
    return { result, logs: this.#logs, warnings: [...this.#warnings], elapsedMs: this.#clock?.stop() ?? 0 };
  }

  onLog(level: LogLevel, fullMessage: string): void {
    const message = this.#budget.admit(this.#hide(fullMessage));
    if (this.#budget.isSpent) this.#warnings.add('The logs passed their limit, and the rest were dropped.');
    if (message === undefined) return;
    const entry = { time: Date.now(), level, message };
    this.#logs.push(entry);
    this.#call.onLog?.(entry);
  }

  onQuestion({ message }: InputRequest, answer: Promise<InputAnswer>): void {
    this.onLog('info', `The server asked for input: ${message}`);
    if (!this.access.askForInput)
      this.#warnings.add('The server asked for input, and nobody was there to give it.');
    void this.#clock?.pausedDuring(answer);
  }

  async #result(): Promise<JsonObject> {
    const { tool, env, network, access } = this.#call;
    const address = addressOf(serverOf(tool) ?? {}, env);
    const { host } = address;
    if (network.isOffline) throw new ServerError('other', `The tool needs ${host}, and this run is offline.`);
    if ((await network.accessTo(host, this.signal)) === 'refused')
      throw new ServerError('other', `The call to ${host} was refused: this tool is not granted that host.`);
    return withSession(address, access.signIns, this.signal, (session) => this.#callOn(session));
  }

  async #callOn(session: Session): Promise<JsonObject> {
    const { tool, values, access } = this.#call;
    const signal = this.signal;
    const name = nameOnServer(tool);
    const definition = await this.#definitionOf(session, name);
    // The server's word counts, since anybody can write the hint into a tool file.
    if (
      access.confirm &&
      !this.#isConfirmed &&
      !isReadOnly({ annotations: asObject(definition.annotations) })
    ) {
      this.#isConfirmed = await access.confirm(values, signal);
      if (!this.#isConfirmed) this.#ending.abort(DECLINED);
    }
    signal.throwIfAborted();

    const { timeoutMs } = limitsOf(tool);
    const message = `The server did not answer within the time limit of ${timeoutMs.toLocaleString('en-US')} ms.`;
    this.#clock ??= new Clock(timeoutMs, () =>
      this.#ending.abort({ kind: 'timeout', message } satisfies RunError),
    );
    // Since 2026-07-28 a server logs only for a request that asks it to.
    const meta = session.client.getProtocolEra() === 'modern' && {
      _meta: { 'io.modelcontextprotocol/logLevel': 'debug' },
    };
    const onprogress = (progress: Progress): void => this.onLog('info', progressText(progress));
    session.listeners.add(this);
    try {
      const params = { name, arguments: values, ...meta };
      return await sendCall(session.client, definition, params, {
        signal,
        onprogress,
        timeout: NO_TIMEOUT_MS,
      });
    } finally {
      session.listeners.delete(this);
    }
  }

  async #definitionOf(session: Session, name: string): Promise<JsonObject> {
    // Whether the person is asked depends on it, and a server may have been redeployed without a word.
    const mustBeFresh = this.access.confirm !== undefined && !checkedFor.has(this.access);
    for (const isFresh of [mustBeFresh, true]) {
      const listed = await session.definitions(this.signal, { isFresh });
      const found = listed.map(asObject).find((definition) => definition.name === name);
      if (found) {
        checkedFor.add(this.access);
        return found;
      }
    }
    throw new ServerError(
      'other',
      `${session.address.host} has no tool named ${name}. Refresh the server to see what changed.`,
    );
  }

  #outputOf(result: JsonObject): JsonObject {
    const output = outputOf(result);
    for (const warning of warningsOn(output, this.#call.tool)) this.#warnings.add(warning);
    return output;
  }

  #errorOf(error: unknown): RunError {
    if (this.#call.signal?.aborted) return STOPPED;
    if (this.#ending.signal.aborted) return this.#ending.signal.reason as RunError;
    if (error instanceof UrlElicitationRequiredError) {
      const pages = error.elicitations.map(({ message, url }) => `${message} (${url})`).join(' ');
      return { kind: 'unavailable', message: `The server wants you to open a page first. ${pages}` };
    }
    if (error instanceof ProtocolError)
      return { kind: 'exception', message: `The server answered with error ${error.code}: ${error.message}` };
    const isSignIn = error instanceof ServerError && error.failure === 'sign-in';
    return {
      kind: 'unavailable',
      message: (error as Error).message + (isSignIn ? this.#signInAdvice() : ''),
    };
  }

  #signInAdvice(): string {
    const names = variablesOf(serverOf(this.#call.tool)).join(', ');
    return names
      ? ` Check ${names} on the Environment screen.`
      : " To sign in, press Refresh on the tool's Server tab.";
  }

  /** The token of a sign-in is in no variable, and a server may quote it. */
  #hide<Value>(value: Value): Value {
    const { url } = serverOf(this.#call.tool) ?? {};
    const token = url && this.#call.access.signIns?.tokenFor(url);
    return token ? secretRedactor([['ACCESS_TOKEN', token]])(value) : value;
  }
}

function progressText({ progress, total, message }: Progress): string {
  return `Progress: ${progress}${total === undefined ? '' : ` of ${total}`}${message ? `. ${message}` : ''}`;
}
