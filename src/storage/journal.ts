// A write to IndexedDB can be dropped when the tab closes, and one to localStorage cannot. So each edit waits
// here until the database has it, and the next visit saves whatever is left.
import { sameJson } from '../schema/json.ts';
import { withSuffix } from '../tool/name.ts';
import { isSameCode } from '../tool/traits.ts';
import { journalEntryShape } from './record-shapes.ts';
import { noGrants, type Provenance, type StoredTool } from './records.ts';
import { fits, jsonText } from './shape.ts';
import type { Journal } from './table.ts';
import type { DraftEdit, ToolStore } from './tool-store.ts';
import { WebStorage } from './web-storage.ts';

const storage = new WebStorage('localStorage', 'unsaved');

interface Entry extends DraftEdit {
  /** For the copy that is made if the edit can no longer be applied. */
  provenance: Provenance;
}

export const toolJournal: Journal<StoredTool> = {
  /** False if the edit is not safe here: there was no room, or it changes more than the draft. */
  remember({ key: id, base, patch }) {
    const { draft, stamp, grants, allowedFiles, isArchived } = patch ?? {};
    if (!base || !draft || !stamp) return false;
    // Replayed without its grants, a restored version would get those of the code that it replaced.
    const endsApproval = sameJson(grants, noGrants()) && !isSameCode(base.draft.tool, draft.tool);
    if (endsApproval) return false;
    const entry: Entry = { id, draft, base: base.stamp, stamp, provenance: base.provenance };
    return (
      storage.set(stamp.writer, JSON.stringify(entry)) && !grants && !allowedFiles && isArchived === undefined
    );
  },

  forget({ patch }) {
    if (patch?.stamp) storage.remove(patch.stamp.writer);
  },
};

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
  for (const [key, text] of storage.entries()) {
    if (!fits(jsonText(journalEntryShape))(text)) {
      hadDamage = true;
      storage.remove(key);
      continue;
    }
    const entry = JSON.parse(text) as Entry;
    const { outcome } = await store.replay(entry);
    // Another tab may have replayed it meanwhile, or its writer may be open and have written a newer one.
    if (storage.get(key) !== text) continue;
    if (outcome === 'conflict') {
      const tool = { ...entry.draft.tool, name: withSuffix(entry.draft.tool.name, '_recovered') };
      const added = await store.add([
        { draft: { ...entry.draft, tool }, provenance: entry.provenance, onClash: 'keep-both' },
      ]);
      copies.push(...added.map(({ draft }) => draft.tool.name));
    }
    storage.remove(key);
  }
  return { copies, hadDamage };
}
