import type { Tool } from '../tool/types.ts';
import { userMessage } from './messages.ts';
import type { Model } from './models/model.ts';
import { ModelError, type ModelErrorKind } from './models/model-error.ts';
import { takeStep, type StepEvent } from './step.ts';

export interface ConnectionResult {
  kind: 'ready' | ModelErrorKind;
  message: string;
}

const PROBE: Tool = {
  formatVersion: 1,
  name: 'get_weather',
  description: 'Gives the current weather in a city.',
  inputSchema: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};

/** A small model may talk on until its context is full, which takes minutes. In characters. */
const MOST_TALK = 600;

/** Sends one short request that should end in a tool call. Rejects only with the signal's reason. */
export async function testConnection(model: Model, stop?: AbortSignal): Promise<ConnectionResult> {
  const messages = [userMessage('What is the weather in Paris? Use the get_weather tool.')];
  const heardEnough = new AbortController();
  const signal = AbortSignal.any([heardEnough.signal, ...(stop ? [stop] : [])]);
  let said = '';

  function onEvent(event: StepEvent): void {
    if (event.type === 'text') said += event.text;
    // Some local models put their thinking in the text.
    if (said.replace(/^\s*<think>.*?(<\/think>|$)/s, '').length > MOST_TALK) heardEnough.abort();
  }

  try {
    // The call is not forced, because some models that do call tools refuse that.
    const { calls } = await takeStep({ model, messages, tools: [PROBE], signal, onEvent });
    if (calls.some(({ tool }) => tool))
      return { kind: 'ready', message: `${model.name} called the test tool.` };
  } catch (error) {
    if (error instanceof ModelError) return { kind: error.kind, message: error.message };
    if (!heardEnough.signal.aborted) throw error;
  }
  const message = `${model.name} answered, but did not call the test tool. It can still run AI tools.`;
  return { kind: 'no-tools', message };
}
