import type { DeferredCheck, Outcome } from '../runtime/job.ts';
import type { Validator } from '../sandbox/validator/checks.ts';
import type { Result, JsonObject } from '../schema/types.ts';
import { limitsOf } from '../tool/limits.ts';
import type { Run, RunError, Tool } from '../tool/types.ts';
import { readResultText } from './result-text.ts';

interface CheckedArguments {
  values: JsonObject;
  /** If present, `values` are not known to be valid, and the job must carry this to the code. */
  deferredCheck?: DeferredCheck;
}

/**
 * The arguments with their defaults filled. Enters their warnings and the time taken in `run`. `defers` leaves the
 * last word to Zod or pydantic, for a tool whose schema may be a copy of theirs.
 */
export async function checkArguments(
  validator: Validator,
  tool: Tool,
  text: string,
  run: Run,
  options: { signal?: AbortSignal; defers?: boolean },
): Promise<Result<CheckedArguments, RunError>> {
  const validation = await validator.validateArguments(tool, text, { ...limitsOf(tool), ...options });
  run.durationMs = validation.elapsedMs;
  if (!validation.ok) return validation;
  const { argumentsText, warnings, deferredCheck } = validation.value;
  run.warnings.push(...warnings);
  return { ok: true, value: { values: JSON.parse(argumentsText) as JsonObject, deferredCheck } };
}

/** Corrects `run.arguments` to what the code got: none if it refused them, or what its own types made of them. */
export function recordArguments(run: Run, outcome: Outcome): void {
  if (!outcome.ok && outcome.error.kind === 'arguments') delete run.arguments;
  if (outcome.arguments === undefined) return;
  const parsed = readResultText(outcome.arguments, 'arguments');
  if (parsed.ok) run.arguments = parsed.value;
}
