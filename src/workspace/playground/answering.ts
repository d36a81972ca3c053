import { withTextsChanged } from '../../agent/messages.ts';
import type { Model } from '../../agent/models/model.ts';
import { takeTurn, type Turn, type TurnEvent } from '../../agent/turn.ts';
import type { Hide } from '../../runtime/secrets.ts';
import type { Chat } from '../../storage/chats.ts';
import type { ChatCalls } from './calls.svelte.ts';
import type { Offered } from './offer.ts';
import { withCall, withEvent, withNewCall, withResult, withTurn } from './transcript.ts';

export interface StepPlan {
  model: Model;
  system: string;
  offer: Offered[];
  /** For each request anew, since a value may have become a secret after it was typed. */
  hide: Hide;
  /** The ids of the tools that the prompt asks for, in its order. */
  asked: string[];
}

/** The conversation while a model answers in it. */
export interface LiveChat {
  read(): Chat;
  show(chat: Chat): void;
  save(chat: Chat): void;
}

/**
 * Adds one step to the last turn: a request, and the calls that come of it. Going a step at a time keeps each in
 * storage as it ends, and lets the next one see a tool that was archived or granted a host meanwhile.
 */
export async function answerOnce(
  live: LiveChat,
  { model, system, offer, hide, asked }: StepPlan,
  calls: ChatCalls,
  signal: AbortSignal,
): Promise<Pick<Turn, 'ending' | 'error'>> {
  const earlier = live.read().turns.at(-1)?.steps ?? [];
  const called = earlier.flatMap((step) => step.calls).map(({ toolId }) => toolId);
  // Each is insisted on once at most, since some servers take no notice.
  const owed = asked.slice(earlier.length).find((id) => !called.includes(id));
  const offeredAs = (name: string): Offered | undefined => offer.find(({ shown }) => shown.name === name);

  function onEvent(event: TurnEvent): void {
    if (event.type === 'call') {
      const { id, name, argumentsText } = event.call;
      const { toolId, version } = offeredAs(name) ?? {};
      live.save(withNewCall(live.read(), { id, name, argumentsText, toolId, version }));
    } else if (event.type === 'result') {
      live.save(withResult(live.read(), event.call.id, event.run));
    } else live.show(withEvent(live.read(), event));
  }

  const step = { model: model.name, text: '', reasoning: '', calls: [] };
  const toolIds = offer.map(({ toolId }) => toolId);
  live.save(withTurn(live.read(), () => ({ toolIds, steps: [...earlier, step] })));
  const asking = live.read().messages.map((message) => withTextsChanged(message, hide));
  const { messages, ending, error } = await takeTurn({
    ...{ model, signal, onEvent, stepLimit: 1 },
    system: hide(system),
    messages: asking,
    tools: offer.map(({ shown }) => shown),
    forcedTool: offer.find(({ toolId }) => toolId === owed)?.shown.name,
    async makeCall(call) {
      const offered = offeredAs(call.name);
      if (!offered) throw new Error(`${call.name} was not offered.`);
      const { run, ...facts } = await calls.make(call, offered, signal);
      live.show(withCall(live.read(), call.id, () => facts));
      return run;
    },
  });
  const chat = live.read();
  live.save({ ...chat, messages: [...chat.messages, ...messages.slice(asking.length)] });
  return { ending, error };
}
