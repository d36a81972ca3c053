// Each provider makes call ids of its own form, and several refuse the forms of others.
import { callIdsIn, type Message } from './messages.ts';

/** Mistral's rule, which is the strictest. */
const PORTABLE = /^[A-Za-z\d]{9}$/;

/** For each call of the first `count` messages whose id a provider may refuse, one that keeps the strictest rule. */
export function portableIds(messages: Message[], count = messages.length): Map<string, string> {
  const taken = new Set(callIdsIn(messages));
  let number = 0;
  function freeId(): string {
    const id = `call${String(++number).padStart(5, '0')}`;
    return taken.has(id) ? freeId() : id;
  }
  const doubtful = callIdsIn(messages.slice(0, count)).filter((id) => !PORTABLE.test(id));
  return new Map(doubtful.map((id) => [id, freeId()]));
}

export function withCallIds(message: Message, idFor: (id: string) => string): Message {
  const changed = <Part extends { type: string; toolCallId?: string }>(part: Part): Part =>
    part.toolCallId === undefined ? part : { ...part, toolCallId: idFor(part.toolCallId) };
  if (message.role === 'assistant') return { ...message, content: message.content.map(changed) };
  if (message.role === 'tool') return { ...message, content: message.content.map(changed) };
  return message;
}
