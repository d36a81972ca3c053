import { withTextsChanged } from '../../agent/messages.ts';
import { takeTurn, type OpenStep, type Turn, type TurnEvent } from '../../agent/turn.ts';
import type { Chat } from '../../storage/chats.ts';
import type { ChatCalls } from './calls.svelte.ts';
import { forcedToolId } from './forced-tool.ts';
import { interruptedRun, openStepOf } from './interrupted.ts';
import type { Offered } from './offer.ts';
import type { StepPlan } from './step-plan.ts';
import { withCall, withEvent, withResult, withStep, withTurn } from './transcript.ts';

/** The conversation while a model answers in it. */
export interface LiveChat {
  read(): Chat;
  show(chat: Chat): void;
  save(chat: Chat): Promise<void>;
}

/**
 * Adds one step to the last turn: a request, and the calls that come of it. Going a step at a time keeps each in
 * storage as it ends, and lets the next one see a tool that was archived or granted a host meanwhile.
 * If the last step was interrupted, this makes its remaining calls instead.
 */
export async function answerOnce(
  live: LiveChat,
  { model, system, offer, hide, asked, withOfferedNames }: StepPlan,
  calls: ChatCalls,
  signal: AbortSignal,
): Promise<Pick<Turn, 'ending' | 'error'>> {
  const offeredAs = (name: string): Offered | undefined => offer.find(({ shown }) => shown.name === name);
  let storing = Promise.resolve();

  function onCalls({ message, calls: asking }: OpenStep): void {
    const listed = asking.map(({ id, name, argumentsText }) => {
      const { toolId, version } = offeredAs(name) ?? {};
      return { id, name, argumentsText, toolId, version };
    });
    storing = live.save(withStep(live.read(), () => ({ message, calls: listed })));
  }

  function onEvent(event: TurnEvent): void {
    if (event.type === 'result') void live.save(withResult(live.read(), event.call.id, event.run));
    else if (event.type !== 'call') live.show(withEvent(live.read(), event));
  }

  const resume = stepToResume(live.read(), offer);
  const earlier = live.read().turns.at(-1)?.steps ?? [];
  const toolIds = offer.map(({ toolId }) => toolId);
  const forced = forcedToolId(asked, earlier);
  const step = { model: model.name, text: '', reasoning: '', calls: [], forcedToolId: forced };
  void live.save(withTurn(live.read(), () => ({ toolIds, steps: resume ? earlier : [...earlier, step] })));

  const history = live
    .read()
    .messages.map((message) =>
      message.role === 'user' ? withTextsChanged(message, withOfferedNames) : message,
    )
    .map((message) => withTextsChanged(message, message.role === 'user' ? hide.typed : hide.results));
  const { messages, ending, error } = await takeTurn({
    model,
    system: hide.typed(system),
    messages: history,
    resume,
    tools: offer.map(({ shown }) => shown),
    forcedTool: offer.find(({ toolId }) => toolId === forced)?.shown.name,
    stepLimit: 1,
    signal,
    onEvent,
    onCalls,
    async makeCall(call) {
      const offered = offeredAs(call.name);
      if (!offered) throw new Error(`${call.name} was not offered.`);
      // A call that starts before it is stored could be repeated unnoticed after a reload.
      await storing;
      const { run, ...facts } = await calls.make(call, offered, signal, resume !== undefined);
      live.show(withCall(live.read(), call.id, () => ({ ...facts, version: offered.version })));
      return run;
    },
  });
  const chat = withStep(live.read(), () => ({ message: undefined }));
  void live.save({ ...chat, messages: [...chat.messages, ...messages.slice(history.length)] });
  return { ending, error };
}

/** By id, since a tool may have been renamed or withdrawn since the model called it. */
function stepToResume(chat: Chat, offer: Offered[]): OpenStep | undefined {
  const open = openStepOf(chat);
  if (!open) return undefined;
  const calls = open.calls.map((call) => {
    const name = offer.find(({ toolId }) => toolId === call.toolId)?.shown.name;
    return name === undefined ? { ...call, run: call.run ?? interruptedRun(call) } : { ...call, name };
  });
  return { ...open, calls };
}
