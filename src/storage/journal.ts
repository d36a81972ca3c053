// A write to IndexedDB can be dropped when the tab closes, and one to localStorage cannot. So each edit waits
// here until the database has it, and the next visit saves whatever is left.
import { withSuffix } from '../tool/name.ts';
import { journalEntryShape } from './record-shapes.ts';
import type { Provenance } from './records.ts';
import { fits, jsonText } from './shape.ts';
import { SITE_NAME } from './site-name.ts';
import type { Edit, ToolStore } from './tool-store.ts';

const PREFIX = `${SITE_NAME}:unsaved:`;

interface Entry extends Edit {
  /** For the copy that is made if the edit can no longer be applied. */
  provenance: Provenance;
}

/** False if there was no room. */
export function remember(entry: Entry): boolean {
  try {
    localStorage.setItem(PREFIX + entry.stamp.writer, JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

export function forget(writer: string): void {
  try {
    localStorage.removeItem(PREFIX + writer);
  } catch {
    // Where localStorage is blocked there is nothing to remove.
  }
}

export interface Replay {
  /** The names of the copies made of edits whose tool has since changed or gone. */
  copies: string[];
  /** An entry could not be read, and was dropped. */
  hadDamage: boolean;
}

/** Saves what closed tabs left. */
export async function replayJournal(store: ToolStore): Promise<Replay> {
  const copies: string[] = [];
  let hadDamage = false;
  for (const [key, text] of entries()) {
    if (!fits(jsonText(journalEntryShape))(text)) {
      hadDamage = true;
      localStorage.removeItem(key);
      continue;
    }
    const entry = JSON.parse(text) as Entry;
    const { status } = await store.saveEdit(entry);
    // Another tab may have replayed it meanwhile, or its writer may be open and have written a newer one.
    if (localStorage.getItem(key) !== text) continue;
    if (status === 'conflict' || status === 'deleted') {
      const tool = { ...entry.draft.tool, name: withSuffix(entry.draft.tool.name, '_recovered') };
      const added = await store.add([
        { draft: { ...entry.draft, tool }, provenance: entry.provenance, onClash: 'keep-both' },
      ]);
      copies.push(...added.map(({ draft }) => draft.tool.name));
    }
    localStorage.removeItem(key);
  }
  return { copies, hadDamage };
}

function entries(): [string, string][] {
  try {
    return Object.entries<string>(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}
