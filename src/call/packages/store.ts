// A database of its own, since wheels are large and belong in no backup.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Wheel } from './wheel.ts';

interface Schema extends DBSchema {
  /** Wheels from the person's files, by project. */
  added: { key: string; value: Wheel };
  /** By hash. */
  downloaded: { key: string; value: Wheel };
  /** What the sources said that they have, by URL. */
  listings: { key: string; value: unknown };
  settings: { key: string; value: string };
}

export type PackageStore = IDBPDatabase<Schema>;

const NAME = `toolwright:${new URL('.', location.href).pathname}:packages`;

let opening: Promise<PackageStore | undefined> | undefined;

/** Gives nothing where storage is blocked. Packages are then fetched on each visit. */
export function openStore(): Promise<PackageStore | undefined> {
  return (opening ??= open().catch(() => undefined));
}

async function open(): Promise<PackageStore> {
  return openDB<Schema>(NAME, 1, {
    upgrade(database) {
      for (const name of ['added', 'downloaded', 'listings', 'settings'] as const)
        database.createObjectStore(name);
    },
    // Another tab is waiting to upgrade or delete it.
    blocking(_version, _wanted, { target }) {
      (target as IDBDatabase).close();
      opening = undefined;
    },
    terminated: () => (opening = undefined),
  });
}
