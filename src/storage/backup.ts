import type { StoreValue } from 'idb';
import type { Backup } from './backup-file.ts';
import { inBulk, type Connection, type TableName } from './connection.ts';
import { conversationIn } from './data-store.ts';
import type { Tables } from './database.ts';
import { DOCUMENT_TABLES } from './document-store.ts';
import * as shapes from './record-shapes.ts';
import { newId, noGrants, type StoredTool } from './records.ts';
import { fits, type Shape } from './shape.ts';
import { putTool } from './tool-store.ts';

export { readBackup, writeBackup } from './backup-file.ts';

/** Reads the workspace at one moment, without the damaged records that would spoil the file. Secrets are still in it. */
export async function takeBackup(connection: Connection): Promise<Backup> {
  const transaction = connection.readTogether(connection.tables);
  async function read<Table extends TableName>(
    table: Table,
    shape: Shape,
  ): Promise<StoreValue<Tables, Table>[]> {
    return connection.valid(table, await transaction.objectStore(table).getAll(), fits(shape));
  }
  const [tools, versions, variables, memory, summaries, bodies, conversation, documents] = await Promise.all([
    read('tools', shapes.storedToolShape),
    read('versions', shapes.versionShape),
    read('variables', shapes.variableShape),
    read('memory', shapes.memoryShape),
    read('traceSummaries', shapes.traceSummaryShape),
    read('traces', shapes.traceBodyShape),
    transaction.objectStore('facts').get('conversation'),
    Promise.all(
      DOCUMENT_TABLES.map(async (table) => [table, await read(table, shapes.documentShape)] as const),
    ),
  ]);
  const bodyById = new Map(bodies.map((body) => [body.id, body]));
  return {
    createdAt: Date.now(),
    tools,
    versions,
    variables,
    memory,
    conversation: conversationIn(connection, conversation),
    traces: summaries.flatMap((summary) => {
      const body = bodyById.get(summary.id);
      return body ? [{ ...summary, ...body }] : [];
    }),
    documents: Object.fromEntries(documents),
  };
}

/** Replaces the workspace, whole or not at all. */
export function restoreBackup(
  connection: Connection,
  backup: Backup,
  keepsApprovals: boolean,
): Promise<void> {
  return connection.write(connection.tables, async (transaction, change) => {
    const restoredIds = new Set(backup.tools.map(({ id }) => id));
    change.deleted = (await transaction.objectStore('summaries').getAllKeys()).filter(
      (id) => !restoredIds.has(id),
    );
    await Promise.all(connection.tables.map((table) => transaction.objectStore(table).clear()));

    for (const stored of backup.tools) {
      putTool(
        transaction,
        { ...(keepsApprovals ? stored : unapproved(stored)), stamp: { writer: newId(), edit: 0 } },
        change,
      );
    }
    for (const version of backup.versions) inBulk(transaction.objectStore('versions').put(version));
    for (const variable of backup.variables) inBulk(transaction.objectStore('variables').put(variable));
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

export async function lastBackupTime(connection: Connection): Promise<number | undefined> {
  const time = await connection.read('facts').get('lastBackup');
  return fits(shapes.timeShape)(time) ? (time as number) : undefined;
}

export async function noteBackupTime(connection: Connection, time: number): Promise<void> {
  await connection.write(['facts'], (transaction) =>
    transaction.objectStore('facts').put(time, 'lastBackup'),
  );
}
