import { unmadeRun } from '../../../call/run-record.ts';
import { resultOf } from '../../../formats/servers/tool-call.ts';
import type { Result } from '../../../schema/types.ts';

/** A result and not an error of the protocol, so that the model reads it and can tell the person. */
export function failedCall(message: string): Result<object, string> {
  return { ok: true, value: resultOf(unmadeRun({ kind: 'unavailable', message }), {}) };
}
