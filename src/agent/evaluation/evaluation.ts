// The record of one run of a suite. It holds all that was asked, so later edits do not change what it means.
import type { Tool } from '../../tool/types.ts';
import type { Usage } from '../step.ts';
import type { Case } from './suite.ts';

export const MAX_REQUESTS = 20_000;

export type ToolVersion = 'published' | 'draft';

/** By the names that the cases use. A published version may have had another name. */
export type Lineup = [name: string, tool: Tool][];

/** One model with one version of the tools. */
export interface Arm {
  modelId: string;
  modelLabel: string;
  /** The provider, URL and name behind `modelId`, which can be edited later. Older records lack it. */
  modelIdentity?: string;
  version: ToolVersion;
}

/** The first check that an answer failed, if any. */
export type Verdict = 'wrong-tool' | 'invalid-arguments' | 'wrong-arguments' | 'passed';

export interface JudgedAnswer {
  verdict: Verdict;
  /** The tool that it called; of several, one that was not expected. */
  chosen: string | null;
  /** What was wrong with the arguments. */
  fault?: string;
  calls: { name: string; argumentsText: string }[];
  text: string;
  usage: Usage;
}

/** One request. `arm` and `case` are places in the evaluation's lists. */
export interface Slot {
  arm: number;
  case: number;
  repeat: number;
}

/** It has an answer, or else the reason why there is none to judge. */
export interface Trial extends Slot {
  answer?: JudgedAnswer;
  failure?: string;
}

export interface Evaluation {
  id: string;
  suiteId: string;
  startedAt: number;
  system: string;
  cases: Case[];
  lineups: Record<ToolVersion, Lineup>;
  arms: Arm[];
  repeats: number;
  trials: Trial[];
}

export function requestCount({ arms, cases, repeats }: Evaluation): number {
  return arms.length * cases.length * repeats;
}

function slotKey(slot: Slot): string {
  return `${slot.arm} ${slot.case} ${slot.repeat}`;
}

/** A model's requests that have no answer yet. The versions take turns, so that a run which is stopped has pairs. */
export function openSlots({ arms, cases, repeats, trials }: Evaluation, modelId: string): Slot[] {
  const answered = new Set(trials.filter(({ answer }) => answer).map(slotKey));
  const slots: Slot[] = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const index of cases.keys()) {
      for (const [arm, { modelId: armModel }] of arms.entries())
        if (armModel === modelId) slots.push({ arm, case: index, repeat });
    }
  }
  return slots.filter((slot) => !answered.has(slotKey(slot)));
}

/** A new trial takes the place of an earlier one in its slot. */
export function withTrials(evaluation: Evaluation, added: Trial[]): Evaluation {
  const bySlot = new Map([...evaluation.trials, ...added].map((trial) => [slotKey(trial), trial]));
  return { ...evaluation, trials: [...bySlot.values()] };
}

/** All of a tool that decides what a model is shown and which arguments are valid. */
export function definitionOf({ name, description, inputSchema, metadataInputs, batch }: Tool): Tool {
  return { formatVersion: 1, name, description, inputSchema, metadataInputs, batch };
}
