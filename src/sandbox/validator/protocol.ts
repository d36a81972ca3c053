import type { DeferredCheck } from '../../runtime/job.ts';
import type { Result } from '../../schema/types.ts';
import type { RunError } from '../../tool/types.ts';

export type ValidatorJob = { schemaText: string } & (
  | { purpose: 'schema' }
  /** `dropped` names the arguments that no caller may set. `defers` asks for a `DeferredCheck` in place of a refusal. */
  | { purpose: 'arguments'; text: string; dropped: string[]; defers?: boolean }
  | { purpose: 'result'; text: string }
);

export type Validation = Result<
  {
    argumentsText: string;
    warnings: string[];
    deferredCheck?: DeferredCheck;
  },
  RunError
>;
