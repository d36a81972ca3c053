import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { offered } from '../tool/offered.ts';
import type { Schema, Tool } from '../tool/types.ts';
import { endingOf, type Ending } from './ending.ts';
import {
  assistantMessage,
  callIdsIn,
  type AssistantMessage,
  type Message,
  type ModelCall,
} from './messages.ts';
import { ModelError, connectionCut, explain } from './models/model-error.ts';
import type { Model } from './models/model.ts';
import type { Provider } from './models/providers.ts';
import { fetchAlong, routeTo, type Route } from './models/route.ts';
import { Reply } from './reply.ts';
import { wireNames } from './wire-names.ts';

/** A count that the provider does not give is 0. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type StepEvent =
  /** Exactly what is sent. The key travels in a header, and so is not here. */
  | { type: 'request'; url: string; body: string }
  /** The next piece of the reply, or of the thinking before it. */
  | { type: 'text' | 'reasoning'; text: string }
  | { type: 'usage'; usage: Usage };

export interface StepRequest {
  model: Model;
  system?: string;
  /** The conversation so far, ending with what the model is to answer. */
  messages: Message[];
  tools?: Tool[];
  /** The name of the one of `tools` that the model must call. Some servers ignore this. */
  forcedTool?: string;
  /** Asks for text that is JSON of this shape. Nothing checks that it is. */
  replySchema?: Schema;
  signal?: AbortSignal;
  onEvent?: (event: StepEvent) => void;
}

export interface Step {
  text: string;
  /** None unless the reply is complete: the arguments may be cut, or the provider may have withdrawn the call. */
  calls: ModelCall[];
  /** The reply, to send back with the next step. Of one that is not complete, only the text. */
  message: AssistantMessage;
  usage: Usage;
  ending: Ending;
}

/**
 * Asks a model once. It runs no tool and never retries.
 * Rejects with a `ModelError`, or with the signal's reason.
 */
export async function takeStep(request: StepRequest): Promise<Step> {
  const { model, messages, tools = [], signal, onEvent } = request;
  const route = routeTo(model);
  if (!model.name) throw new ModelError('setup', 'The model needs a name.');
  const names = wireNames(tools.map(({ name }) => name));
  const reply = new Reply(callIdsIn(messages));
  await stream(request, route, optionsFor(request, route.provider, names), (part) => {
    if (part.type === 'error') throw part.error;
    reply.take(part);
    if (part.type === 'text-delta' && part.delta) onEvent?.({ type: 'text', text: part.delta });
    if (part.type === 'reasoning-delta' && part.delta) onEvent?.({ type: 'reasoning', text: part.delta });
  }).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw explain(error, route);
  });

  const { finish } = reply;
  // The SDK closes a stream that just stops as if it had finished, for no reason.
  if (!finish || (finish.finishReason.unified === 'other' && !finish.finishReason.raw))
    throw connectionCut(route);
  const ending = endingOf(finish.finishReason);
  if (ending === 'error')
    throw new ModelError(
      'server',
      `The model gave up (${finish.finishReason.raw ?? 'no reason'}). Try again.`,
    );
  const usage = {
    inputTokens: finish.usage.inputTokens.total ?? 0,
    outputTokens: finish.usage.outputTokens.total ?? 0,
  };
  onEvent?.({ type: 'usage', usage });

  const { text } = reply;
  if (ending !== 'complete') return { text, calls: [], message: assistantMessage(text), usage, ending };
  const calls = reply.calls.map(({ id, wireName, argumentsText }): ModelCall => {
    // A prompt may have told the model the tool's own name.
    const tool = tools.find(({ name }) => names.get(name) === wireName || name === wireName);
    return { id, name: tool?.name ?? wireName, tool, argumentsText };
  });
  return { text, calls, message: reply.message, usage, ending };
}

function optionsFor(
  { system, messages, tools = [], forcedTool, replySchema, signal }: StepRequest,
  { options, strict, cannotNameTool }: Provider,
  names: Map<string, string>,
): LanguageModelV3CallOptions {
  const toolName = forcedTool === undefined ? undefined : names.get(forcedTool);
  const shown = toolName && cannotNameTool ? tools.filter(({ name }) => name === forcedTool) : tools;
  return {
    prompt: system?.trim() ? [{ role: 'system', content: system }, ...messages] : messages,
    tools: shown.map(offered).map(({ name, description, inputSchema }) => ({
      ...{ type: 'function', name: names.get(name) ?? name },
      ...{ description, inputSchema, strict },
    })),
    ...(toolName && { toolChoice: cannotNameTool ? { type: 'required' } : { type: 'tool', toolName } }),
    ...(replySchema && { responseFormat: { type: 'json', schema: replySchema } }),
    providerOptions: options,
    abortSignal: signal,
  };
}

/** Below `streamText`, which would parse the arguments: a tool must get them as the model wrote them. */
async function stream(
  { model, signal, onEvent }: StepRequest,
  route: Route,
  options: LanguageModelV3CallOptions,
  onPart: (part: LanguageModelV3StreamPart) => void,
): Promise<void> {
  signal?.throwIfAborted();
  const send = (await route.provider.transport?.(model)) ?? fetchAlong(route);
  const { withSchemas } = route.provider;
  const tools = options.tools?.filter((tool) => tool.type === 'function') ?? [];
  const schemas = tools.map(({ inputSchema }) => inputSchema as Schema);
  const languageModel = await route.provider.open(model.name, {
    baseURL: route.address,
    apiKey: route.key,
    // The SDK always sends text to an address that is text.
    fetch(url, init) {
      const body = withSchemas?.(init?.body as string, schemas) ?? (init?.body as string);
      onEvent?.({ type: 'request', url: url as string, body });
      return send(url, { ...init, body });
    },
  });
  // A schema that the SDK is not to send must not make it fail either.
  const forSdk = withSchemas
    ? { ...options, tools: tools.map((tool) => ({ ...tool, inputSchema: {} })) }
    : options;
  const { stream: parts } = await languageModel.doStream(forSdk);
  await parts.pipeTo(new WritableStream({ write: onPart }), { signal });
}
