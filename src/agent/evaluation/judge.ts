import { parseArguments } from '../../schema/arguments-text.ts';
import { asArray } from '../../schema/json.ts';
import { truncate } from '../../schema/limits.ts';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import type { RunError, Tool } from '../../tool/types.ts';
import type { Step } from '../step.ts';
import type { Answer, Lineup } from './evaluation.ts';
import { mismatches, type Actual } from './match.ts';
import { expectedArguments, expectedCalls, type Case } from './suite.ts';

/** Gives the arguments as the code would get them, one object for each item of a batch. It runs no code. */
export type Validate = (tool: Tool, argumentsText: string) => Promise<Result<JsonObject[], RunError>>;

const KEPT_LENGTH = 2000;
const clipped = (text: string): string => truncate(text, KEPT_LENGTH);

/** Fails only if the arguments could not be checked, which is not the model's fault. */
export async function judge(
  step: Pick<Step, 'calls' | 'text' | 'usage'>,
  item: Case,
  lineup: Lineup,
  validate: Validate,
): Promise<Result<Answer, string>> {
  const calls = step.calls.map(({ name, tool, argumentsText }) => ({
    name: lineup.find(([, offered]) => offered === tool)?.[0] ?? name,
    tool,
    argumentsText,
  }));
  const expected = expectedCalls(item);
  const stray = calls.find(({ name, tool }) => !tool || !expected.some((call) => call.tool === name));
  const chosen = stray ?? calls.find(({ name }) => name === item.tool) ?? calls[0];
  const answer = (verdict: Answer['verdict'], fault?: string): Result<Answer, string> => ({
    ok: true,
    value: {
      verdict,
      chosen: chosen?.name ?? null,
      ...(fault && { fault: clipped(fault) }),
      calls: calls.map(({ name, argumentsText }) => ({ name, argumentsText: clipped(argumentsText) })),
      text: verdict === 'passed' ? '' : clipped(step.text),
      usage: step.usage,
    },
  });

  if (stray) return answer('wrong-tool');
  const uncalled = expected.find(({ tool }) => !calls.some(({ name }) => name === tool));
  if (uncalled) return answer('wrong-tool', chosen && `It did not call ${uncalled.tool}.`);

  const made: (Actual & { name: string })[] = [];
  for (const { name, tool, argumentsText } of calls) {
    if (!tool) continue;
    const valid = await validate(tool, argumentsText);
    if (!valid.ok) {
      const { kind, message } = valid.error;
      if (kind === 'arguments') return answer('invalid-arguments', message);
      return failure(`The arguments could not be checked. ${message}`);
    }
    if (valid.value.length === 0) return answer('invalid-arguments', 'The batch has no items.');
    const sent = itemsSent(tool, argumentsText);
    made.push(...valid.value.map((filled, index) => ({ name, sent: sent[index], filled })));
  }

  const faults = expected.flatMap((call) => {
    const values = expectedArguments(call);
    const found = made.filter(({ name }) => name === call.tool).map((actual) => mismatches(values, actual));
    const nearest = found.reduce((best, other) => (other.length < best.length ? other : best));
    return expected.length > 1 ? nearest.map((fault) => `${call.tool}, ${fault}`) : nearest;
  });
  if (faults.length > 0) return answer('wrong-arguments', faults.join('\n'));

  // One call may fit two that are expected, and must not count for both.
  const tooFew = expected.find(
    ({ tool }) =>
      made.filter(({ name }) => name === tool).length < expected.filter((call) => call.tool === tool).length,
  );
  return tooFew ? answer('wrong-arguments', `It made too few calls of ${tooFew.tool}.`) : answer('passed');
}

/** The arguments as the model wrote them: one value, or one for each item of a batch. */
export function itemsSent({ batch }: Tool, argumentsText: string): Json[] {
  const parsed = parseArguments(argumentsText);
  if (!parsed.ok) return [];
  return batch ? asArray(parsed.value.items) : [parsed.value];
}
