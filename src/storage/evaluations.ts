// Suites and evaluations as they are stored.
import * as z from 'zod/mini';
import type { Evaluation } from '../agent/evaluation/evaluation.ts';
import type { Suite } from '../agent/evaluation/suite.ts';
import { checkTool } from '../tool/check.ts';
import type { Connection } from './connection.ts';
import { documentTable, type Documents } from './document-store.ts';
import type { StoredDocument } from './types.ts';

export const REPEATS = [1, 3, 5, 10];

/** How a suite is run. */
export interface Plan {
  /** With none that still exists, the default model. */
  modelIds: string[];
  versions: 'draft' | 'published' | 'both';
  repeats: number;
}

export interface StoredSuite extends Suite, Omit<StoredDocument, 'name'> {
  /** The id that each of `tools` had when it was last found, so that a renamed tool stays in the suite. */
  links: [name: string, toolId: string][];
  plan: Plan;
}

const [text, number] = [z.string(), z.number()];
const repeats = z.literal(REPEATS);
const also = z.optional(z.array(z.object({ tool: text, argumentsText: text })));
const cases = z.array(z.object({ prompt: text, tool: z.nullable(text), argumentsText: text, also }));
const lineup = z.array(z.tuple([text, z.custom((tool) => checkTool(tool).ok)]));

const suiteShape = z.object({
  name: text,
  system: text,
  tools: z.array(text),
  cases,
  links: z.array(z.tuple([text, text])),
  plan: z.object({ modelIds: z.array(text), versions: z.enum(['draft', 'published', 'both']), repeats }),
});

const answer = z.object({
  verdict: z.enum(['wrong-tool', 'invalid-arguments', 'wrong-arguments', 'passed']),
  chosen: z.nullable(text),
  fault: z.optional(text),
  text,
  calls: z.array(z.object({ name: text, argumentsText: text })),
  usage: z.object({ inputTokens: number, outputTokens: number }),
});

const evaluationShape = z.object({
  suiteId: text,
  startedAt: number,
  system: text,
  cases,
  repeats,
  lineups: z.object({ draft: lineup, published: lineup }),
  arms: z.array(z.object({ modelId: text, modelLabel: text, version: z.enum(['draft', 'published']) })),
  trials: z.array(
    z.object({
      arm: number,
      case: number,
      repeat: number,
      answer: z.optional(answer),
      failure: z.optional(text),
    }),
  ),
});

export function isSuite(stored: StoredDocument): stored is StoredSuite {
  return suiteShape.safeParse(stored).success;
}

export function isEvaluation(stored: StoredDocument): stored is Evaluation {
  return evaluationShape.safeParse(stored).success;
}

export function suiteTable(connection: Connection): Documents<StoredSuite> {
  return documentTable(connection, 'suites', isSuite);
}

export function evaluationTable(connection: Connection): Documents<Evaluation> {
  return documentTable(connection, 'evaluations', isEvaluation);
}
