import { parseArguments } from '../../schema/arguments-text.ts';
import { asArray, asObject, isObject, own } from '../../schema/json.ts';
import { truncate } from '../../schema/limits.ts';
import { failure, type Json, type JsonObject, type Result } from '../../schema/types.ts';
import type { RunError, Tool } from '../../tool/types.ts';
import type { Step } from '../step.ts';
import type { JudgedAnswer, Lineup } from './evaluation.ts';
import { expectedArguments, expectedCalls, type Case } from './suite.ts';

/** A value as the model sent it, and as the code would get it, with defaults filled. */
interface Actual {
  sent: Json | undefined;
  filled: Json | undefined;
}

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
): Promise<Result<JudgedAnswer, string>> {
  const calls = step.calls.map(({ name, tool, argumentsText }) => ({
    name: lineup.find(([, offered]) => offered === tool)?.[0] ?? name,
    tool,
    argumentsText,
  }));
  const expected = expectedCalls(item);
  const stray = calls.find(({ name, tool }) => !tool || !expected.some((call) => call.tool === name));
  const chosen = stray ?? calls.find(({ name }) => name === item.tool) ?? calls[0];
  const answer = (verdict: JudgedAnswer['verdict'], fault?: string): Result<JudgedAnswer, string> => ({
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

  const issues = expected.flatMap((call) => {
    const values = expectedArguments(call);
    const found = made.filter(({ name }) => name === call.tool).map((actual) => mismatches(values, actual));
    const nearest = found.reduce((best, other) => (other.length < best.length ? other : best));
    return expected.length > 1 ? nearest.map((fault) => `${call.tool}, ${fault}`) : nearest;
  });
  if (issues.length > 0) return answer('wrong-arguments', issues.join('\n'));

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

/**
 * Each place where arguments are not as expected. An object may have more keys. Unlike in a test's `contains`, a list
 * must have the same items in order: swapped coordinates, or one more recipient, make another call.
 */
function mismatches(expected: Json, { sent, filled }: Actual, path = ''): string[] {
  if (isObject(expected) && isObject(filled)) {
    return Object.entries(expected).flatMap(([key, value]) => {
      const actual = { sent: own(asObject(sent), key), filled: own(filled, key) };
      return mismatches(value, actual, path ? `${path}.${key}` : key);
    });
  }
  if (Array.isArray(expected) && Array.isArray(filled) && expected.length === filled.length) {
    return expected.flatMap((item, index) =>
      mismatches(item, { sent: asArray(sent)[index], filled: filled[index] }, `${path}[${index}]`),
    );
  }
  // An expected null also stands for an input that is left out, whatever default then takes its place.
  const isLeftOut = (sent ?? null) === null || filled === undefined;
  if (expected === filled || (expected === null && isLeftOut)) return [];
  const came = filled === undefined ? 'it was left out' : `got ${JSON.stringify(filled)}`;
  return [`${path}: expected ${JSON.stringify(expected)}, but ${came}.`];
}
