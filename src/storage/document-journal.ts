// A reload drops the writes that are under way, so a document's edit also waits in sessionStorage. That is the tab's
// own, so no other tab replays an edit that is still being made.
import { SITE_NAME } from './site-name.ts';
import type { Journal } from './table.ts';

const PREFIX = `${SITE_NAME}:unsaved-document:`;

export function documentJournal<Item>(table: string, writer: string): Journal<Item> {
  const nameOf = (key: string): string => `${PREFIX}${table}:${key}`;
  return {
    remember({ key, patch }) {
      try {
        // First, so that an older edit does not come back if there is no room for this one.
        sessionStorage.removeItem(nameOf(key));
        if (patch) sessionStorage.setItem(nameOf(key), JSON.stringify({ table, writer, document: patch }));
      } catch {
        // The edit is then as safe as its write.
      }
      // The tab may be closed and not reloaded, so the browser must still ask.
      return false;
    },

    forget({ key }) {
      try {
        sessionStorage.removeItem(nameOf(key));
      } catch {
        // Where sessionStorage is blocked there is nothing to remove.
      }
    },
  };
}

/** The name and text of each entry that this tab left before it was reloaded. */
export function leftDocuments(): [string, string][] {
  try {
    return Object.entries<string>(sessionStorage).filter(([name]) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}
