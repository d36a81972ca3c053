import { caseOf, type Case } from '../../agent/evaluation/suite.ts';
import { chatStore, type Chat, type ChatTurn } from '../../storage/chats.ts';
import { parseArguments } from '../../tool/arguments-text.ts';
import { asArray, asObject } from '../../tool/json.ts';
import type { Workspace } from '../workspace.svelte.ts';

export interface Candidate {
  item: Case;
  /** Why it may not make a good case. */
  doubt?: string;
}

/** A tool as it is now, by its id. */
type KnownTools = Map<string, { name: string; batch?: boolean }>;

/** Newest first. */
export async function readChats({ connection }: Workspace): Promise<Chat[]> {
  const items = await chatStore(connection).all();
  return items.filter(({ turns }) => turns.length > 0).sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function candidatesIn(chat: Chat, { store }: Workspace): Promise<Candidate[]> {
  const ids = chat.turns.flatMap(({ steps }) =>
    steps.flatMap(({ calls }) => calls.flatMap(({ toolId }) => toolId ?? [])),
  );
  const stored = await store.getMany([...new Set(ids)]);
  return casesFromTurns(chat.turns, new Map(stored.map(({ id, draft }) => [id, draft.tool])));
}

/** Each prompt, expecting what the model did first. Of a call that it had to correct, the correction is taken. */
export function casesFromTurns(turns: ChatTurn[], tools: KnownTools): Candidate[] {
  return turns.flatMap(({ prompt, steps }, index): Candidate[] => {
    // Without a whole answer, it is not known that the model would have called nothing.
    if (!steps[0]?.usage) return [];
    const [first] = steps[0].calls;
    const tool = tools.get(first?.toolId ?? '');
    if (first && !tool) return [];

    const valid = steps
      .flatMap(({ calls }) => calls)
      .find(({ toolId, run }) => toolId === first?.toolId && run && run.error?.kind !== 'arguments');
    // The run's own arguments would hold metadata and defaults, which the model did not send.
    const parsed = parseArguments(valid?.argumentsText ?? '');
    const sent = parsed.ok ? parsed.value : {};
    const ofOneCall = tool?.batch ? asObject(asArray(sent.items)[0]) : sent;
    const expected = Object.fromEntries(Object.entries(ofOneCall).filter(([, value]) => value !== null));
    const item = { ...caseOf(prompt, tool?.name ?? null, expected), modelWritten: true };

    if (/\/use\s+@/.test(prompt))
      return [{ item, doubt: 'It names its tool with /use, which a case cannot.' }];
    return [index === 0 ? { item } : { item, doubt: 'A case is asked without the messages before it.' }];
  });
}
