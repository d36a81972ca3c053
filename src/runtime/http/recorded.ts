import type { Json, RecordedReply } from '../../tool/types.ts';
import type { HttpRequest, HttpResponse } from './types.ts';

/** Spells an address in one way, so that two spellings of it compare equal. */
export type Spell = (url: string) => string;

/** `hide` turns a secret's value into its mark, as a recorded address has it. */
export function spelling(hide: (text: string) => string): Spell {
  return (text) => {
    const url = URL.canParse(text) ? new URL(text).href : text;
    return hide(url.replace(/#.*/s, '')).replaceAll('%20', ' ');
  };
}

/** Answers requests from a list. Replies for one address are given in order, and the last of them repeats. */
export class RecordedReplies {
  readonly #replies: RecordedReply[];
  readonly #spell: Spell;
  readonly #used = new Set<RecordedReply>();

  constructor(replies: RecordedReply[], spell: Spell) {
    this.#replies = replies.map((reply) => ({ ...reply, url: spell(reply.url) }));
    this.#spell = spell;
  }

  answer(request: HttpRequest): HttpResponse | undefined {
    const [method, url] = [request.method.toUpperCase(), this.#spell(request.url)];
    const fitting = this.#replies.filter(
      (reply) => reply.url === url && (reply.method?.toUpperCase() ?? method) === method,
    );
    const reply = fitting.find((candidate) => !this.#used.has(candidate)) ?? fitting.at(-1);
    if (!reply) return undefined;
    this.#used.add(reply);
    return responseFrom(reply, request.url);
  }
}

function responseFrom(
  { status = 200, headers = {}, body, bodyBase64 }: RecordedReply,
  url: string,
): HttpResponse {
  const named = new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), asText(value)]));
  if (body !== undefined && !named.has('content-type'))
    named.set('content-type', typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json');
  const bytes =
    bodyBase64 === undefined
      ? new TextEncoder().encode(body === undefined ? '' : asText(body))
      : Uint8Array.from(atob(bodyBase64), (character) => character.charCodeAt(0));
  return { status, statusText: status === 200 ? 'OK' : '', url, headers: [...named], body: bytes };
}

function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
