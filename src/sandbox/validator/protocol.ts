import type { Attempt } from '../../tool/types.ts';

export interface ValidatorJob {
  schemaText: string;
  /** Without arguments, only the schema is checked. */
  argumentsText?: string;
}

export type Validation = Attempt<{ argumentsText: string; warnings: string[] }>;
