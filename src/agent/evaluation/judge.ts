import type { Attempt, JsonObject, Tool } from '../../tool/types.ts';
import type { Step } from '../step.ts';
import type { Answer, Lineup } from './evaluation.ts';
import { mismatches } from './match.ts';
import { expectedArguments, type Case } from './suite.ts';

/** Gives the arguments as the code would get them, one object for each item of a batch. It runs no code. */
export type Validate = (tool: Tool, argumentsText: string) => Promise<Attempt<JsonObject[]>>;

const KEPT_LENGTH = 2000;

/** Fails only if the arguments could not be checked, which is not the model's fault. */
export async function judge(
  step: Pick<Step, 'calls' | 'text' | 'usage'>,
  item: Case,
  lineup: Lineup,
  validate: Validate,
): Promise<Attempt<Answer, string>> {
  const calls = step.calls.map(({ name, tool, argumentsText }) => ({
    name: lineup.find(([, offered]) => offered === tool)?.[0] ?? name,
    tool,
    argumentsText,
  }));
  const stray = calls.find(({ name, tool }) => name !== item.tool || !tool);
  const answer = (verdict: Answer['verdict'], fault?: string): Attempt<Answer, string> => ({
    ok: true,
    value: {
      verdict,
      chosen: (stray ?? calls[0])?.name ?? null,
      ...(fault && { fault: clipped(fault) }),
      calls: calls.map(({ name, argumentsText }) => ({ name, argumentsText: clipped(argumentsText) })),
      text: verdict === 'passed' ? '' : clipped(step.text),
      usage: step.usage,
    },
  });

  const tool = calls[0]?.tool;
  if (stray) return answer('wrong-tool');
  if (!tool) return answer(item.tool === null ? 'passed' : 'wrong-tool');

  const sent: JsonObject[] = [];
  for (const { argumentsText } of calls) {
    const valid = await validate(tool, argumentsText);
    if (valid.ok) sent.push(...valid.value);
    else if (valid.error.kind === 'arguments') return answer('invalid-arguments', valid.error.message);
    else return { ok: false, error: `The arguments could not be checked. ${valid.error.message}` };
  }
  if (sent.length === 0) return answer('invalid-arguments', 'The batch has no items.');

  const expected = expectedArguments(item);
  const found = sent.map((actual) => mismatches(expected, actual));
  const nearest = found.reduce((best, faults) => (faults.length < best.length ? faults : best));
  return nearest.length === 0 ? answer('passed') : answer('wrong-arguments', nearest.join('\n'));
}

function clipped(text: string): string {
  return text.length > KEPT_LENGTH ? `${text.slice(0, KEPT_LENGTH)}…` : text;
}
