import type { Case } from '../../../agent/evaluation/suite.ts';
import type { OpenSuite } from '../open-suite.svelte.ts';

/** What every dialog that makes cases is given. */
export interface SourceProps {
  open: OpenSuite;
  onadd: (cases: Case[]) => void;
  onclose: () => void;
}
