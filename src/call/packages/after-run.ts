import type { Execution } from '../../sandbox/execute.ts';
import type { Gathered } from './gathering.ts';
import type { Provided } from './provide.ts';

/** Adds what went wrong with the packages to a run that did not say so itself. */
export function afterRun({ warnings, forget }: Provided<Gathered>, execution: Execution): Execution {
  const { outcome } = execution;
  const told = outcome.ok ? '' : outcome.error.message;
  outcome.warnings.push(...warnings.filter((warning) => !told.includes(warning)));
  // The person may fix the connection and run it again.
  if (!outcome.ok && (outcome.error.kind === 'unavailable' || warnings.length > 0)) forget();
  return execution;
}
