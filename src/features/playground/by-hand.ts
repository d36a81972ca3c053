// A call of a definition with no code, whose result the person gives.
import { emptyEnvironment } from '../../call/environment.ts';
import { blankRun, failed, reportedError, succeeded, unmadeRun } from '../../call/run-record.ts';
import { validateArguments } from '../../sandbox/validator/client.ts';
import { describeProblem, parseJsonText } from '../../schema/json-text.ts';
import { VALUE_LIMITS } from '../../schema/limits.ts';
import type { Result, Json } from '../../schema/types.ts';
import { fileEntryOf } from '../../tool/entry.ts';
import { limitsOf } from '../../tool/limits.ts';
import { offered } from '../../tool/offered.ts';
import { serverOf } from '../../tool/server.ts';
import type { Run, RunError, Tool } from '../../tool/types.ts';

export interface UserAnswer {
  isAccepted: boolean;
  text: string;
}

export const STOPPED: RunError = { kind: 'cancelled', message: 'The call was stopped.' };

export function needsPerson(tool: Tool): boolean {
  if (serverOf(tool)) return false;
  return !tool.language || !(fileEntryOf(tool) ?? tool.source?.trim());
}

/** What starts like an object or a list must be JSON. Anything else is JSON if it can be, and text if not. */
export function readTypedResult(text: string): Result<Json, string> {
  const parsed = parseJsonText(text, { maxDepth: VALUE_LIMITS.depth, lenient: false });
  const problem = parsed.ok ? parsed.value.rounded[0] : parsed.error;
  if (parsed.ok && !problem) return { ok: true, value: parsed.value.value };
  if (!problem || !/^\s*[[{]/.test(text)) return { ok: true, value: text };
  return { ok: false, error: `${describeProblem(problem)} To send it as text, put it in double quotes.` };
}

/** Wrong arguments go back to the model without troubling the person. `ask` gives nothing if it was stopped. */
export async function runByHand(
  tool: Tool,
  argumentsText: string,
  ask: () => Promise<UserAnswer | undefined>,
  signal: AbortSignal,
): Promise<Run> {
  const asShown = { ...tool, inputSchema: offered(tool).inputSchema };
  const validation = await validateArguments(asShown, argumentsText, { ...limitsOf(tool), signal });
  if (!validation.ok) return unmadeRun(validation.error);
  const run = {
    ...blankRun(emptyEnvironment()),
    arguments: JSON.parse(validation.value.argumentsText) as Json,
  };

  const answer = await ask();
  if (!answer) return failed(run, STOPPED);
  if (!answer.isAccepted)
    return failed(run, { kind: 'exception', message: answer.text || 'The tool failed.' });
  const result = readTypedResult(answer.text);
  if (!result.ok) return failed(run, { kind: 'output', message: result.error });
  const reported = reportedError(result.value);
  if (reported) return failed(run, reported);
  // Outputs describe one item, and the person answers for a whole batch.
  return succeeded(run, tool.batch ? { ...tool, outputs: undefined } : tool, result.value);
}
