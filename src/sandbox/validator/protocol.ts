import type { Attempt } from '../../tool/types.ts';

export type ValidatorJob = { schemaText: string } & (
  | { purpose: 'schema' }
  /** `dropped` names the arguments that no caller may set. */
  | { purpose: 'arguments'; text: string; dropped: string[] }
  | { purpose: 'result'; text: string }
);

export type Validation = Attempt<{ argumentsText: string; warnings: string[] }>;
