// Credentials that an API hands to a tool, such as an OAuth access token. No variable names them as secrets.
import { readBody } from '../runtime/http/request-body.ts';
import type { HttpResponse } from '../runtime/http/types.ts';
import { VALUE_LIMITS } from '../tool/limits.ts';
import { freeName } from '../tool/name.ts';
import type { Json } from '../tool/types.ts';

const TOKEN_NAME =
  /(token|secret|password|jwt|bearer|authorization|credentials?|(api|access|private|secret|session)key|sessionid)$/;
/** These say where a list goes on, and open nothing. */
const PAGING = /page|next|prev|start|cursor|continu|sync|delta|resum/;
const JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/;
/** A sentence or a plain word under such a name is data: a message, or a token of text. */
const OPAQUE = /^(?:-----BEGIN .*|(?:Bearer )?(?![A-Z]?[a-z]{1,20}$)\S{8,})$/s;
const MAX_TOKENS = 200;

/** Each token in the responses, or in what the tool kept from earlier ones, under a name that is not in `variables`. */
export function issuedTokens(
  responses: HttpResponse[],
  kept: Json[],
  variables: string[],
): [name: string, value: string][] {
  const names = new Map<string, string>();
  const taken = new Set(variables);

  function visit(value: Json, field: string, depth = 0): void {
    if (depth > VALUE_LIMITS.depth) return;
    if (Array.isArray(value)) value.forEach((item) => visit(item, field, depth + 1));
    else if (typeof value === 'object' && value !== null)
      Object.entries(value).forEach(([key, part]) => visit(part, key, depth + 1));
    else if (typeof value === 'string' && isToken(field, value) && names.size < MAX_TOKENS) {
      const token = value.replace(/^Bearer /, '');
      const name = names.get(token) ?? freeName(nameFrom(field), (other) => taken.has(other));
      names.set(token, name);
      taken.add(name);
    }
  }

  for (const { headers, body } of responses) {
    visit(Object.fromEntries(headers), '');
    visit(valueOf(new TextDecoder().decode(body)), '');
  }
  visit(kept, '');
  return [...names].map(([token, name]) => [name, token]);
}

function isToken(field: string, value: string): boolean {
  const letters = field.toLowerCase().replace(/[^a-z]/g, '');
  return JWT.test(value) || (TOKEN_NAME.test(letters) && !PAGING.test(letters) && OPAQUE.test(value));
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
