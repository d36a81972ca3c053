// A conversation's record, as values that are replaced and never changed.
import type { StepEvent, Usage } from '../../agent/step.ts';
import { withKeysFrom } from '../../schema/json.ts';
import { MB } from '../../schema/limits.ts';
import type { JsonObject } from '../../schema/types.ts';
import type { Chat, ChatCall, ChatStep, ChatTurn } from '../../storage/chats.ts';
import type { Run } from '../../tool/types.ts';

/** Each request repeats the whole conversation, so only the latest are stored. In characters. */
const STORED_REQUESTS = MB / 2;
const NAME_LENGTH = 60;

function withLast<Item>(items: Item[], change: (item: Item) => Item): Item[] {
  return items.map((item, index) => (index === items.length - 1 ? change(item) : item));
}

export function withTurn(chat: Chat, change: (turn: ChatTurn) => Partial<ChatTurn>): Chat {
  return { ...chat, turns: withLast(chat.turns, (turn) => ({ ...turn, ...change(turn) })) };
}

export function withStep(chat: Chat, change: (step: ChatStep) => Partial<ChatStep>): Chat {
  return withTurn(chat, ({ steps }) => ({
    steps: withLast(steps, (step) => ({ ...step, ...change(step) })),
  }));
}

export function withCall(chat: Chat, id: string, change: (call: ChatCall) => Partial<ChatCall>): Chat {
  return withStep(chat, ({ calls }) => ({
    calls: calls.map((call) => (call.id === id ? { ...call, ...change(call) } : call)),
  }));
}

export function withEvent(chat: Chat, event: StepEvent): Chat {
  return withStep(chat, (step) => {
    if (event.type === 'request') return { request: { url: event.url, body: event.body } };
    if (event.type === 'usage') return { usage: event.usage };
    return { [event.type]: step[event.type] + event.text };
  });
}

/** The rest of the context and the memory is the conversation's, and may be megabytes. */
export function withResult(chat: Chat, id: string, run: Run): Chat {
  const pick = (values: JsonObject, keys: string[] = []): JsonObject => withKeysFrom({}, values, keys);
  return withCall(chat, id, ({ changed }) => ({
    run: { ...run, context: pick(run.context, changed?.context), memory: pick(run.memory, changed?.stores) },
  }));
}

export function forStorage(chat: Chat): Chat {
  const kept = new Set<ChatStep>();
  let size = 0;
  for (const step of chat.turns.flatMap(({ steps }) => steps).reverse()) {
    size += step.request?.body.length ?? 0;
    if (size <= STORED_REQUESTS || kept.size === 0) kept.add(step);
  }
  const turns = chat.turns.map((turn) => ({
    ...turn,
    steps: turn.steps.map((step) => (kept.has(step) ? step : { ...step, request: undefined })),
  }));
  return { ...chat, turns };
}

export function usageOf({ turns }: Chat): Usage {
  const counts = turns.flatMap(({ steps }) => steps).flatMap(({ usage }) => usage ?? []);
  return {
    inputTokens: counts.reduce((total, { inputTokens }) => total + inputTokens, 0),
    outputTokens: counts.reduce((total, { outputTokens }) => total + outputTokens, 0),
  };
}

export function nameFor(prompt: string): string {
  const characters = Array.from(prompt.slice(0, NAME_LENGTH * 10).replace(/\s+/g, ' '));
  return characters.slice(0, NAME_LENGTH).join('') + (characters.length > NAME_LENGTH ? '…' : '');
}
