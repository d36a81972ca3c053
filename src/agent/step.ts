import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import type { Schema } from '../schema/types.ts';
import type { Tool } from '../tool/types.ts';
import type { Ending } from './ending.ts';
import { History } from './history.ts';
import {
  assistantMessage,
  callIdsIn,
  type AssistantMessage,
  type Message,
  type ModelCall,
} from './messages.ts';
import type { Model } from './models/model.ts';
import { ModelError, connectionCut, explain } from './models/model-error.ts';
import { fetchAlong, routeTo, type ModelRoute } from './models/route.ts';
import { ModelReply } from './reply.ts';
import { wireTools, withOwnInputNames, type WireTool } from './wire-tools.ts';

/** A count that the provider does not give is 0. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export type StepEvent =
  /** Exactly what is sent. The API key is sent in a header, and so is not here. */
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
 * Asks a model for one reply. It runs no tool, and repeats a request only if part of the history was refused.
 * Rejects with a `ModelError`, or with the signal's reason.
 */
export async function takeStep(request: StepRequest): Promise<Step> {
  const { model, messages, tools = [], onEvent } = request;
  const route = routeTo(model);
  if (!model.name) throw new ModelError('setup', 'The model needs a name.');
  const offer = wireTools(tools, route.provider);
  const history = new History(messages, model.name);
  const reply = await replyTo(request, route, offer, history);

  const { finish, ending, text } = reply;
  if (!finish || !ending) throw connectionCut(route);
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
  if (ending !== 'complete') return { text, calls: [], message: assistantMessage(text), usage, ending };

  const calls = reply.calls.map(({ id, wireName, argumentsText }): ModelCall => {
    // A prompt may have told the model the tool's own name.
    const called = offer.find(({ name, tool }) => name === wireName || tool.name === wireName);
    if (!called) return { id, name: wireName, argumentsText };
    const { tool } = called;
    return { id, name: tool.name, tool, argumentsText: withOwnInputNames(argumentsText, called) };
  });
  return { text, calls, message: history.noted(reply.message), usage, ending };
}

async function replyTo(
  request: StepRequest,
  route: ModelRoute,
  offer: WireTool[],
  history: History,
): Promise<ModelReply> {
  const { signal, onEvent } = request;
  const reply = new ModelReply(callIdsIn(request.messages));
  try {
    const parts = await send({ ...request, messages: history.messagesFor(route.provider) }, route, offer);
    const write = (part: LanguageModelV3StreamPart): void => {
      if (part.type === 'error') throw part.error;
      reply.take(part);
      if (part.type === 'text-delta' && part.delta) onEvent?.({ type: 'text', text: part.delta });
      if (part.type === 'reasoning-delta' && part.delta) onEvent?.({ type: 'reasoning', text: part.delta });
    };
    await parts.pipeTo(new WritableStream({ write }), { signal });
    return reply;
  } catch (thrown) {
    signal?.throwIfAborted();
    const error = explain(thrown, route);
    if (reply.text || !history.avoidCauseOf(error)) throw error;
    return replyTo(request, route, offer, history);
  }
}

/** Sends one request. It works below `streamText`, which would parse the arguments: a tool gets them as written. */
async function send(
  request: StepRequest,
  route: ModelRoute,
  offer: WireTool[],
): Promise<ReadableStream<LanguageModelV3StreamPart>> {
  const { model, system, messages, forcedTool, replySchema, signal, onEvent } = request;
  const { provider } = route;
  signal?.throwIfAborted();
  const forced = offer.find(({ tool }) => tool.name === forcedTool);
  const shown = forced && provider.cannotNameTool ? [forced] : offer;
  const schemas = shown.map(({ inputSchema }) => inputSchema);

  const transport = (await provider.transport?.(model)) ?? fetchAlong(route);
  const languageModel = await provider.open(model.name, {
    baseURL: route.address,
    apiKey: route.key,
    // The SDK always sends text to an address that is text.
    fetch(url, init) {
      if (typeof init?.body !== 'string') return transport(url, init);
      const body = provider.withSchemas?.(init.body, schemas) ?? init.body;
      onEvent?.({ type: 'request', url: url as string, body });
      return transport(url, { ...init, body });
    },
  });

  const options: LanguageModelV3CallOptions = {
    prompt: system?.trim() ? [{ role: 'system', content: system }, ...messages] : messages,
    tools: shown.map(({ name, description, inputSchema }) => ({
      type: 'function',
      name,
      description,
      // A schema that the SDK is not to send must not make it fail either.
      inputSchema: provider.withSchemas ? {} : inputSchema,
      strict: provider.strict,
    })),
    toolChoice:
      forced && (provider.cannotNameTool ? { type: 'required' } : { type: 'tool', toolName: forced.name }),
    responseFormat: replySchema && { type: 'json', schema: replySchema },
    providerOptions: provider.options?.(messages),
    includeRawChunks: true,
    abortSignal: signal,
  };
  return (await languageModel.doStream(options)).stream;
}
