// A variable with no value turns into the text "undefined" or "None" when code builds a request from it.
import type { HttpRequest } from '../../runtime/http/types.ts';
import { variablesNeeded } from '../../tool/env-reads.ts';
import type { JsonObject, Tool } from '../../tool/types.ts';

/** Why a request must not go out, if it must not. */
export type RequestCheck = (request: HttpRequest) => string | undefined;

const LOOKED_AT_BYTES = 100_000;

/** Such a word that came in the arguments, or that the code spells out in a string, is meant. */
export function unsetVariableCheck(tool: Tool, env: JsonObject, argumentsText: string): RequestCheck {
  const { source = '', language } = tool;
  const word = language === 'python' ? 'None' : 'undefined';
  return (request) => {
    const place = placeOf(word, request);
    if (!place || argumentsText.includes(word) || new RegExp(`["'=]${word}["'&]`).test(source))
      return undefined;
    const unset = variablesNeeded(source).filter((name) => !Object.hasOwn(env, name));
    if (unset.length === 0) return undefined;
    return `The tool needs a value for ${unset.join(', ')}. Its request had "${word}" in ${place}, and was not sent.`;
  };
}

function placeOf(word: string, { url, headers, body }: HttpRequest): string | undefined {
  const header = headers.find(([, value]) => withBasicDecoded(value).includes(word));
  if (header) return `the header ${header[0]}`;
  if (url.includes(word) || url.includes(`//${word.toLowerCase()}`)) return 'the URL';
  const text = body ? new TextDecoder().decode(body.subarray(0, LOOKED_AT_BYTES)) : '';
  return new RegExp(`=${word}(&|$)|"(Bearer )?${word}"`).test(text) ? 'the body' : undefined;
}

function withBasicDecoded(value: string): string {
  const base64 = /^Basic ((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)$/.exec(value)?.[1];
  return base64 === undefined ? value : atob(base64);
}
