import type { Result } from '../../schema/types.ts';
import { WHY_INCOMPLETE } from '../ending.ts';
import { userMessage } from '../messages.ts';
import type { Model } from '../models/model.ts';
import { ModelError, type ModelErrorKind } from '../models/model-error.ts';
import { takeStep, type Step } from '../step.ts';
import { BackOff, type Pause } from './back-off.ts';
import { openSlots, type Arm, type Evaluation, type Slot, type Trial } from './evaluation.ts';
import { judge, type Validate } from './judge.ts';
import type { Case } from './suite.ts';

const AT_ONCE = 3;
/** These may be about one prompt. Any other failure would meet every request to the model. */
const OF_ONE_REQUEST: ModelErrorKind[] = ['refused', 'server', 'cut'];
const MAX_FAILURES_IN_A_ROW = 6;

export interface RunOptions {
  /** Or why it can no longer be asked. */
  modelFor: (arm: Arm) => Result<Model, string>;
  validate: Validate;
  signal: AbortSignal;
  onTrial: (trial: Trial) => void;
  onPause: (pause: Pause) => void;
}

/** Makes the requests that have no answer yet, and runs no tool. Stop is an ending, not a rejection. */
export async function runEvaluation(evaluation: Evaluation, options: RunOptions): Promise<void> {
  // One model after another, since a local server holds one at a time.
  for (const [id, arm] of new Map(evaluation.arms.map((each) => [each.modelId, each]))) {
    const slots = openSlots(evaluation, id);
    const model = options.modelFor(arm);
    if (model.ok) await runModel(evaluation, slots, model.value, options);
    else if (slots[0]) options.onTrial({ ...slots[0], failure: model.error });
  }
}

/** Only a whole reply shows what the model chose, and silence is no choice to call nothing. */
function whyNoAnswer({ ending, text, calls }: Step, item: Case): string | undefined {
  if (ending !== 'complete') return WHY_INCOMPLETE[ending];
  return item.tool === null && calls.length === 0 && !text.trim() ? 'The response was empty.' : undefined;
}

async function runModel(
  evaluation: Evaluation,
  slots: Slot[],
  model: Model,
  { validate, signal: stop, onTrial, onPause }: RunOptions,
): Promise<void> {
  const givenUp = new AbortController();
  const signal = AbortSignal.any([stop, givenUp.signal]);
  const backOff = new BackOff(onPause);
  const queue = slots.toReversed();
  let failuresInARow = 0;

  async function ask(slot: Slot): Promise<Trial> {
    const [arm, item] = [evaluation.arms[slot.arm], evaluation.cases[slot.case]];
    if (!arm || !item) throw new RangeError('The evaluation has no such request.');
    const lineup = evaluation.lineups[arm.version];
    const tools = lineup.map(([, tool]) => tool);
    const request = { model, system: evaluation.system, messages: [userMessage(item.prompt)], tools, signal };
    try {
      const step = await backOff.retry(() => takeStep(request), signal);
      failuresInARow = 0;
      const failure = whyNoAnswer(step, item);
      if (failure) return { ...slot, failure };
      const judged = await judge(step, item, lineup, validate);
      return judged.ok ? { ...slot, answer: judged.value } : { ...slot, failure: judged.error };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      // However many prompts in a row are flagged, the next may pass.
      if (error.kind === 'moderation') return { ...slot, failure: error.message };
      if (!OF_ONE_REQUEST.includes(error.kind) || ++failuresInARow >= MAX_FAILURES_IN_A_ROW) givenUp.abort();
      return { ...slot, failure: error.message };
    }
  }

  async function lane(number: number): Promise<void> {
    // After a rate limit, only the first lane goes on.
    while (!signal.aborted && (number === 0 || !backOff.wasRateLimited)) {
      const slot = queue.pop();
      if (!slot) return;
      onTrial(await ask(slot));
    }
  }

  const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, (_, number) => lane(number)));
  for (const outcome of lanes)
    if (outcome.status === 'rejected' && outcome.reason !== signal.reason) throw outcome.reason;
}
