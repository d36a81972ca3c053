import { isUnfinished } from '../tool/draft.ts';
import { loadFormats } from './lazy.ts';
import { downloadRedacted } from './redaction/download.ts';
import type { Workspace } from './workspace.svelte.ts';

/** Downloads all that can still be had when storage fails, down to half-typed text. */
export async function rescue(workspace: Workspace): Promise<void> {
  const records = await workspace.tools.read().catch(() => workspace.tools.all);
  const { files } = workspace;
  const tools = records.map((stored) => ({
    ...files.toolOf(stored),
    ...(isUnfinished(stored.draft) && { 'x-unfinished': stored.draft.unfinished }),
  }));
  const { writeTools } = await loadFormats();
  await downloadRedacted(workspace, (redactor) => {
    const redacted = tools.map((tool) => redactor.tool(tool));
    const project =
      files.view.records.length > 0 ? { files: redactor.files(files.view.set.files) } : undefined;
    return writeTools(redacted, 'toolwright', { project });
  });
}
