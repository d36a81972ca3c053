// A database of its own, since packages are large and belong in no backup.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { PackageBundle } from '../../sandbox/javascript/protocol.ts';
import type { Wheel } from './python/wheel.ts';

export interface Tarball {
  name: string;
  version: string;
  bytes: Blob;
}

interface Schema extends DBSchema {
  /** Wheels from the person's files, by project. */
  added: { key: string; value: Wheel };
  /** Wheels and npm packages, by hash. */
  downloaded: { key: string; value: Wheel };
  tarballs: { key: string; value: Tarball };
  /** By a hash of their lock and their entries. */
  bundles: { key: string; value: { bundle: PackageBundle; madeAt: number }; indexes: { madeAt: number } };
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
  return openDB<Schema>(NAME, 2, {
    upgrade(database, oldVersion) {
      if (oldVersion < 1) {
        for (const name of ['added', 'downloaded', 'listings', 'settings'] as const)
          database.createObjectStore(name);
      }
      database.createObjectStore('tarballs');
      database.createObjectStore('bundles').createIndex('madeAt', 'madeAt');
    },
    // Another tab is waiting to upgrade or delete it.
    blocking(_version, _wanted, { target }) {
      (target as IDBDatabase).close();
      opening = undefined;
    },
    terminated: () => (opening = undefined),
  });
}
