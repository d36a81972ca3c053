// A variable with no value turns into "undefined", "NaN" or "None" when code builds its result from it.
import type { JsonObject } from '../schema/types.ts';
import { variablesNeeded } from '../tool/env-reads.ts';
import type { Tool } from '../tool/types.ts';

/** Only Try it asks for such a variable, so the run itself has to tell other callers. */
export function unsetVariableWarnings(
  { source = '', language }: Tool,
  env: JsonObject,
  outputText: string,
): string[] {
  const [word] = (language === 'python' ? /\bNone\b/ : /\b(?:undefined|NaN)\b/).exec(outputText) ?? [];
  const unset = word ? variablesNeeded(source).filter((name) => !Object.hasOwn(env, name)) : [];
  if (!word || unset.length === 0) return [];
  return [`The result holds "${word}", perhaps because there is no value for ${unset.join(', ')}.`];
}
