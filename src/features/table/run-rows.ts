import type { DetachedCall } from '../../app/run/runner.ts';
import { MB } from '../../schema/limits.ts';
import type { RowResult } from '../../text/table/results.ts';

/** As many as an engine takes at once. */
const AT_ONCE = 4;
const MAX_RESULTS_MB = 256;

/** Fills in, in place, the run of each row that is due. A row that is stopped stays without one. */
export async function runRows(
  results: RowResult[],
  due: Set<RowResult>,
  call: DetachedCall,
  signal: AbortSignal,
): Promise<void> {
  // The lanes share this iterator, so each row is taken once.
  const queue = results.entries();
  let size = 0;

  async function lane(): Promise<void> {
    for (const [index, result] of queue) {
      if (!result.arguments.ok || !due.has(result)) continue;
      if (signal.aborted) return;
      if (size > MAX_RESULTS_MB * MB)
        throw new Error(`The results passed the limit of ${MAX_RESULTS_MB} MB. Split the table.`);
      const run = await call(JSON.stringify(result.arguments.value), signal);
      if (run.error?.kind === 'cancelled') return;
      results[index] = { ...result, run };
      size += JSON.stringify([run.output, run.logs]).length;
      // Such a call may end without leaving the page, which would then never get a turn.
      if (run.error?.kind === 'unavailable' || run.error?.kind === 'syntax') await nextTask();
    }
  }

  const lanes = await Promise.allSettled(Array.from({ length: AT_ONCE }, lane));
  for (const outcome of lanes) if (outcome.status === 'rejected') throw outcome.reason;
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
