import { createParser } from 'eventsource-parser';
import { Chunks } from './chunks.ts';

/** A `fetch` whose replies the SDK can read, whichever of the many imitations of Chat Completions sent them. */
export function withRegularStream(send: typeof fetch): typeof fetch {
  return async (url, init) => rewritten(await send(url, init), regularEvents());
}

export function rewritten(response: Response, transform: TransformStream<string, string>): Response {
  if (!response.ok || !response.body) return response;
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(transform);
  return new Response(text.pipeThrough(new TextEncoderStream()), { headers: response.headers });
}

export function eventOf(chunk: object): string {
  return `data: ${JSON.stringify(chunk)}\n\n`;
}

function regularEvents(): TransformStream<string, string> {
  const chunks = new Chunks();
  const ready: string[] = [];
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() === '[DONE]') isDone = true;
      else if (data.trim()) ready.push(data);
    },
  });
  // Servers label either kind of body as the other, so its first character decides.
  let isStream = false;
  let held = '';

  return new TransformStream({
    transform(text, controller) {
      isStream ||= /^\s*[^\s{]/.test(held + text);
      if (isStream) parser.feed(text);
      else held += text;
      for (const data of ready.splice(0)) controller.enqueue(eventOf(chunks.rewrite(data)));
    },
    flush(controller) {
      const isPlainJson = held.trim() !== '';
      if (isPlainJson) controller.enqueue(eventOf(chunks.rewrite(held)));
      controller.enqueue(eventOf(chunks.last(isDone || isPlainJson)));
    },
  });
}
