import { WHY_INCOMPLETE } from '../../agent/ending.ts';
import { itemsSent } from '../../agent/evaluation/judge.ts';
import {
  argumentsProblem,
  caseOf,
  expectedCall,
  withExpectedCalls,
  type Case,
  type ExpectedCall,
} from '../../agent/evaluation/suite.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { asObject } from '../../schema/json.ts';
import { chatTable, type Chat, type ChatCall, type ChatTurn } from '../../storage/chats.ts';
import type { Tool } from '../../tool/types.ts';

export interface Candidate {
  item: Case;
  /** Why it may not make a good case. */
  doubt?: string;
}

/** A tool as it is now, by its id. */
type KnownTools = Map<string, Tool>;

/** Newest first. */
export async function readChats({ connection }: Workspace): Promise<Chat[]> {
  const items = await chatTable(connection).read();
  return items.filter(({ turns }) => turns.length > 0).sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function candidatesIn(chat: Chat, { tools }: Workspace): Promise<Candidate[]> {
  const ids = chat.turns.flatMap(({ steps }) =>
    steps.flatMap(({ calls }) => calls.flatMap(({ toolId }) => toolId ?? [])),
  );
  const stored = await tools.read([...new Set(ids)]);
  return casesFromTurns(chat.turns, new Map(stored.map(({ id, draft }) => [id, draft.tool])));
}

/** Each prompt, expecting the calls of the model's first reply. */
export function casesFromTurns(turns: ChatTurn[], tools: KnownTools): Candidate[] {
  return turns.flatMap(({ prompt, steps: [first, ...later], ending }, index): Candidate[] => {
    const isCutShort = later.length === 0 && ending !== undefined && ending in WHY_INCOMPLETE;
    // Without a whole reply, it is not known what the model would have called.
    if (!first?.usage || isCutShort) return [];
    const calls = corrected(
      first.calls,
      later.flatMap((step) => step.calls),
    );
    const expected = calls.map((call) => expectationFrom(call, tools));
    if (!expected.every((call) => call !== undefined)) return [];
    const distinct = new Map(expected.map((call) => [JSON.stringify(call), call]));
    const item = withExpectedCalls({ ...caseOf(prompt, null), modelWritten: true }, [...distinct.values()]);

    if (/\/use\s+@/.test(prompt))
      return [{ item, doubt: 'It names its tool with /use, which a case cannot.' }];
    return [index === 0 ? { item } : { item, doubt: 'A case is asked without the messages before it.' }];
  });
}

/** A call with invalid arguments gives way to its correction or, with none, to one with no arguments. */
function corrected(calls: ChatCall[], later: ChatCall[]): ChatCall[] {
  const isValid = ({ run }: ChatCall): boolean => run?.error?.kind !== 'arguments';
  const corrections = later.filter(isValid);
  return calls.map((call) => {
    if (isValid(call)) return call;
    const index = corrections.findIndex(({ toolId }) => toolId === call.toolId);
    const [correction] = index < 0 ? [] : corrections.splice(index, 1);
    return correction ?? { ...call, argumentsText: '' };
  });
}

/** From the text, since the run's own arguments hold metadata and defaults, which the model did not send. */
function expectationFrom(
  { toolId = '', argumentsText }: ChatCall,
  tools: KnownTools,
): ExpectedCall | undefined {
  const tool = tools.get(toolId);
  if (!tool) return undefined;
  const sent = Object.entries(asObject(itemsSent(tool, argumentsText)[0]));
  // An argument that the tool does not take would keep the suite from running.
  const taken = sent.filter(
    ([name, value]) => value !== null && !argumentsProblem(expectedCall(tool.name, { [name]: value }), tool),
  );
  return expectedCall(tool.name, Object.fromEntries(taken));
}
