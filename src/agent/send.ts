import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { fetchAlong, type ModelRoute } from './models/route.ts';
import type { StepRequest } from './step.ts';
import type { WireTool } from './wire-tools.ts';

/** Sends one request. It works below `streamText`, which would parse the arguments: a tool gets them as written. */
export async function send(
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
