import type { Result, Schema } from '../../schema/types.ts';
import type { Attachment } from '../../tool/media-data.ts';
import type { RunError } from '../../tool/types.ts';

/** What an AI tool asks of a model. */
export interface Question {
  system: string;
  content: (string | Attachment)[];
  /** Earlier answers that would not do, each with what the model was told about it. */
  corrections: { answer: string; complaint: string }[];
  answerSchema: Schema;
}

export interface Asking {
  signal: AbortSignal;
  /** Hears what belongs in the run's logs. */
  log: (message: string) => void;
}

/** Gives the model's answer as it wrote it. The key stays inside this function. Rejects only once it is aborted. */
export type AskModel = (question: Question, asking: Asking) => Promise<Result<string, RunError>>;
