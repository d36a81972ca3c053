import { thaw } from '../storage/files.ts';
import type { StoredTool } from '../storage/records.ts';
import type { Holder } from './run/access.ts';
import { ownDefinitionsOf } from './tools-for-format.ts';
import type { Workspace } from './workspace.svelte.ts';

export interface OfferedTool extends Holder {
  toolId: string;
  version: number | undefined;
}

/** What a model gets of these tools, with their files: the drafts, or else the latest version of each that has one. */
export async function offeredAmong(
  all: StoredTool[],
  usesDrafts: boolean,
  { files, connection }: Workspace,
): Promise<OfferedTool[]> {
  const usable = all.filter(({ published, isArchived }) => !isArchived && (usesDrafts || published));
  const tools = usesDrafts
    ? (await ownDefinitionsOf(usable.map((stored) => files.toolOf(stored)))).map(({ tool }) => tool)
    : await thaw(
        connection,
        usable.flatMap((stored) => stored.published ?? []),
      );
  return usable.map((stored, index) => {
    const { id: toolId, provenance, grants } = stored;
    const tool = tools[index] ?? files.toolOf(stored);
    const version = usesDrafts ? files.versionInDraft(stored, tool) : stored.published?.number;
    return { toolId, version, tool, provenance, grants };
  });
}
