import type { Asking, Question } from '../call/instruction/question.ts';
import { failure, type Result } from '../schema/types.ts';
import type { RunError } from '../tool/types.ts';
import { WHY_INCOMPLETE } from './ending.ts';
import { assistantMessage, userMessage, type Message } from './messages.ts';
import type { Model } from './models/model.ts';
import { ModelError, type ModelErrorKind } from './models/model-error.ts';
import { takeStep, type Step, type StepRequest } from './step.ts';

/** The failures that may pass, such as Anthropic's 529 when it is overloaded. */
const TRANSIENT: ModelErrorKind[] = ['rate-limit', 'server', 'cut'];
/** For a failure that names no time. */
const WAITS_MS = [1000, 3000];
const LONGEST_WAIT_MS = 20_000;

/** Puts an AI tool's question to a model. */
export async function answer(
  model: Model,
  question: Question,
  asking: Asking,
): Promise<Result<string, RunError>> {
  const request = { model, system: question.system, messages: messagesOf(question), signal: asking.signal };
  try {
    const { text, ending, usage } = await withRetries(
      { ...request, replySchema: question.answerSchema },
      asking,
    )
      // Each provider holds a reply to only some schemas, and some to none. The prompt has the schema too.
      .catch((error: unknown) => {
        if (!(error instanceof ModelError) || !['refused', 'no-tools'].includes(error.kind)) throw error;
        asking.log(`Asking again without a fixed format. ${error.message}`);
        return withRetries(request, asking);
      });
    const counts = usage.inputTokens > 0 ? `: ${usage.inputTokens} tokens in, ${usage.outputTokens} out` : '';
    asking.log(`${model.name} answered${counts}.`);
    if (ending === 'complete') return { ok: true, value: text };
    return failure({ kind: 'output', message: WHY_INCOMPLETE[ending] });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return failure({ kind: 'unavailable', message: `The model gave no answer. ${error.message}` });
  }
}

function messagesOf({ content, corrections }: Question): Message[] {
  const exchanges = corrections.flatMap(({ answer: text, complaint }): Message[] => [
    // Providers refuse empty text.
    assistantMessage(text.trim() || '(nothing)'),
    userMessage(complaint),
  ]);
  return [userMessage(...content), ...exchanges];
}

/** Sits out a short rate limit or overload, which a table of many rows is likely to meet. */
async function withRetries(request: StepRequest, asking: Asking, waits = WAITS_MS): Promise<Step> {
  try {
    return await takeStep(request);
  } catch (error) {
    const [usualMs, ...laterWaits] = waits;
    if (!(error instanceof ModelError) || !TRANSIENT.includes(error.kind) || usualMs === undefined)
      throw error;
    const waitMs = error.retryAfterMs ?? usualMs;
    if (waitMs > LONGEST_WAIT_MS) throw error;
    asking.log(`Waiting ${Math.ceil(waitMs / 1000)} s to ask again. ${error.message}`);
    const waiting = AbortSignal.any([asking.signal, AbortSignal.timeout(Math.ceil(waitMs))]);
    if (!waiting.aborted) await new Promise((resume) => waiting.addEventListener('abort', resume));
    return withRetries(request, asking, laterWaits);
  }
}
