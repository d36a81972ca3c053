// Translates between Chat Completions and Ollama's own /api/chat.
import { asArray, asObject, asText } from '../../../schema/json.ts';
import type { Json, JsonObject } from '../../../schema/types.ts';
import { eventOf } from '../chat-completions/stream.ts';
import { ModelError } from '../model-error.ts';

export interface NativeMessage {
  role: string;
  content: string;
  images?: string[];
  thinking?: Json;
  tool_calls?: object[];
  tool_call_id?: Json;
  tool_name?: string;
}

export function nativeMessages(messages: JsonObject[]): NativeMessage[] {
  const callsOf = (message: JsonObject): JsonObject[] => asArray(message.tool_calls).map(asObject);
  const names = new Map(
    messages.flatMap(callsOf).map((call) => [call.id, asText(asObject(call.function).name)]),
  );
  return messages.map((message) => ({
    role: asText(message.role),
    ...contentOf(message.content),
    thinking: message.reasoning_content,
    tool_calls: message.tool_calls ? callsOf(message).map(nativeCall) : undefined,
    tool_call_id: message.tool_call_id,
    tool_name: names.get(message.tool_call_id),
  }));
}

function contentOf(content: Json | undefined): Pick<NativeMessage, 'content' | 'images'> {
  if (!Array.isArray(content)) return { content: asText(content) };
  const parts = content.map(asObject);
  if (parts.some(({ type }) => type !== 'text' && type !== 'image_url'))
    throw new ModelError('setup', 'Ollama reads text and images only. Choose another model for other files.');
  return {
    content: parts.flatMap(({ text }) => asText(text) || []).join('\n'),
    images: parts.flatMap((part) => asText(asObject(part.image_url).url).split(',')[1] ?? []),
  };
}

function nativeCall(call: JsonObject): object {
  const { name, arguments: text } = asObject(call.function);
  return { id: call.id, function: { name, arguments: JSON.parse(asText(text)) as Json } };
}

/** Ollama streams one JSON object a line, and each call whole. */
export function chatCompletionEvents(): TransformStream<string, string> {
  let unfinished = '';
  let callCount = 0;

  function chunkOf(line: string): object {
    const reply = asObject(JSON.parse(line) as Json);
    const { content, thinking, tool_calls: calls } = asObject(reply.message);
    const numbered = asArray(calls).map((call) => ({ ...asObject(call), index: callCount++ }));
    return {
      error: reply.error,
      choices: [
        { delta: { content, reasoning: thinking, tool_calls: numbered }, finish_reason: reply.done_reason },
      ],
      usage: { prompt_tokens: reply.prompt_eval_count, completion_tokens: reply.eval_count },
    };
  }

  return new TransformStream({
    transform(text, controller) {
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines.filter(Boolean)) controller.enqueue(eventOf(chunkOf(line)));
    },
    flush(controller) {
      if (unfinished) controller.enqueue(eventOf(chunkOf(unfinished)));
    },
  });
}
