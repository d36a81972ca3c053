import { unmadeRun } from '../call/run-record.ts';
import type { Run, Tool } from '../tool/types.ts';
import { resultsMessage, userMessage, type Message, type ModelCall } from './messages.ts';
import { ModelError } from './models/model-error.ts';
import { takeStep, type Step, type StepEvent, type StepRequest, type Usage } from './step.ts';
import { wireNames } from './wire-names.ts';

export const DEFAULT_STEP_LIMIT = 10;

/** Makes one call. The calls of a step are started together, in the model's order. It must end soon after `signal`. */
export type MakeCall = (call: ModelCall & { tool: Tool }, signal: AbortSignal | undefined) => Promise<Run>;

/** A step gives `request`, then `reasoning` and `text`, `usage`, each `call`, and each `result` as it comes. */
export type TurnEvent =
  StepEvent | { type: 'call'; call: ModelCall } | { type: 'result'; call: ModelCall; run: Run };

export interface TurnRequest extends Pick<StepRequest, 'model' | 'system' | 'signal'> {
  /** The `messages` of the turn before. */
  messages?: Message[];
  /** What the person says. Left out, the model goes on from `messages`, as after a failure or the step limit. */
  prompt?: string;
  tools: Tool[];
  /** The name of a tool that the model must call in its first step. */
  forcedTool?: string;
  /** How many times the model may be asked. */
  stepLimit?: number;
  makeCall: MakeCall;
  onEvent?: (event: TurnEvent) => void;
}

export interface Turn {
  /** The whole conversation, fit to go on from however the turn ended: every call in it has its result. */
  messages: Message[];
  /** What the model said in its last whole step. */
  text: string;
  calls: (ModelCall & { run: Run })[];
  usage: Usage;
  ending: Step['ending'] | 'step-limit' | 'stopped' | 'failed';
  /** Why it failed. */
  error?: ModelError;
}

/** Asks the model, and makes its calls, until it answers. A model's failure and Stop are endings, not rejections. */
export async function takeTurn(request: TurnRequest): Promise<Turn> {
  const { messages = [], prompt, forcedTool, stepLimit = DEFAULT_STEP_LIMIT, signal, onEvent } = request;
  const turn: Omit<Turn, 'ending'> = {
    messages: prompt === undefined ? [...messages] : [...messages, userMessage(prompt)],
    ...{ text: '', calls: [], usage: { inputTokens: 0, outputTokens: 0 } },
  };
  for (let count = 0; count < stepLimit; count++) {
    let step: Step;
    try {
      step = await takeStep({
        ...request,
        messages: turn.messages,
        forcedTool: count === 0 ? forcedTool : undefined,
      });
    } catch (error) {
      if (signal?.aborted) return { ...turn, ending: 'stopped' };
      if (error instanceof ModelError) return { ...turn, ending: 'failed', error };
      throw error;
    }
    turn.text = step.text;
    turn.usage.inputTokens += step.usage.inputTokens;
    turn.usage.outputTokens += step.usage.outputTokens;
    // Providers refuse a conversation that holds an empty reply.
    if (step.text || step.calls.length > 0) turn.messages.push(step.message);
    if (step.calls.length === 0) return { ...turn, ending: step.ending };

    for (const call of step.calls) onEvent?.({ type: 'call', call });
    const made = await Promise.all(
      step.calls.map(async (call) => {
        const run = await runOf(call, request);
        onEvent?.({ type: 'result', call, run });
        return { ...call, run };
      }),
    );
    turn.calls.push(...made);
    turn.messages.push(
      resultsMessage(
        step.message,
        made.map(({ run }) => run),
      ),
    );
  }
  return { ...turn, ending: signal?.aborted ? 'stopped' : 'step-limit' };
}

async function runOf(call: ModelCall, { tools, makeCall, signal }: TurnRequest): Promise<Run> {
  const { tool } = call;
  if (tool) return makeCall({ ...call, tool }, signal);
  const known = [...wireNames(tools.map(({ name }) => name)).values()];
  const choice = known.length > 0 ? `The tools are: ${known.join(', ')}.` : 'There are no tools.';
  return unmadeRun({ kind: 'unavailable', message: `There is no tool named ${call.name}. ${choice}` });
}
