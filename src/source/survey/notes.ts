import type { Note } from './types.ts';

const MAX_LISTED = 8;

export const change = (text: string): Note => ({ kind: 'change', text });
export const limit = (text: string): Note => ({ kind: 'limit', text });

/** One note about all of the items, or none if there are none. */
export function noteOn(items: Iterable<string>, write: (list: string) => Note): Note[] {
  const distinct = [...new Set(items)];
  if (distinct.length === 0) return [];
  const more = distinct.length > MAX_LISTED ? ` and ${distinct.length - MAX_LISTED} more` : '';
  return [write(distinct.slice(0, MAX_LISTED).join(', ') + more)];
}
