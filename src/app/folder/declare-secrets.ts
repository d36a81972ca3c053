// The Environment screen stays in the browser. Its Secret marks reach the folder as declarations in the tools.
import { sameJson } from '../../schema/json.ts';
import { withMarksShared } from '../run/secret-declarations.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { editTool } from './page-writer.ts';
import type { Pass } from './pass.ts';

/** Gives whether it edited a tool, which then has to be written. */
export async function declareSecrets(workspace: Workspace, pass: Pass): Promise<boolean> {
  const secrets = workspace.data.variables.filter(({ secret }) => secret);
  if (secrets.length === 0) return false;
  const steps = new Map(
    [...pass.stepsTo('agree'), ...pass.stepsTo('push')]
      .filter(({ page }) => page.kind === 'tool' && !page.importedFrom && !page.isArchived)
      .map((step) => [step.page.id, step]),
  );
  let hasEdited = false;
  for (const stored of await workspace.tools.read([...steps.keys()])) {
    const [tool, step] = [workspace.files.toolOf(stored), steps.get(stored.id)];
    if (!step || sameJson(withMarksShared(tool, secrets).variables, tool.variables)) continue;
    const edit = (): Promise<void> =>
      editTool(workspace, stored.id, (saved) =>
        saved.edit({ variables: withMarksShared(saved.tool, secrets).variables }),
      );
    if (await pass.attempt(step, edit)) hasEdited = true;
  }
  return hasEdited;
}
