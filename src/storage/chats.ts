import * as z from 'zod/mini';
import type { AssistantMessage, Message } from '../agent/messages.ts';
import type { Usage } from '../agent/step.ts';
import type { Turn } from '../agent/turn.ts';
import type { Json } from '../schema/types.ts';
import type { Run } from '../tool/types.ts';
import type { Connection } from './connection.ts';
import { documentTable, type Documents } from './document-store.ts';
import type { MemoryAddress } from './types.ts';

/** What a new conversation takes over from the one before. */
export interface ChatSetup {
  modelId?: string;
  system: string;
  procedureId?: string;
  /** Absent until the person has checked any. */
  toolIds?: string[];
  usesDrafts: boolean;
  asksFirst: boolean;
  stepLimit: number;
  /** JSON as typed, and so perhaps unfinished. */
  metadataText: string;
  /** The context as it was before the first message. */
  firstContextText?: string;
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
  /** It has not started. Any other call with no `run` may have had its effect. */
  awaitsApproval?: boolean;
  isDeclined?: boolean;
  /** It never ended, and the person chose not to make it again. */
  isInterrupted?: boolean;
  /** A batch succeeds as a whole even if its items fail. */
  failedItems?: number;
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
  /** The tool that the model was made to call. */
  forcedToolId?: string;
  /** The reply as its provider wants it back, until its calls have ended and it joins the chat's `messages`. */
  message?: AssistantMessage;
}

export interface FieldChange {
  key: string;
  /** Absent if there was no such field. */
  before?: Json;
  after?: Json;
  /** Someone else changed it between two of the turn's calls. */
  isShared?: boolean;
}

/** All that a turn's calls did to one memory store or, with no address, to the context. */
export interface StateChange {
  address?: MemoryAddress;
  /** Whether the store held no record before the turn, and after it. */
  wasEmpty: boolean;
  leftEmpty: boolean;
  fields: FieldChange[];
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
  /** What to undo when its answer is regenerated. Only the last turn has it, and none that is from an older version. */
  changes?: StateChange[];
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

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const [texts, anyObject] = [z.array(text), z.record(text, z.unknown())];

const messageShape = z.object({ role: text, content: z.array(z.object({ type: text })) });

const blockShape = z.union([
  z.object({ type: z.literal('text'), text }),
  z.object({ type: z.enum(['image', 'audio']), mimeType: text, data: text }),
  z.object({ type: z.literal('resource'), resource: z.object({ uri: text, blob: text }) }),
]);

const stackShape = z.array(z.object({ name: text, line: number }));

const runShape = z.object({
  ok: flag,
  forModel: text,
  warnings: texts,
  durationMs: number,
  artifacts: anyObject,
  context: anyObject,
  memory: anyObject,
  content: z.optional(z.array(blockShape)),
  error: z.optional(
    z.object({
      kind: text,
      message: text,
      stack: z.optional(stackShape),
      causes: z.optional(z.array(z.object({ message: text, stack: stackShape }))),
    }),
  ),
  logs: z.array(z.object({ time: number, level: text, message: text })),
  requests: z.array(z.object({ method: text, url: text })),
});

const stepShape = z.object({
  model: text,
  text,
  reasoning: text,
  calls: z.array(
    z.object({
      id: text,
      name: text,
      argumentsText: text,
      run: z.optional(runShape),
      changed: z.optional(z.object({ context: texts, stores: texts })),
    }),
  ),
  request: z.optional(z.object({ url: text, body: text })),
  usage: z.optional(z.object({ inputTokens: number, outputTokens: number })),
  message: z.optional(messageShape),
});

const changeShape = z.object({
  address: z.optional(z.object({ scope: z.enum(['session', 'user', 'app']), owner: text, name: text })),
  wasEmpty: flag,
  leftEmpty: flag,
  fields: z.array(z.object({ key: text })),
});

const turnShape = z.object({
  prompt: text,
  start: number,
  toolIds: texts,
  steps: z.array(stepShape),
  changes: z.optional(z.array(changeShape)),
});

const chatShape = z.object({
  id: text,
  name: text,
  contextText: text,
  updatedAt: number.check(z.minimum(0), z.maximum(8e15)),
  setup: z.object({
    system: text,
    usesDrafts: flag,
    asksFirst: flag,
    stepLimit: number,
    metadataText: text,
    toolIds: z.optional(texts),
    firstContextText: z.optional(text),
  }),
  turns: z.array(turnShape),
  messages: z.array(messageShape),
});

export function isChat(stored: unknown): stored is Chat {
  return chatShape.safeParse(stored).success;
}

export function chatTable(connection: Connection): Documents<Chat> {
  return documentTable(connection, 'chats', isChat);
}
