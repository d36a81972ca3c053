import { asArray, asObject, asText } from '../../../schema/json.ts';
import type { Json, JsonObject } from '../../../schema/types.ts';
import { rewritten } from '../chat-completions/stream.ts';
import { ModelError } from '../model-error.ts';
import { chatCompletionEvents, nativeMessages, type NativeMessage } from './native.ts';
import { ollamaFunction } from './schema.ts';

/** In tokens. Ollama's default on a machine with less than 24 GB of video memory. */
const SMALLEST_CONTEXT = 4096;
const REPLY_TOKENS = 3072;
/** Estimates on the safe side: prose takes about four bytes a token, but numbers and JSON far fewer. */
const BYTES_A_TOKEN = 2;
const IMAGE_TOKENS = 2048;

/**
 * Answers a Chat Completions request through Ollama's own API. Its /v1 has no way to ask for a larger context, and
 * silently leaves out the start of a conversation that does not fit.
 */
export function throughOllama(send: typeof fetch): typeof fetch {
  return async (url, init) => {
    const request = JSON.parse(init?.body as string) as JsonObject;
    const tools = asArray(request.tools).map((tool) => ({
      type: 'function',
      function: ollamaFunction(asObject(asObject(tool).function)),
    }));
    const api = (url as string).replace(/(\/v1)?\/chat\/completions$/, '/api');
    const listRunning = (): Promise<Json[] | undefined> =>
      listIn(send(`${api}/ps`, { headers: init?.headers, signal: init?.signal }), 'models');
    const running = await listRunning();
    // A proxy may pass on /v1 alone.
    if (!running)
      return send(url, { ...init, body: JSON.stringify({ ...request, tools: request.tools && tools }) });

    const model = asText(request.model);
    const messages = nativeMessages(asArray(request.messages).map(asObject));
    if (messages.some(({ images }) => images?.length)) {
      // A model that cannot see would answer as if it had.
      const shown = send(`${api}/show`, { ...init, body: JSON.stringify({ model }) });
      const capabilities = await listIn(shown, 'capabilities');
      if (capabilities?.includes('vision') === false)
        throw new ModelError('refused', `${model} cannot read images. Choose another model.`);
    }
    const needed = tokensIn(messages, tools) + REPLY_TOKENS;
    let loaded = contextOf(model, running);
    if (loaded === undefined && needed > SMALLEST_CONTEXT) {
      // Only loading it shows the context that it is set up with, and a larger one must not be made smaller.
      const loading = send(`${api}/generate`, { ...init, body: JSON.stringify({ model, stream: false }) });
      await Promise.allSettled([loading]);
      loaded = contextOf(model, (await listRunning()) ?? []);
    }
    const body = JSON.stringify({
      model,
      messages,
      tools,
      format: asObject(asObject(request.response_format).json_schema).schema,
      options: { num_ctx: contextFor(needed, loaded ?? 0) },
      truncate: false,
      shift: false,
    });
    return rewritten(await send(`${api}/chat`, { ...init, body }), chatCompletionEvents());
  };
}

/** Gives nothing where Ollama's own API does not answer. */
async function listIn(answer: Promise<Response>, field: string): Promise<Json[] | undefined> {
  try {
    const list = asObject((await (await answer).json()) as Json)[field];
    return Array.isArray(list) ? list : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing, if the model is not loaded. */
function contextOf(model: string, running: Json[]): number | undefined {
  const loaded = running.map(asObject).find(({ name }) => name === model || name === `${model}:latest`);
  return loaded && Number(loaded.context_length ?? 0);
}

function tokensIn(messages: NativeMessage[], tools: object[]): number {
  const text = JSON.stringify([messages.map((message) => ({ ...message, images: undefined })), tools]);
  const imageCount = messages.flatMap(({ images = [] }) => images).length;
  return new Blob([text]).size / BYTES_A_TOKEN + imageCount * IMAGE_TOKENS;
}

/** Each change of size loads the model again, so it only grows, and by doubling. */
function contextFor(needed: number, loadedContext: number): number | undefined {
  if (needed <= loadedContext) return loadedContext;
  if (needed <= SMALLEST_CONTEXT) return undefined;
  return 2 ** Math.ceil(Math.log2(needed));
}
