import { APICallError, InvalidResponseDataError } from '@ai-sdk/provider';
import { asObject, asText, isObject } from '../../schema/json.ts';
import { truncate } from '../../schema/limits.ts';
import type { Json } from '../../schema/types.ts';

export type ModelErrorKind =
  /** The model as it was given cannot be asked: no address, no name, an unknown provider. */
  | 'setup'
  | 'key'
  /** The server is there, but does not let this page read its answer. */
  | 'cors'
  | 'unreachable'
  | 'rate-limit'
  /** Credit has run out, or a limit for the day or month is reached, so a short wait does not help. */
  | 'quota'
  | 'not-found'
  | 'no-tools'
  | 'cut'
  /** The provider would not take this request. */
  | 'refused'
  /** The provider's moderation flagged this prompt. Other prompts may pass. */
  | 'moderation'
  | 'server';

/** Why a model gave no reply. The message is for a person, says what to do, and holds no key. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly kind: ModelErrorKind;
  /** How long the provider asks to wait, if it says. */
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

export interface Refusal {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

/** Whom a request went to. */
interface Recipient {
  address: string;
  key: string;
}

const MAX_QUOTE_LENGTH = 400;
const WRONG_KEY = /API_KEY_INVALID|API key (not valid|expired)/i;
const NO_CREDIT = /insufficient_quota|credit balance/i;
const CAP_REACHED = /spend(ing)?[ _](limit|cap)|API usage limits|key limit exceeded|PerDay|models-per-day/i;
/** Such an error quotes a tool or the model's own output, whose words say nothing about the cause. */
const QUOTES_CONTENT = /schema|failed_generation|function_?declarations|\btools[.[]\d/i;
const FLAGGED =
  /flagged|moderation|guardrail|content_policy_violation|content_filter|content management policy|request blocked/i;
const NO_TOOLS =
  /(not|n't) support (tool|function)|(tools?|function)( use| calling| calls)? (is|are) not (supported|enabled)|support tool use|--jinja|enable-auto-tool-choice/i;
const TOO_LONG = /context[ _](length|size|window)|prompt is too long|input token count/i;
const NO_FILES = /(image|audio) input|(not|n't) support (image|vision|multimodal|pdf)/i;

/** Names the cause of whatever the AI SDK threw or streamed as an error. */
export function explain(error: unknown, to: Recipient): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof Error && error.cause instanceof ModelError) return error.cause;
  if (APICallError.isInstance(error)) {
    const { statusCode: status = 0, responseBody: body = '', responseHeaders: headers } = error;
    if (status >= 400) return explainRefusal({ status, body, headers }, to);
    return error.cause instanceof SyntaxError ? explain(error.cause, to) : connectionCut(to);
  }
  const isUnfinished = InvalidResponseDataError.isInstance(error) && error.message.includes('finish reason');
  if (isUnfinished || error instanceof TypeError) return connectionCut(to);
  if (error instanceof Error)
    return new ModelError('server', `The response could not be read. ${quoted(error.message, to)}`);

  // An error inside a stream comes after the status 200.
  const body = JSON.stringify(error);
  return explainRefusal({ status: statusIn(body), body }, to);
}

function statusIn(streamedError: string): number {
  const [, code] = /"code":"?([45]\d\d)\b/.exec(streamedError) ?? [];
  if (code) return Number(code);
  if (/rate.?limit/i.test(streamedError)) return 429;
  return streamedError.includes('invalid_request_error') ? 400 : 500;
}

export function connectionCut({ address }: Pick<Recipient, 'address'>): ModelError {
  return new ModelError(
    'cut',
    `The connection to ${hostOf(address)} ended before the response did. Try again.`,
  );
}

export function explainRefusal(refusal: Refusal, to: Recipient): ModelError {
  const { status, body } = refusal;
  const host = hostOf(to.address);
  const said = quoted(messageIn(body), to);
  const because = (kind: ModelErrorKind, text: string, waitMs?: number): ModelError =>
    new ModelError(kind, said ? `${text} It said: ${said}` : text, waitMs);

  const isAboutContent = status === 400 && QUOTES_CONTENT.test(body);
  if ((status === 400 || status === 403) && !isAboutContent && FLAGGED.test(body))
    return because('moderation', `The content filter of ${host} blocked the request.`);
  if (!isAboutContent && CAP_REACHED.test(body))
    return because('quota', `The account at ${host} has reached its spending or usage limit.`);
  if (status === 401 || status === 403 || WRONG_KEY.test(body))
    return because('key', to.key ? `${host} did not accept the API key.` : `${host} needs a key.`);
  if (status === 402 || NO_CREDIT.test(body))
    return because('quota', `The account at ${host} has no credit.`);
  if (status === 429) {
    const waitMs = retryTimeOf(refusal);
    const when = waitMs === undefined ? 'shortly' : `in ${Math.ceil(waitMs / 1000)} s`;
    return because('rate-limit', `The rate limit of ${host} was reached. Try again ${when}.`, waitMs);
  }
  if (NO_TOOLS.test(body)) return because('no-tools', 'This model cannot call tools. Choose another.');
  if (NO_FILES.test(body)) return because('refused', 'This model cannot read such a file. Choose another.');
  if (TOO_LONG.test(body))
    return because(
      'refused',
      "The request is longer than the model's context. Send less, or choose another model.",
    );
  if (status === 404)
    return because('not-found', `${to.address} has no such model, or is not the URL of an API.`);
  if (status >= 500 || status === 408)
    return because('server', `${host} failed. Try again.`, retryTimeOf(refusal));
  return because('refused', `${host} refused the request with status ${status}.`);
}

export function hostOf(address: string): string {
  return new URL(address).host;
}

/** A browser shows these headers only if the server exposes them, so the body is read too. */
function retryTimeOf({ headers = {}, body }: Refusal): number | undefined {
  const { 'retry-after': after = '', 'retry-after-ms': afterMs = '' } = headers;
  const [, amount, unit] = /(?:"retryDelay":\s*"|(?:try again|retry) in )([\d.]+) ?(ms|s)/i.exec(body) ?? [];
  const candidates = [
    parseFloat(afterMs),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(amount) * (unit === 'ms' ? 1 : 1000),
  ];
  const waitMs = candidates.find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(0, waitMs);
}

function messageIn(body: string): string {
  try {
    const json = JSON.parse(body) as Json;
    const error = isObject(json) ? (json.error ?? json) : json;
    const { message, metadata } = asObject(error);
    // OpenRouter's own message is only "Provider returned error".
    const { raw } = asObject(metadata);
    const cause = raw ? messageIn(asText(raw) || JSON.stringify(raw)) : '';
    return [asText(error) || asText(message), cause].filter(Boolean).join(': ') || body;
  } catch {
    return body.trimStart().startsWith('<') ? '' : body;
  }
}

/** Some servers repeat the key that they refuse. */
function quoted(text: string, { key }: Recipient): string {
  const safe = (key ? text.replaceAll(key, '[key]') : text).trim();
  return truncate(safe, MAX_QUOTE_LENGTH);
}
