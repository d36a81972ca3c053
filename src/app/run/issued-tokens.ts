// Credentials that an API hands to a tool, such as an OAuth access token. No variable names them as secrets.
import { readBody } from '../../runtime/http/request-body.ts';
import type { HeaderList, HttpRequest, HttpResponse } from '../../runtime/http/types.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import type { Json } from '../../schema/types.ts';
import { freeName } from '../../tool/name.ts';

const TOKEN_NAME =
  /(token|secret|password|jwt|bearer|authorization|credentials?|(api|access|private|secret|session)key|sessionid)$/;
/** These say where a list goes on, and open nothing. */
const PAGING = /page|next|prev|start|cursor|continu|sync|delta|resum/i;
const OPENING = /access|refresh|auth|secret|password/i;
const JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/;
/** A sentence or a plain word under such a name is data: a message, or a token of text. */
const OPAQUE = /^(?:-----BEGIN .*|(?:Bearer )?(?![A-Z]?[a-z]{1,20}$)\S{8,})$/s;
const SIGNING = /(signature|token|credential|hmac|jwt|ticket)$|(^|[-_])sig$|^code$/i;
const MAX_TOKENS = 200;
const SHORTEST_SESSION_ID = 16;

/**
 * Each token in the responses, or in what the tool kept from earlier ones, under a name that is not in `variables`.
 * One is known by the name that it came under, or by the name that a request then sent it under.
 */
export function issuedTokens(
  exchanges: { request: HttpRequest; response?: HttpResponse }[],
  kept: Json[],
  variables: string[],
): [name: string, value: string][] {
  const names = new Map<string, string>();
  const taken = new Set(variables);

  function visit(value: Json, field: string, depth = 0): void {
    if (depth > VALUE_LIMITS.depth) return;
    if (Array.isArray(value)) value.forEach((item) => visit(item, field, depth + 1));
    else if (typeof value === 'object' && value !== null)
      Object.entries(value).forEach(([key, part]) => visit(part, fullName(key, field), depth + 1));
    else if (typeof value === 'string' && isToken(field, value)) add(value.replace(/^Bearer /, ''), field);
  }

  function add(token: string, field: string): void {
    if (names.has(token) || names.size >= MAX_TOKENS) return;
    const name = freeName(nameFrom(field), (other) => taken.has(other));
    names.set(token, name);
    taken.add(name);
  }

  const received: string[] = [];
  for (const { headers, body } of exchanges.flatMap(({ response }) => response ?? [])) {
    const text = new TextDecoder().decode(body);
    visit(Object.fromEntries(headers), '');
    for (const [name, value] of cookiesSet(headers)) add(value, `${name}_token`);
    for (const [name, value] of signaturesIn(headers)) add(value, name);
    visit(valueOf(text), '');
    received.push(text, ...headers.map(([, value]) => value));
  }
  visit(kept, '');

  const sent = new Map(exchanges.flatMap(({ request }) => tokensSent(request)));
  if (sent.size > 0) received.push(JSON.stringify(kept));
  for (const [token, field] of [...sent].slice(0, MAX_TOKENS)) {
    // Some JSON writers escape each slash.
    const spellings = [token, token.replaceAll('/', '\\/')];
    if (received.some((text) => spellings.some((spelt) => text.includes(spelt)))) visit(token, field);
  }
  return [...names].map(([token, name]) => [name, token]);
}

/** Those that may stand for a session. Only a response that came through the bridge has any. */
function cookiesSet(headers: HeaderList): [name: string, value: string][] {
  return headers.flatMap(([header, line]) => {
    const [, name, value = ''] = (header === 'set-cookie' && /^([^=;]+)="?([^;"]*)/.exec(line)) || [];
    // Not a setting such as `tz=America/New_York`, which would be redacted wherever it stands.
    const isOpaque = /\d/.test(value) || /sess|sid|auth|token/i.test(name ?? '');
    return name && isOpaque && value.length >= SHORTEST_SESSION_ID ? [[name, value]] : [];
  });
}

/** A redirect often leads to a signed URL, which opens a file or a session to whoever has it. */
function signaturesIn(headers: HeaderList): [name: string, value: string][] {
  const location = headers.find(([name]) => name === 'location')?.[1] ?? '';
  const [, ...queryAndFragment] = location.split(/[?#]/);
  return [...new URLSearchParams(queryAndFragment.join('&'))].filter(
    ([name, value]) => SIGNING.test(name) && !isPaging(name) && value.length >= SHORTEST_SESSION_ID,
  );
}

/** Without a scheme such as `Token`. A query's plain `token` is left out: it is as often a coin or a cursor. */
function tokensSent({ url, headers }: HttpRequest): [token: string, field: string][] {
  const query = URL.canParse(url) ? [...new URL(url).searchParams] : [];
  return [...headers, ...query.filter(([field]) => field !== 'token')].flatMap(([field, value]) => {
    const token = value.slice(value.lastIndexOf(' ') + 1);
    return isToken(field, token) ? [[token, field]] : [];
  });
}

/** As in `{"tokens": {"access": …, "refresh": …}}`. */
function fullName(key: string, parent: string): string {
  return /^(access|refresh)$/.test(key) && /tokens?$/i.test(parent) ? `${key}_token` : key;
}

function isToken(field: string, value: string): boolean {
  const letters = field.toLowerCase().replace(/[^a-z]/g, '');
  return JWT.test(value) || (TOKEN_NAME.test(letters) && !isPaging(letters) && OPAQUE.test(value));
}

function isPaging(field: string): boolean {
  return PAGING.test(field) && !OPENING.test(field);
}

function nameFrom(field: string): string {
  return field.replace(/\W+/g, '_').slice(0, 60) || 'token';
}

/** Some token endpoints answer with form fields, under any content type. */
function valueOf(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return readBody(text.trim(), 'application/x-www-form-urlencoded');
  }
}
