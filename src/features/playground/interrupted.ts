// Going on from a turn that broke off: by Stop, a failure or a closed tab.
import {
  assistantMessage,
  callIdsIn,
  resultsMessage,
  withoutLastReply,
  type AssistantMessage,
} from '../../agent/messages.ts';
import { wireNames } from '../../agent/wire-names.ts';
import { unmadeRun } from '../../call/run-record.ts';
import { parseArguments } from '../../schema/arguments-text.ts';
import type { Chat, ChatCall, ChatStep } from '../../storage/chats.ts';
import type { Run } from '../../tool/types.ts';
import { withStep, withTurn } from './transcript.ts';

/** What the model is told of a call that never ended and is not made again. */
export function interruptedRun({ awaitsApproval }: Pick<ChatCall, 'awaitsApproval'>): Run {
  const message = awaitsApproval
    ? 'The call was not made.'
    : 'The call was interrupted, and it is not known whether it took effect.';
  return unmadeRun({ kind: 'cancelled', message });
}

/** The last reply, if its calls had not all ended. */
export function openStepOf({
  turns,
  messages,
}: Chat): { message: AssistantMessage; calls: ChatCall[] } | undefined {
  const step = turns.at(-1)?.steps.at(-1);
  if (!step?.calls[0] || callIdsIn(messages).includes(step.calls[0].id)) return undefined;
  return { message: step.message ?? messageFrom(step), calls: step.calls };
}

/** For a new prompt. The model is sent all that the person has seen, and a result for every call. */
export function withTurnClosed(chat: Chat): Chat {
  const open = openStepOf(chat);
  if (open) {
    const runs = open.calls.map((call) => call.run ?? interruptedRun(call));
    const messages = [...chat.messages, open.message, resultsMessage(open.message, runs)];
    return withStep({ ...chat, messages }, () => ({ message: undefined }));
  }
  const step = chat.turns.at(-1)?.steps.at(-1);
  if (!step?.text.trim() || step.calls.length > 0 || chat.messages.at(-1)?.role === 'assistant') return chat;
  return { ...chat, messages: [...chat.messages, assistantMessage(step.text)] };
}

/** For Continue. A reply that broke off makes way for its replacement, and every call stays. */
export function withoutBrokenReply(chat: Chat): Chat {
  const kept = withTurn(chat, ({ steps }) => ({ steps: steps.filter(({ calls }) => calls.length > 0) }));
  return { ...kept, messages: withoutLastReply(chat.messages) };
}

/** Conversations that older versions stored have only what was shown. */
function messageFrom({ text, calls }: ChatStep): AssistantMessage {
  const names = wireNames([...new Set(calls.map(({ name }) => name))]);
  const parts = calls.map(({ id, name, argumentsText }) => {
    const parsed = parseArguments(argumentsText);
    const input = parsed.ok ? parsed.value : {};
    return { type: 'tool-call' as const, toolCallId: id, toolName: names.get(name) ?? name, input };
  });
  return { role: 'assistant', content: text ? [{ type: 'text', text }, ...parts] : parts };
}
