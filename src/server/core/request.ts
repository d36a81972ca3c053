import { isObject } from '../../schema/json.ts';
import type { Result, Json, JsonObject } from '../../schema/types.ts';
import type { CallOrigin } from './callers.ts';

export interface CallRequest extends CallOrigin {
  name: string;
  argumentsText: string;
  /** Why the arguments cannot be trusted to be as they were sent. */
  argumentsError?: string;
  meta: JsonObject;
}

export interface CallMeta {
  context: JsonObject;
  metadata: JsonObject;
  session?: string;
}

export function readMeta(meta: JsonObject): Result<CallMeta, string> {
  const { 'toolwright/context': context = {}, 'toolwright/metadata': metadata = {} } = meta;
  const { 'toolwright/session': session = '' } = meta;
  if (!isObject(context) || !isObject(metadata) || typeof session !== 'string') {
    const error =
      'In _meta, toolwright/context and toolwright/metadata must be objects, and toolwright/session text.';
    return { ok: false, error };
  }
  // Two long ids that were rounded to one number would be one user.
  const { roundedKey } = asJsonText(metadata);
  if (roundedKey !== undefined)
    return { ok: false, error: `In toolwright/metadata: ${tooManyDigits(roundedKey)}` };
  return { ok: true, value: { context, metadata, session } };
}

/** For values that have been parsed already, in which a long integer may have lost digits with no trace. */
export function asJsonText(values: object): { text: string; roundedKey?: string } {
  let roundedKey: string | undefined;
  const text = JSON.stringify(values, (key, value: Json) => {
    const size = typeof value === 'number' ? Math.abs(value) : 0;
    // From 1e21 on, JSON writers use an exponent and mean no exact integer.
    if (size > Number.MAX_SAFE_INTEGER && (size < 1e21 || size === Infinity)) roundedKey = key;
    return value;
  });
  return { text, roundedKey };
}

export function tooManyDigits(key: string): string {
  return `The value of "${key}" has too many digits for a JSON number. A number this long has to travel as a string.`;
}
