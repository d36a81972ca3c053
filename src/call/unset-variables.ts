// A variable with no value turns into "undefined", "NaN" or "None" when code builds a request or its result from it.
import type { HeaderList, HttpRequest } from '../runtime/http/types.ts';
import type { JsonObject } from '../schema/types.ts';
import { variablesNeeded } from '../tool/env-reads.ts';
import { codeOf } from '../tool/files.ts';
import type { Tool } from '../tool/types.ts';

/** Why a request must not go out, if it must not. */
export type RequestCheck = (request: HttpRequest) => string | undefined;

const LOOKED_AT_BYTES = 100_000;
const CREDENTIAL_HEADER = /auth|key|token|secret/i;
const TYPE_TEST = /[=!]==? ?["']undefined["']/g;

/** The variables that the code needs and that have no value. */
export function unsetVariables(source: string, env: JsonObject): string[] {
  return variablesNeeded(source).filter((name) => !Object.hasOwn(env, name));
}

/** Only Try it asks for such a variable, so the run itself has to tell other callers. */
export function unsetVariableWarnings(tool: Tool, env: JsonObject, outputText: string): string[] {
  const [word] = (tool.language === 'python' ? /\bNone\b/ : /\b(?:undefined|NaN)\b/).exec(outputText) ?? [];
  const unset = word ? unsetVariables(codeOf(tool), env) : [];
  if (!word || unset.length === 0) return [];
  return [`The result holds "${word}", perhaps because there is no value for ${unset.join(', ')}.`];
}

/** Outside a credential, such a word is meant if it came in the arguments, or if the code spells it out in a string. */
export function unsetVariableCheck(tool: Tool, env: JsonObject, argumentsText: string): RequestCheck {
  const source = codeOf(tool);
  const word = tool.language === 'python' ? 'None' : 'undefined';
  const isMeant = (): boolean =>
    argumentsText.includes(word) || new RegExp(`["'=>]${word}["'&<]`).test(source.replace(TYPE_TEST, ''));
  return (request) => {
    const credentials = request.headers.filter(([name]) => CREDENTIAL_HEADER.test(name));
    const inCredential = headerWith(word, credentials);
    const place = inCredential ?? placeOf(word, request);
    if (!place || (!inCredential && isMeant())) return undefined;
    const unset = unsetVariables(source, env);
    if (unset.length === 0) return undefined;
    return `The tool needs a value for ${unset.join(', ')}. Its request had "${word}" in ${place}, and was not sent.`;
  };
}

function placeOf(word: string, { url, headers, body }: HttpRequest): string | undefined {
  const header = headerWith(word, headers);
  if (header) return header;
  // A host is in lower case.
  if (holds(url, word) || holds(url, `//${word.toLowerCase()}`)) return 'the URL';
  const text = body ? new TextDecoder().decode(body.subarray(0, LOOKED_AT_BYTES)) : '';
  // As a whole value of a form, JSON, a multipart body or XML.
  const asValue = new RegExp(`=${word}(&|$)|"(Bearer |Token )?${word}"|\\r\\n\\r\\n${word}\\r\\n|>${word}<`);
  return asValue.test(text) ? 'the body' : undefined;
}

function headerWith(word: string, headers: HeaderList): string | undefined {
  const header = headers.find(([, value]) => holds(withBasicDecoded(value), word));
  return header && `the header ${header[0]}`;
}

/** Letters may stand before it, as in Telegram's `/botundefined/`. */
function holds(text: string, word: string): boolean {
  return new RegExp(`${word}(?![A-Za-z])`).test(text);
}

function withBasicDecoded(value: string): string {
  const base64 = /^Basic ((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)$/.exec(value)?.[1];
  return base64 === undefined ? value : atob(base64);
}
