// Any project's database, for what reaches across projects.
import { Connection } from '../../storage/connection.ts';
import { openDatabase } from '../../storage/database.ts';
import { storageNameOf } from '../../storage/names.ts';
import { ToolStore } from '../../storage/tool-store.ts';
import { TabSecrets } from '../store/tab-secrets.svelte.ts';
import { WriteQueue } from '../store/write-queue.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';

export interface ProjectStorage {
  connection: Connection;
  store: ToolStore;
  tabSecrets: TabSecrets;
}

/** A tab that has the project open hears of each write, as it does of any other tab's. */
export async function inProject<Value>(
  workspace: Workspace,
  id: string,
  work: (project: ProjectStorage) => Promise<Value>,
): Promise<Value> {
  const { connection: own, store, data, projects, notices } = workspace;
  if (id === projects.id) return work({ connection: own, store, tabSecrets: data.tabSecrets });

  const name = storageNameOf(id);
  const connection = new Connection(await openDatabase(name), new WriteQueue(), new BroadcastChannel(name));
  try {
    return await work({
      connection,
      store: new ToolStore(connection),
      tabSecrets: new TabSecrets(notices, id),
    });
  } finally {
    connection.close();
  }
}
