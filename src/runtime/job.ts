import type { JsonObject } from '../schema/types.ts';
import type { EntryPoint } from '../tool/program.ts';
import type { ErrorKind, RunError } from '../tool/types.ts';

export interface Randomness {
  /** Starts `Math.random` and Python's `random`. Any finite number. */
  seed: number;
  /** The seed was given as a fixture, and so also decides what is otherwise secure, such as UUIDs and random bytes. */
  isFixed: boolean;
}

/** The input schema's check of the arguments, which counts only if the code has no check of its own. */
export interface DeferredCheck {
  /** The arguments for the code's own check: no defaults are filled, and a `null` that means "left out" is dropped. */
  sentText: string;
  refusal?: RunError;
  warnings: string[];
}

/** What an engine is told about one call, in either language. The arguments travel beside it as JSON text. */
export interface Job {
  toolName: string;
  /** Every declared input, given or not. */
  inputNames: string[];
  /** Those of them that come from the conversation's metadata. */
  metadataNames: string[];
  entryPoint?: EntryPoint;
  /** Asks for the definitions of the code's tool objects in place of a call. */
  onlyDescribes?: boolean;
  deferredCheck?: DeferredCheck;
  env: JsonObject;
  context: JsonObject;
  /** Milliseconds since 1970, at which the calendar clock stands still. Timers go on. */
  now?: number;
  random: Randomness;
  resultLimits: { bytes: number; depth: number };
}

/** What a run has to tell however it ends. */
export interface Report {
  warnings: string[];
  /** JSON text of the arguments as the code's own check gave them. */
  arguments?: string;
}

/** What an engine answers. `output` and `context` are JSON text. */
export type Outcome = Report &
  ({ ok: true; output: string; context: string } | { ok: false; error: RunError });

/** A failure that the calling rules find, as opposed to an exception in the tool's own code. */
export class RuleError extends Error {
  readonly kind: ErrorKind;
  /** Where the fault is, if not where this is thrown. */
  readonly place: Pick<RunError, 'file' | 'line'> | undefined;

  constructor(kind: ErrorKind, message: string, place?: RuleError['place']) {
    super(message);
    this.kind = kind;
    this.place = place && { file: place.file, line: place.line };
  }
}

/** A framework tells a model only this message. The person is shown its `cause`. */
export class MaskedError extends Error {}
