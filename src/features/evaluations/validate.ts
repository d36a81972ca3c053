import type { Validate } from '../../agent/evaluation/judge.ts';
import { readItems } from '../../call/batch.ts';
import { validateArguments } from '../../sandbox/validator/client.ts';
import type { JsonObject } from '../../schema/types.ts';
import { limitsOf } from '../../tool/limits.ts';

/** The steps that a model's call takes before any code runs. */
export const validate: Validate = async (tool, argumentsText) => {
  const items = tool.batch ? readItems(argumentsText) : { ok: true as const, value: [argumentsText] };
  if (!items.ok) return items;
  const value: JsonObject[] = [];
  for (const [index, item] of items.value.entries()) {
    const validation = await validateArguments(tool, item, limitsOf(tool));
    if (!validation.ok) {
      const { kind, message } = validation.error;
      return { ok: false, error: { kind, message: tool.batch ? `Item ${index + 1}: ${message}` : message } };
    }
    value.push(JSON.parse(validation.value.argumentsText) as JsonObject);
  }
  return { ok: true, value };
};
