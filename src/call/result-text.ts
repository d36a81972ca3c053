import { MB, VALUE_LIMITS, isLargerThan } from '../schema/limits.ts';
import type { Result, Json } from '../schema/types.ts';
import type { RunError } from '../tool/types.ts';

/** Python writes the one byte DEL as \u007f. */
const LONGEST_ESCAPE = 6;

/** Reads JSON text from the sandbox. The guest checks the limits too, but only this check can be trusted. */
export function readResultText(text: string, name: string): Result<Json, RunError> {
  const refuse = (problem: string): Result<Json, RunError> => ({
    ok: false,
    error: { kind: 'output', message: `The ${name} ${problem}.` },
  });
  const tooLarge = `is larger than the limit of ${VALUE_LIMITS.bytes / MB} MB`;
  if (text.length > LONGEST_ESCAPE * VALUE_LIMITS.bytes) return refuse(tooLarge);
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return refuse('is not valid JSON');
  }
  if (isDeeperThan(value, VALUE_LIMITS.depth))
    return refuse(`is nested deeper than the limit of ${VALUE_LIMITS.depth} levels`);
  // Python escapes what is not ASCII, which takes more room than the value does.
  if (isLargerThan(text, VALUE_LIMITS.bytes) && isLargerThan(JSON.stringify(value), VALUE_LIMITS.bytes))
    return refuse(tooLarge);
  return { ok: true, value };
}

export function isDeeperThan(value: Json, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}
