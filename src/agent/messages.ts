import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from '@ai-sdk/provider';
import type { Attachment } from '../tool/media-data.ts';
import type { Run, Tool } from '../tool/types.ts';

/**
 * A message of a conversation. It is plain JSON, and holds what the provider needs to have back unchanged, such as
 * signatures of the model's reasoning. Store it and pass it on; show people the events instead.
 */
export type Message = LanguageModelV3Message;
export type AssistantMessage = Extract<Message, { role: 'assistant' }>;

export type { Attachment };

/** A call that a model asked for. */
export interface ModelCall {
  /** Unique in its conversation. */
  id: string;
  /** The tool's own name or, if there is no such tool, the name that the model used. */
  name: string;
  /** Absent if the model named a tool that it was not offered. */
  tool?: Tool;
  /** As the model wrote them, so perhaps not JSON. */
  argumentsText: string;
}

export function userMessage(...parts: (string | Attachment)[]): Message {
  return {
    role: 'user',
    content: parts.map((part) =>
      typeof part === 'string'
        ? { type: 'text', text: part }
        : { type: 'file', mediaType: part.mediaType, data: part.base64 },
    ),
  };
}

export function assistantMessage(text: string): AssistantMessage {
  return { role: 'assistant', content: [{ type: 'text', text }] };
}

/** For asking again after a reply broke off. Most models refuse a conversation that ends in their own words. */
export function withoutLastReply(messages: Message[]): Message[] {
  return messages.at(-1)?.role === 'assistant' ? messages.slice(0, -1) : messages;
}

/** Answers each call of `asking`. `results` are in the order of its calls. */
export function resultsMessage(asking: AssistantMessage, results: Pick<Run, 'ok' | 'forModel'>[]): Message {
  const calls = asking.content.filter((part) => part.type === 'tool-call');
  const content = calls.map(({ toolCallId, toolName }, index): LanguageModelV3ToolResultPart => {
    const { ok = false, forModel = '' } = results[index] ?? {};
    return {
      type: 'tool-result',
      toolCallId,
      toolName,
      output: { type: ok ? 'text' : 'error-text', value: forModel },
    };
  });
  return { role: 'tool', content };
}

/** Changes what the person and the tools said. A model's own words may be signed, and stay. */
export function withTextsChanged(message: Message, change: (text: string) => string): Message {
  if (message.role === 'user') {
    const content = message.content.map((part) =>
      part.type === 'text' ? { ...part, text: change(part.text) } : part,
    );
    return { ...message, content };
  }
  if (message.role !== 'tool') return message;
  const content = message.content.map((part) =>
    part.type === 'tool-result' && (part.output.type === 'text' || part.output.type === 'error-text')
      ? { ...part, output: { ...part.output, value: change(part.output.value) } }
      : part,
  );
  return { ...message, content };
}

export function callIdsIn(messages: Message[]): string[] {
  return messages.flatMap((message) =>
    message.role === 'assistant'
      ? message.content.flatMap((part) => (part.type === 'tool-call' ? [part.toolCallId] : []))
      : [],
  );
}
