import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import type { StoredTool, Summary, Version } from './records.ts';
import type {
  StoredContent,
  StoredDocument,
  StoredFile,
  StoredMemory,
  StoredVariable,
  TraceBody,
  TraceSummary,
} from './types.ts';

export interface Tables extends DBSchema {
  tools: { key: string; value: StoredTool };
  summaries: { key: string; value: Summary; indexes: { name: string } };
  versions: { key: [toolId: string, number: number]; value: Version };
  files: { key: string; value: StoredFile };
  contents: { key: string; value: StoredContent };
  variables: { key: [namespace: string, name: string]; value: StoredVariable };
  memory: { key: [scope: string, owner: string, name: string]; value: StoredMemory };
  traces: { key: number; value: TraceBody };
  traceSummaries: { key: number; value: TraceSummary };
  chats: { key: string; value: StoredDocument };
  procedures: { key: string; value: StoredDocument };
  suites: { key: string; value: StoredDocument };
  evaluations: { key: string; value: StoredDocument };
  /** Facts about the workspace as a whole. */
  facts: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Tables>;
type Upgrade = IDBPTransaction<Tables, StoreNames<Tables>[], 'versionchange'>;
export type Migration = (database: Database, transaction: Upgrade) => void | Promise<void>;

/** Step n takes a database from version n to n + 1. Add steps at the end, and never change one that is released. */
export const MIGRATIONS: Migration[] = [
  (database) => {
    database.createObjectStore('tools', { keyPath: 'id' });
    database.createObjectStore('summaries', { keyPath: 'id' }).createIndex('name', 'name', { unique: true });
    database.createObjectStore('versions', { keyPath: ['toolId', 'number'] });
    database.createObjectStore('variables', { keyPath: ['namespace', 'name'] });
    database.createObjectStore('memory', { keyPath: ['scope', 'owner', 'name'] });
    database.createObjectStore('traces', { keyPath: 'id' });
    database.createObjectStore('traceSummaries', { keyPath: 'id', autoIncrement: true });
    database.createObjectStore('facts');
  },
  (database) => {
    for (const name of ['chats', 'procedures', 'suites', 'evaluations'] as const)
      database.createObjectStore(name, { keyPath: 'id' });
  },
  (database) => {
    database.createObjectStore('files', { keyPath: 'path' });
    database.createObjectStore('contents', { keyPath: 'hash' });
  },
];

export interface DatabaseEvents {
  /** A newer Toolwright needs the database, or the browser took it away. */
  onClosed?: (cause: 'outdated' | 'lost') => void;
}

/** Opens the database at the newest version. All steps share one transaction, so a failed one changes nothing. */
export async function openDatabase(
  name: string,
  { onClosed }: DatabaseEvents = {},
  migrations = MIGRATIONS,
  open = openDB,
): Promise<Database> {
  const database = await open<Tables>(name, migrations.length, {
    upgrade(upgrading, oldVersion, _newVersion, transaction) {
      // The failure reaches the caller as that of `openDB`.
      transaction.done.catch(() => undefined);
      migrate(upgrading, transaction, migrations.slice(oldVersion)).catch(() => transaction.abort());
    },
    blocking(_version, wantedVersion) {
      database.close();
      // No version is wanted when the database is being deleted.
      onClosed?.(wantedVersion === null ? 'lost' : 'outdated');
    },
    terminated: () => onClosed?.('lost'),
  });
  return database;
}

async function migrate(database: Database, transaction: Upgrade, steps: Migration[]): Promise<void> {
  for (const step of steps) await step(database, transaction);
}

/** The same database in memory, for a browser that refuses storage. It lasts as long as the page. */
export async function openMemoryDatabase(): Promise<Database> {
  await import('fake-indexeddb/auto');
  // A second copy of idb, since the first knows only the browser's own classes once it has opened anything.
  return openDatabase('memory', {}, MIGRATIONS, (await import('idb?memory')).openDB);
}
