import type { LanguageModelV3FinishReason } from '@ai-sdk/provider';

/** How a reply ended. Only a complete one is an answer, and only its calls are made. */
export type Ending = 'complete' | 'length' | 'filtered' | 'refused' | 'unknown';

export const WHY_INCOMPLETE: Record<Exclude<Ending, 'complete'>, string> = {
  length: "The response was cut off at the model's length limit.",
  filtered: "The provider's content filter stopped the response.",
  refused: 'The model refused to answer.',
  unknown: 'The provider ended the response without saying that it was complete.',
};

/** The providers' own words, in lower case. A server that imitates one API often passes on those of another. */
const FINISH_REASONS: [Ending | 'error', RegExp][] = [
  ['complete', /^(stop|stop_sequence|end_turn|eos|eos_token|tool_calls?|tool_use|function_call)$/],
  ['length', /^(length|model_length|max_tokens|max_output_tokens|model_context_window_exceeded)$/],
  ['filtered', /content_filter|guardrail|safety|sensitive|recitation|blocklist|prohibited_content/],
  ['refused', /^refusal$/],
  ['error', /error|malformed|unexpected_tool_call|too_many_tool_calls|insufficient_system_resource/],
];

export function endingNamed(finishReason: string): Ending | 'error' {
  return FINISH_REASONS.find(([, words]) => words.test(finishReason.toLowerCase()))?.[0] ?? 'unknown';
}

/** The SDK's own verdict is not enough: it takes a paused reply, or any that holds a call, for a finished one. */
export function endingOf({ unified, raw }: LanguageModelV3FinishReason): Ending | 'error' {
  const said = raw ? endingNamed(raw) : 'complete';
  if (unified === 'error' || unified === 'length') return unified;
  // OpenAI ends a refusal as it does an answer.
  if (unified === 'content-filter') return said === 'complete' || said === 'refused' ? 'refused' : 'filtered';
  return said;
}
