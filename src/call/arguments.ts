import { validateArguments } from '../sandbox/validator/client.ts';
import { limitsOf } from '../tool/limits.ts';
import type { Attempt, JsonObject, Run, Tool } from '../tool/types.ts';

/** The arguments with their defaults filled. Enters their warnings and the time taken in `run`. */
export async function validated(
  tool: Tool,
  text: string,
  run: Run,
  signal?: AbortSignal,
): Promise<Attempt<JsonObject>> {
  const validation = await validateArguments(tool, text, { ...limitsOf(tool), signal });
  run.durationMs = validation.elapsedMs;
  if (!validation.ok) return validation;
  run.warnings.push(...validation.value.warnings);
  return { ok: true, value: JSON.parse(validation.value.argumentsText) as JsonObject };
}
