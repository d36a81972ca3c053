import { isObject } from './json.ts';
import { describeProblem, parseJsonText } from './json-text.ts';
import { MB, VALUE_LIMITS, isLargerThan } from './limits.ts';
import { failure, type JsonObject, type Result } from './types.ts';

const SEND_AS_TEXT = `A number is exact only up to ${Number.MAX_SAFE_INTEGER}. If the input takes a string, send these digits in double quotes.`;

/** Reads arguments as a model sends them: strict JSON of one object, where no text at all means `{}`. */
export function parseArguments(text: string): Result<JsonObject, string> {
  if (isLargerThan(text, VALUE_LIMITS.bytes))
    return failure(`The arguments are larger than the limit of ${VALUE_LIMITS.bytes / MB} MB.`);
  if (text.trim() === '') return { ok: true, value: {} };

  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: false });
  if (!parsed.ok) return failure(`The arguments cannot be read as JSON. ${describeProblem(parsed.error)}`);
  const { value, rounded } = parsed.value;
  if (rounded[0]) return failure(`${describeProblem(rounded[0])} ${SEND_AS_TEXT}`);
  if (!isObject(value))
    return failure(`The arguments must be one JSON object, not ${text.trim().slice(0, 80)}`);
  return { ok: true, value };
}

/** Reads an object that a person typed, such as the context. No text at all means `{}`. */
export function parseObjectText(text: string): Result<JsonObject, string> {
  if (text.trim() === '') return { ok: true, value: {} };
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: true });
  if (!parsed.ok) return failure(describeProblem(parsed.error));
  const { value, rounded } = parsed.value;
  if (rounded[0]) return failure(`${describeProblem(rounded[0])} Put it in quotes.`);
  return isObject(value) ? { ok: true, value } : failure('It must be an object, like {"key": "value"}.');
}
