import { diff } from '@codemirror/merge';
import type { ChangeSpec } from '@codemirror/state';

const TIMEOUT_MS = 200;

/** Only what differs, so that the cursor and the steps to undo keep their places. */
export function changesBetween(before: string, after: string): ChangeSpec[] {
  return diff(before, after, { timeout: TIMEOUT_MS }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: after.slice(fromB, toB),
  }));
}
