// Which projects there are. Each has a database of its own, and this list has another.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { FIRST_PROJECT, SITE_NAME } from './names.ts';

export interface Project {
  id: string;
  name: string;
  createdAt: number;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
}

export const PROJECT_LIST = `${SITE_NAME}:projects`;
export const FIRST: Project = { id: FIRST_PROJECT, name: 'My tools', createdAt: 0 };

/** Oldest first. */
export function readProjects(): Promise<Project[]> {
  return withList(async (list) => (await list.getAll('projects')).sort((a, b) => a.createdAt - b.createdAt));
}

export async function putProject(project: Project): Promise<void> {
  await withList((list) => list.put('projects', project));
}

/** Throws for the only one. */
export function removeProject(id: string): Promise<void> {
  return withList(async (list) => {
    const { store, done } = list.transaction('projects', 'readwrite');
    const isOnly = (await store.getAllKeys()).every((other) => other === id);
    if (!isOnly) await store.delete(id);
    await done;
    if (isOnly) throw new Error('It is the only project.');
  });
}

/** It is seldom used, so it is not held open. */
async function withList<Value>(work: (list: IDBPDatabase<Schema>) => Promise<Value>): Promise<Value> {
  const list = await openDB<Schema>(PROJECT_LIST, 1, {
    upgrade(database) {
      // A failure reaches the caller as that of `openDB`.
      database
        .createObjectStore('projects', { keyPath: 'id' })
        .put(FIRST)
        .catch(() => undefined);
    },
  });
  return work(list).finally(() => list.close());
}
