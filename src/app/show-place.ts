import { tick } from 'svelte';
import { fileEntryOf } from '../tool/entry.ts';
import type { Place } from '../tool/types.ts';
import { toolHref } from './router.svelte.ts';
import type { Workspace } from './workspace.svelte.ts';

/** Opens the editor at a line of a tool's source, or of one of its files. */
export async function showPlace(workspace: Workspace, toolId: string, { file, line }: Place): Promise<void> {
  const { workbench } = workspace;
  // A dialog gives the focus back as it closes, which must be over before the editor takes it.
  workspace.dialog = undefined;
  await tick();
  const tool = await workbench.load(toolId);
  if (file !== undefined && (!tool || file !== fileEntryOf(tool.saved.tool)?.path))
    return workbench.openFile(file, line);
  workbench.go(toolHref(toolId), { replace: workbench.screen === 'tools' });
  if (tool) tool.lineToShow = line;
}
