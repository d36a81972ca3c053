import type { Environment } from '../call/environment.ts';
import { pageEngines } from '../call/page-engines.ts';
import type { Run, Tool } from '../tool/types.ts';
import { askerFor } from './asker.ts';
import { conversationCaller } from './caller.ts';
import type { Model } from './models/model.ts';
import { takeTurn, type Turn, type TurnRequest } from './turn.ts';

export interface ChatOptions extends Pick<TurnRequest, 'system' | 'stepLimit' | 'signal'> {
  model?: Model;
}

export interface ChatResult {
  text: string;
  calls: { name: string; run: Run }[];
  /** Unless it is `complete`, the text is not the model's whole answer. */
  ending: Turn['ending'];
}

/** One turn for a script. Rejects with a `ModelError`, or with the signal's reason. */
export async function chat(
  tools: Tool[],
  prompt: string,
  environment: Environment,
  { model, system, stepLimit, signal }: ChatOptions,
): Promise<ChatResult> {
  if (!model) throw new TypeError('A chat needs a model in its options: { provider, name, baseUrl, key }.');
  if (typeof prompt !== 'string') throw new TypeError('The prompt must be text.');
  const twice = tools.find(({ name }, index) => tools.findIndex((tool) => tool.name === name) < index);
  if (twice) throw new TypeError(`Two of the tools are named ${twice.name}.`);

  const makeCall = conversationCaller(pageEngines, tools, { askModel: askerFor(model), ...environment });
  const { text, calls, ending, error } = await takeTurn({
    model,
    system,
    prompt,
    tools,
    stepLimit,
    makeCall,
    signal,
  });
  signal?.throwIfAborted();
  if (error) throw error;
  return { text, calls: calls.map(({ name, run }) => ({ name, run })), ending };
}
