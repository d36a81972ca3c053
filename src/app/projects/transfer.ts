import { inBulk } from '../../storage/connection.ts';
import { freeze, thaw } from '../../storage/files.ts';
import { noGrants, type StoredTool, type Version } from '../../storage/records.ts';
import { TOOL_TABLES, putTool } from '../../storage/tool-store.ts';
import type { Tool } from '../../tool/types.ts';
import { addTools, type Added } from '../files/add-tools.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { inProject, type ProjectStorage } from './project-storage.ts';

interface History {
  stored: StoredTool;
  versions: Version[];
  /** Each version's tool, with its files. */
  tools: Tool[];
}

/**
 * Copies tools into another project, with their files, versions and hosts. What they may see of variables and memory is
 * that project's to grant. A name that is taken there gets a number.
 */
export async function copyTools(workspace: Workspace, ids: string[], projectId: string): Promise<Added> {
  const { tools, files, store, connection } = workspace;
  const histories: History[] = [];
  for (const stored of await tools.read(ids)) {
    const versions = await store.versions(stored.id);
    histories.push({ stored, versions, tools: await thaw(connection, versions) });
  }
  const additions = histories.map(({ stored }) => ({
    draft: { ...stored.draft, tool: files.toolOf(stored) },
    provenance: stored.provenance,
    onClash: 'keep-both' as const,
  }));
  const outsidePaths = files.view.records.flatMap(({ path, isFromOutside }) => (isFromOutside ? path : []));

  return inProject(workspace, projectId, async (target) => {
    const added = await addTools(target, additions, { outsidePaths });
    await copyHistories(target, added.written, histories);
    return added;
  });
}

function copyHistories(
  { connection }: ProjectStorage,
  copies: StoredTool[],
  histories: History[],
): Promise<void> {
  return connection.write(TOOL_TABLES, async (transaction, change) => {
    for (const [index, { stored, versions, tools }] of histories.entries()) {
      const copy = copies[index];
      if (!copy) continue;
      let published: StoredTool['published'];
      for (const [position, version] of versions.entries()) {
        // Under its old name, a published version would clash with the tool that has that name here.
        const { name } = copy.draft.tool;
        const tool = tools[position] ?? version.tool;
        const frozen = await freeze(transaction, name === stored.draft.tool.name ? tool : { ...tool, name });
        inBulk(transaction.objectStore('versions').put({ ...version, ...frozen, toolId: copy.id }));
        if (version.number === stored.published?.number) published = { number: version.number, ...frozen };
      }
      const grants = { ...noGrants(), hosts: stored.grants.hosts };
      putTool(transaction, { ...copy, published, grants, isArchived: stored.isArchived }, change);
    }
  });
}
