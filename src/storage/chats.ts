import type { Message } from '../agent/messages.ts';
import type { Usage } from '../agent/step.ts';
import type { Turn } from '../agent/turn.ts';
import type { Run } from '../tool/types.ts';

/** What a new conversation takes over from the one before. */
export interface ChatSetup {
  modelId?: string;
  system: string;
  procedureId?: string;
  /** Absent until the person has ticked any. */
  toolIds?: string[];
  usesDrafts: boolean;
  asksFirst: boolean;
  stepLimit: number;
  /** JSON as typed, and so perhaps unfinished. */
  metadataText: string;
}

export interface ChatCall {
  id: string;
  name: string;
  /** Absent if the model named a tool that it was not offered. */
  toolId?: string;
  /** Absent for a draft. */
  version?: number;
  /** As the model wrote them, so perhaps not JSON. */
  argumentsText: string;
  /** Absent until the call ends. Of the context and the memory it holds only what `changed` names. */
  run?: Run;
  changed?: { context: string[]; stores: string[] };
  traceId?: number;
}

/** One answer of the model: what it said, and the calls that it asked for. */
export interface ChatStep {
  model: string;
  text: string;
  reasoning: string;
  calls: ChatCall[];
  request?: { url: string; body: string };
  /** Absent unless the answer came whole. */
  usage?: Usage;
}

/** One message of the person's, and all that followed from it. */
export interface ChatTurn {
  prompt: string;
  /** Where the prompt is in the chat's `messages`. */
  start: number;
  /** The tools that the model was offered. */
  toolIds: string[];
  steps: ChatStep[];
  /** Absent while the turn is under way, or if its tab was closed meanwhile. */
  ending?: Turn['ending'];
  error?: string;
}

/** A conversation in the playground. Its id is also that of its session. */
export interface Chat {
  id: string;
  name: string;
  updatedAt: number;
  setup: ChatSetup;
  contextText: string;
  /** What people see. */
  turns: ChatTurn[];
  /** What the model is sent. */
  messages: Message[];
}
