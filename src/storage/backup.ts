import type { Backup } from './backup-file.ts';
import { inBulk, type Connection, type TableName } from './connection.ts';
import { FIRST_CONVERSATION, type Conversation } from './data-store.ts';
import { DOCUMENT_TABLES } from './document-store.ts';
import { newId, noGrants, type StoredTool } from './records.ts';
import { putTool } from './tool-store.ts';

export { readBackup, writeBackup } from './backup-file.ts';

const TABLES: TableName[] = [
  'tools',
  'summaries',
  'versions',
  'variables',
  'memory',
  'traces',
  'traceSummaries',
  'facts',
  ...DOCUMENT_TABLES,
];

/** Reads the workspace at one moment. Its secrets are still in it. */
export async function takeBackup({ database }: Connection): Promise<Backup> {
  const transaction = database.transaction(TABLES);
  const documents = Promise.all(
    DOCUMENT_TABLES.map(async (table) => [table, await transaction.objectStore(table).getAll()] as const),
  );
  const [tools, versions, variables, memory, summaries, bodies, conversation] = await Promise.all([
    transaction.objectStore('tools').getAll(),
    transaction.objectStore('versions').getAll(),
    transaction.objectStore('variables').getAll(),
    transaction.objectStore('memory').getAll(),
    transaction.objectStore('traceSummaries').getAll(),
    transaction.objectStore('traces').getAll(),
    transaction.objectStore('facts').get('conversation') as Promise<Conversation | undefined>,
  ]);
  return {
    createdAt: Date.now(),
    tools,
    versions,
    variables,
    memory,
    conversation: conversation ?? FIRST_CONVERSATION,
    // Both tables have the same keys, in the same order.
    traces: summaries.flatMap((summary, index) => (bodies[index] ? [{ ...summary, ...bodies[index] }] : [])),
    documents: Object.fromEntries(await documents),
  };
}

/** Replaces the workspace, whole or not at all. Secrets that are here stay, since no backup could bring them back. */
export function restoreBackup(
  connection: Connection,
  backup: Backup,
  keepsApprovals: boolean,
): Promise<void> {
  return connection.write(TABLES, async (transaction, change) => {
    const blanked = backup.variables.filter(({ secret }) => secret);
    const secrets = (await transaction.objectStore('variables').getAll()).filter(
      ({ secret, namespace, name }) =>
        secret || blanked.some((other) => other.namespace === namespace && other.name === name),
    );
    const restoredIds = new Set(backup.tools.map(({ id }) => id));
    change.deleted = (await transaction.objectStore('summaries').getAllKeys()).filter(
      (id) => !restoredIds.has(id),
    );
    await Promise.all(TABLES.map((table) => transaction.objectStore(table).clear()));

    for (const stored of backup.tools) {
      putTool(
        transaction,
        { ...(keepsApprovals ? stored : unapproved(stored)), stamp: { writer: newId(), edit: 0 } },
        change,
      );
    }
    for (const version of backup.versions) inBulk(transaction.objectStore('versions').put(version));
    for (const variable of [...backup.variables, ...secrets])
      inBulk(transaction.objectStore('variables').put(variable));
    for (const store of backup.memory) inBulk(transaction.objectStore('memory').put(store));
    for (const { argumentsText, runText, recordingText, ...summary } of backup.traces) {
      inBulk(transaction.objectStore('traceSummaries').put(summary));
      inBulk(
        transaction.objectStore('traces').put({ id: summary.id, argumentsText, runText, recordingText }),
      );
    }
    for (const table of DOCUMENT_TABLES) {
      for (const item of backup.documents?.[table] ?? []) inBulk(transaction.objectStore(table).put(item));
    }
    const traceSize = backup.traces.reduce((total, { size }) => total + size, 0);
    const facts = {
      seeded: true,
      conversation: backup.conversation,
      lastBackup: backup.createdAt,
      traceSize,
    };
    for (const [key, value] of Object.entries(facts))
      inBulk(transaction.objectStore('facts').put(value, key));
  });
}

/** A stranger's backup can claim that its tools were written here, or granted anything. */
function unapproved(stored: StoredTool): StoredTool {
  return { ...stored, provenance: { kind: 'backup' }, grants: noGrants() };
}

export async function lastBackupTime({ database }: Connection): Promise<number | undefined> {
  return (await database.get('facts', 'lastBackup')) as number | undefined;
}

export async function noteBackupTime(connection: Connection, time: number): Promise<void> {
  await connection.write(['facts'], (transaction) =>
    transaction.objectStore('facts').put(time, 'lastBackup'),
  );
}
