import { withoutThinking } from '../../call/instruction/prompt.ts';
import { isObject } from '../../schema/json.ts';
import { describeProblem, parseJsonText } from '../../schema/json-text.ts';
import { MAX_FILE_DEPTH } from '../../schema/limits.ts';
import { failure, type JsonObject, type Result } from '../../schema/types.ts';
import { WHY_INCOMPLETE } from '../ending.ts';
import { userMessage, type Message } from '../messages.ts';
import type { Model } from '../models/model.ts';
import { ModelError } from '../models/model-error.ts';
import { takeStep, type Step, type StepEvent } from '../step.ts';

export const MAX_ATTEMPTS = 3;

export interface Progress {
  /** From 1. */
  attempt: number;
  stage: 'asking' | 'checking';
  /** How many characters of this attempt's reply have come. */
  length: number;
}

export interface Asking {
  model: Model;
  /** Takes secrets out of the question, much of which a person typed. */
  hide?: (text: string) => string;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What was made of a reply. A value that has faults is still worth showing. */
export interface ParsedReply<Value> {
  value?: Value;
  faults: string[];
}

export interface Proposal<Value> {
  value: Value;
  /** What the model did not manage to fix. */
  faults: string[];
  attempts: number;
}

interface Question<Value> {
  system: string;
  prompt: string;
  read: (reply: string) => ParsedReply<Value> | Promise<ParsedReply<Value>>;
}

/**
 * Asks, and sends the reply's faults back until it has none or the attempts are used up. Gives the usable reply with
 * the fewest faults. Rejects if there is none, or with the signal's reason.
 */
export async function askUntilSound<Value>(
  { system, prompt, read }: Question<Value>,
  { model, hide, signal, onProgress }: Asking,
): Promise<Proposal<Value>> {
  const messages: Message[] = [userMessage(hide?.(prompt) ?? prompt)];
  let best: Omit<Proposal<Value>, 'attempts'> | undefined;
  let faults: string[] = [];

  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    let length = 0;
    const onEvent = (event: StepEvent): void => {
      if (event.type !== 'text') return;
      length += event.text.length;
      onProgress?.({ attempt, stage: 'asking', length });
    };
    onProgress?.({ attempt, stage: 'asking', length });
    let step: Step;
    try {
      step = await takeStep({ model, system, messages, signal, onEvent });
    } catch (error) {
      if (!best || !(error instanceof ModelError)) throw error;
      return { ...best, faults: [...best.faults, error.message], attempts: attempt - 1 };
    }

    onProgress?.({ attempt, stage: 'checking', length });
    const reply = withoutThinking(step.text);
    const reading: ParsedReply<Value> =
      step.ending === 'complete'
        ? await read(reply)
        : {
            faults: [
              step.ending === 'length'
                ? 'The response was cut short. Keep it shorter.'
                : WHY_INCOMPLETE[step.ending],
            ],
          };
    signal?.throwIfAborted();
    const { value } = reading;
    faults = reading.faults;
    if (value !== undefined && faults.length === 0) return { value, faults, attempts: attempt };
    if (value !== undefined && (!best || faults.length <= best.faults.length)) best = { value, faults };

    // Providers refuse a conversation that holds an empty reply.
    if (step.text.trim()) messages.push(step.message);
    const list = faults.map((fault) => `- ${fault}`).join('\n');
    messages.push(userMessage(`That has errors:\n${list}\nFix them, and send the whole answer again.`));
  }
  if (best) return { ...best, attempts: MAX_ATTEMPTS };
  throw new Error(
    `The model gave nothing usable in ${MAX_ATTEMPTS} attempts. Try again, or choose a larger model. The last attempt: ${faults.join(' ')}`,
  );
}

/** The fenced blocks of a reply, each with its language in lower case. */
export function fencedBlocks(reply: string): { language: string; text: string }[] {
  return Array.from(
    reply.replaceAll('\r\n', '\n').matchAll(/^ *(`{3,}) *(\w*).*\n([^]*?)^ *\1 *$/gm),
    ([, , language = '', text = '']) => ({ language: language.toLowerCase(), text }),
  );
}

/** The JSON object in a reply, fenced or bare. */
export function objectIn(reply: string): Result<JsonObject, string> {
  const fenced = fencedBlocks(reply).find(({ text }) => /^\s*[{[]/.test(text))?.text;
  const text = fenced ?? reply.slice(Math.max(0, reply.indexOf('{')), reply.lastIndexOf('}') + 1);
  if (!text.trim()) return failure('The response holds no JSON object.');
  const parsed = parseJsonText(text, { maxDepth: MAX_FILE_DEPTH, lenient: true });
  if (!parsed.ok) return failure(`The JSON is not valid. ${describeProblem(parsed.error)}`);
  const { value } = parsed.value;
  return isObject(value) ? { ok: true, value } : failure('The JSON must be one object.');
}
