import { unmadeRun } from '../call/run-record.ts';
import type { Run, Tool } from '../tool/types.ts';
import {
  assistantMessage,
  resultsMessage,
  userMessage,
  type AssistantMessage,
  type Message,
  type ModelCall,
} from './messages.ts';
import { ModelError } from './models/model-error.ts';
import { routeTo } from './models/route.ts';
import { roundedNumberIn } from './rounded-number.ts';
import { takeStep, type Step, type StepEvent, type StepRequest, type Usage } from './step.ts';
import { wireNames } from './wire-names.ts';

export const DEFAULT_STEP_LIMIT = 10;

/** Makes one call. The calls of a step are started together, in the model's order. It must end soon after `signal`. */
export type MakeCall = (call: ModelCall & { tool: Tool }, signal: AbortSignal | undefined) => Promise<Run>;

/** A step gives `request`, then `reasoning` and `text`, `usage`, each `call`, and each `result` as it comes. */
export type TurnEvent =
  | StepEvent
  | { type: 'call'; call: ModelCall }
  | { type: 'result'; call: ModelCall; run: Run };

/** A reply whose calls have not all ended. */
export interface OpenStep {
  message: AssistantMessage;
  /** All its calls, in the model's order. One that has a `run` is not made again. */
  calls: (Omit<ModelCall, 'tool'> & { run?: Run })[];
}

export interface TurnRequest extends Pick<StepRequest, 'model' | 'system' | 'signal'> {
  /** The `messages` of the turn before. */
  messages?: Message[];
  /** What the person says. Left out, the model goes on from `messages`, as after a failure or the step limit. */
  prompt?: string;
  /** A reply that follows `messages` and was interrupted. Making its remaining calls is the first step. */
  resume?: OpenStep;
  tools: Tool[];
  /** The name of a tool that the model must call in its first step. */
  forcedTool?: string;
  /** How many times the model may be asked. */
  stepLimit?: number;
  makeCall: MakeCall;
  onEvent?: (event: TurnEvent) => void;
  /** Gets a reply before any of its calls starts, so that it can be stored for `resume`. */
  onCalls?: (step: OpenStep) => void;
}

export interface Turn {
  /**
   * The whole conversation, in which every call has its result. The text of a reply that broke off is its last
   * message: take that off with `withoutLastReply` to go on with no new prompt.
   */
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
  const {
    messages = [],
    prompt,
    resume,
    forcedTool,
    stepLimit = DEFAULT_STEP_LIMIT,
    signal,
    onEvent,
  } = request;
  const turn: Omit<Turn, 'ending'> = {
    messages: prompt === undefined ? [...messages] : [...messages, userMessage(prompt)],
    text: '',
    calls: [],
    usage: { inputTokens: 0, outputTokens: 0 },
  };

  async function makeCalls({ message, calls }: OpenStep): Promise<void> {
    const made = await Promise.all(
      calls.map(async ({ run: earlier, id, name, argumentsText }) => {
        const call = { id, name, argumentsText, tool: request.tools.find((tool) => tool.name === name) };
        if (earlier) return { ...call, run: earlier };
        const run = await runOf(call, request);
        onEvent?.({ type: 'result', call, run });
        return { ...call, run };
      }),
    );
    const runs = made.map(({ run }) => run);
    turn.calls.push(...made);
    turn.messages.push(message, resultsMessage(message, runs));
  }

  if (resume) await makeCalls(resume);
  for (let count = resume ? 1 : 0; count < stepLimit; count++) {
    let shown = '';
    let step: Step;
    try {
      step = await takeStep({
        ...request,
        messages: turn.messages,
        forcedTool: count === 0 ? forcedTool : undefined,
        onEvent(event) {
          if (event.type === 'text') shown += event.text;
          onEvent?.(event);
        },
      });
    } catch (error) {
      // The person has read this much, and may refer to it.
      if (shown.trim()) turn.messages.push(assistantMessage(shown));
      if (signal?.aborted) return { ...turn, ending: 'stopped' };
      if (error instanceof ModelError) return { ...turn, ending: 'failed', error };
      throw error;
    }
    turn.text = step.text;
    turn.usage.inputTokens += step.usage.inputTokens;
    turn.usage.outputTokens += step.usage.outputTokens;
    if (step.calls.length === 0) {
      // Providers refuse a conversation that holds an empty reply.
      if (step.text.trim()) turn.messages.push(step.message);
      return { ...turn, ending: step.ending };
    }
    request.onCalls?.(step);
    for (const call of step.calls) onEvent?.({ type: 'call', call });
    await makeCalls(step);
  }
  return { ...turn, ending: signal?.aborted ? 'stopped' : 'step-limit' };
}

async function runOf(call: ModelCall, { model, tools, makeCall, signal }: TurnRequest): Promise<Run> {
  const { tool } = call;
  if (!tool) return unknownToolRun(call.name, tools);
  const rounded = routeTo(model).provider.roundsNumbers
    ? roundedNumberIn(call.argumentsText, tool)
    : undefined;
  if (rounded === undefined) return makeCall({ ...call, tool }, signal);
  const message = `The number ${rounded} may have lost digits on its way here. Send a number this long as a string.`;
  return unmadeRun({ kind: 'arguments', message });
}

function unknownToolRun(name: string, tools: Tool[]): Run {
  const known = [...wireNames(tools.map((tool) => tool.name)).values()];
  const choice = known.length > 0 ? `The tools are: ${known.join(', ')}.` : 'There are no tools.';
  return unmadeRun({ kind: 'unavailable', message: `There is no tool named ${name}. ${choice}` });
}
