// A project's link to a folder. It is among the `facts`, which no backup or duplicate holds and which a restore empties,
// so a link is never copied, and restored work is never written over a folder.
import type { IDBPObjectStore } from 'idb';
import { sameJson } from '../schema/json.ts';
import type { JsonObject } from '../schema/types.ts';
import type { Connection, TableName } from './connection.ts';
import type { Tables } from './database.ts';
import type { Plan } from './evaluations.ts';
import { newId, type Provenance } from './records.ts';

export type ItemKind = 'tool' | 'file' | 'suite' | 'procedure';

/** The hash of each of an item's fields. */
export type Hashes = Record<string, string>;

/** An item as it was when the page and the folder last agreed on it. */
export interface Synced {
  kind: ItemKind;
  /** In the page. That of a file is its path. */
  id: string;
  name: string;
  path: string;
  hashes: Hashes;
  /** The file that a tool points into. */
  entryPath?: string;
  /** Fields that wait for the person's choice, even if a checkout puts the folder's side back as it was. */
  inConflict?: string[];
  /** The folder's side could not be read since, so what is there next may be of another branch. */
  wasUnreadable?: boolean;
  /** The folder has lost it since, and may get it back, as with a switch of branch. */
  isGone?: boolean;
  /** The person had archived it before that. */
  wasArchived?: boolean;
}

export interface FolderLink {
  id: string;
  handle: FileSystemDirectoryHandle;
}

export interface SyncState {
  linkId: string;
  /** Another with each write, so that a tab can tell whether another has synced. */
  revision: string;
  items: Synced[];
  /** The hash of the declarations that the folder's tools last gave. */
  types?: string;
  /** The hash of the declaration file, as it was last seen or written. */
  declarations?: string;
  /** The hashes of what was held back of each item, since another tab or a later visit may not know the values. */
  heldLines?: [item: string, hashes: string[]][];
  /** The project's name when it was last synced. */
  projectName: string;
}

/** What a sync removed or replaced. */
export interface Kept {
  key: string;
  kind: ItemKind;
  id: string;
  name: string;
  fields: JsonObject;
  reason: 'removed' | 'replaced' | 'deleted' | 'page-side' | 'folder-side';
  time: number;
  /** Set if it was not the person's own. */
  importedFrom?: Provenance;
  plan?: Plan;
  /** The files that a tool used. */
  uses?: string[];
}

type Facts = IDBPObjectStore<Tables, TableName[], 'facts', 'readwrite'>;

/** The workspace looks for this key, to know whether to load the rest. */
const LINK = 'folder';
const STATE = 'folder:state';
const KEPT = 'folder:kept:';

/** Each save in another editor replaces a file, so only the latest of those versions stay. */
const REPLACED_VERSIONS_KEPT = 10;
const REPLACED_LENGTH_KEPT = 10_000_000;

const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const prefixOf = ({ kind, id }: Pick<Kept, 'kind' | 'id'>): string => `${KEPT}${kind}:${id}:`;

export class FolderStore {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async link(): Promise<FolderLink | undefined> {
    return (await this.#connection.read('facts').get(LINK)) as FolderLink | undefined;
  }

  async state(): Promise<SyncState | undefined> {
    return (await this.#connection.read('facts').get(STATE)) as SyncState | undefined;
  }

  start(link: FolderLink, projectName: string): Promise<void> {
    const state: SyncState = { linkId: link.id, revision: newId(), items: [], projectName };
    return this.#write(async (facts) => {
      await Promise.all([facts.put(link, LINK), facts.put(state, STATE)]);
    });
  }

  /** What was kept stays. */
  unlink(): Promise<void> {
    return this.#write(async (facts) => {
      await Promise.all([facts.delete(LINK), facts.delete(STATE)]);
    });
  }

  /** Does nothing if that link has ended. */
  save(state: SyncState): Promise<void> {
    return this.#write(async (facts) => {
      const stored = (await facts.get(STATE)) as SyncState | undefined;
      if (stored?.linkId === state.linkId) await facts.put(state, STATE);
    });
  }

  /** Newest first. */
  async kept(of?: Pick<Kept, 'kind' | 'id'>): Promise<Kept[]> {
    const all = await this.#connection.read('facts').getAll(startingWith(of ? prefixOf(of) : KEPT));
    return (all as Kept[]).sort((a, b) => b.time - a.time);
  }

  async keep(items: Omit<Kept, 'key' | 'time'>[]): Promise<void> {
    if (items.length === 0) return;
    await this.#write(async (facts) => {
      for (const item of items) {
        const earlier = (await facts.getAll(startingWith(prefixOf(item)))) as Kept[];
        if (earlier.some(({ reason, fields }) => reason === item.reason && sameJson(fields, item.fields)))
          continue;
        const room = Math.floor(REPLACED_LENGTH_KEPT / JSON.stringify(item.fields).length);
        const surplus = earlier
          .filter(({ reason }) => reason === 'replaced')
          .sort((a, b) => b.time - a.time)
          .slice(Math.max(1, Math.min(REPLACED_VERSIONS_KEPT - 1, room)));
        const kept: Kept = { ...item, key: prefixOf(item) + newId(), time: Date.now() };
        await Promise.all([...surplus.map(({ key }) => facts.delete(key)), facts.put(kept, kept.key)]);
      }
    });
  }

  async discard(items: Kept[]): Promise<void> {
    if (items.length === 0) return;
    await this.#write(async (facts) => {
      await Promise.all(items.map(({ key }) => facts.delete(key)));
    });
  }

  /** A sync that the closing of the tab cuts short is made again on the next visit. */
  #write(work: (facts: Facts) => Promise<void>): Promise<void> {
    return this.#connection.write(['facts'], (transaction) => work(transaction.objectStore('facts')), {
      mayBeDropped: true,
    });
  }
}
