// What can be done about records that a read has found damaged.
import { sameJson } from '../schema/json.ts';
import { inBulk, type Connection, type Damage, type TableName } from './connection.ts';
import { historyOf } from './history.ts';

/** The records as they are, and for a damaged tool its published versions too, which may hold its code. */
export async function salvage(connection: Connection, found: Damage[]): Promise<object[]> {
  return Promise.all(
    found.map(async ({ table, key, record }) => ({
      table,
      record: table === 'variables' ? withoutSecretValue(record) : record,
      ...(table === 'tools' && {
        versions: await connection.read('versions').getAll(historyOf(key as string)),
      }),
    })),
  );
}

/** Whether it is a secret may be the very thing that is damaged. */
function withoutSecretValue(variable: unknown): unknown {
  const { secret, value, ...rest } = variable as Record<string, unknown>;
  return secret === false ? variable : { ...rest, secret };
}

const OTHER_HALF: Partial<Record<TableName, TableName>> = {
  tools: 'summaries',
  traces: 'traceSummaries',
  traceSummaries: 'traces',
};

/** Deletes the records, and what is of no use without them. One that has been written anew since is kept. */
export function deleteDamaged(connection: Connection, found: Damage[]): Promise<void> {
  return connection.write(connection.tables, async (transaction, change) => {
    for (const { table, key, record } of found) {
      if (!sameJson(await transaction.objectStore(table).get(key as never), record)) continue;
      for (const each of new Set([table, OTHER_HALF[table] ?? table]))
        inBulk(transaction.objectStore(each).delete(key as never));
      if (table !== 'tools') continue;
      inBulk(transaction.objectStore('versions').delete(historyOf(key as string)));
      change.deleted.push(key as string);
    }
  });
}
