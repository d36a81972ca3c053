import type { DeferredCheck } from '../../runtime/job.ts';
import type { Attempt } from '../../tool/types.ts';

export type ValidatorJob = { schemaText: string } & (
  | { purpose: 'schema' }
  /** `dropped` names the arguments that no caller may set. `defers` asks for a `DeferredCheck` in place of a refusal. */
  | { purpose: 'arguments'; text: string; dropped: string[]; defers?: boolean }
  | { purpose: 'result'; text: string }
);

export type Validation = Attempt<{
  argumentsText: string;
  warnings: string[];
  deferredCheck?: DeferredCheck;
}>;
