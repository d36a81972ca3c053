import type { ChatCompletionParams } from '@wllama/wllama';
import { ModelError } from '../model-error.ts';
import { complete } from './engine.ts';

/** A `fetch` that answers a Chat Completions request from a model in the page, as llama.cpp's server would. */
export function fetchFromModel(name: string): typeof fetch {
  return (_url, init) =>
    new Promise((resolve, reject) => {
      const request = JSON.parse(init?.body as string) as ChatCompletionParams;
      if (request.messages.some(hasFile))
        throw new ModelError('setup', `${name} reads text only. Choose another model for images and PDFs.`);

      const cancelled = new AbortController();
      const signal = AbortSignal.any([cancelled.signal, ...(init?.signal ? [init.signal] : [])]);
      // Stop does not wait for the request's turn, or for the batch under way.
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      const events = new ReadableStream<string>({
        async start(controller) {
          try {
            await complete(name, request, signal, (chunk) => {
              resolve(response);
              controller.enqueue(`data: ${JSON.stringify(chunk)}\n\n`);
            });
            resolve(response);
            controller.close();
          } catch (error) {
            reject(error instanceof Error ? error : new Error(String(error)));
            controller.error(error);
          }
        },
        cancel: () => cancelled.abort(),
      });
      const response = new Response(events.pipeThrough(new TextEncoderStream()));
    });
}

function hasFile({ content }: ChatCompletionParams['messages'][number]): boolean {
  return Array.isArray(content) && content.some(({ type }) => type !== 'text');
}
