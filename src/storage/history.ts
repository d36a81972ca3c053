// A tool's history: its published versions, and the drafts that something replaced.
import type { Tool } from '../tool/types.ts';
import type { Writing } from './connection.ts';
import { freeze, frozenOf, sweepContents } from './files.ts';
import { areFrozenAlike } from './records.ts';

const REPLACED_DRAFTS_KEPT = 20;

export function historyOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id, -Infinity], [id, Infinity]);
}

/** Puts the draft, with its files, in the history, unless that has it already. */
export async function keepDraft(transaction: Writing, id: string, tool: Tool): Promise<void> {
  const versions = transaction.objectStore('versions');
  const history = await versions.getAll(historyOf(id));
  // A published version stays for good, and the latest draft is the last to make way.
  const lasting = history.filter(({ number }, index) => number > 0 || index === 0);
  if (lasting.some((kept) => areFrozenAlike(kept, frozenOf(tool)))) return;

  const number = Math.min(history[0]?.number ?? 0, 0) - 1;
  await versions.add({ toolId: id, number, ...(await freeze(transaction, tool)), publishedAt: Date.now() });
  const surplus = history.filter((kept) => kept.number < 0).slice(REPLACED_DRAFTS_KEPT - 1);
  await Promise.all(surplus.map((kept) => versions.delete([id, kept.number])));
  if (surplus.some(({ files }) => files)) await sweepContents(transaction);
}
