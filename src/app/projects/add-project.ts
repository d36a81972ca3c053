// Tools that come from outside, with the files and documents of their project.
import type { ProjectParts } from '../../formats/types.ts';
import type { Addition } from '../../storage/tool-store.ts';
import { addTools, tellOfFiles, type Added } from '../files/add-tools.ts';
import { isOwn } from '../run/access.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { addDocuments } from './documents.ts';
import { createProject, switchProject } from './manage.ts';

/** Into the open project. */
export async function addToProject(
  workspace: Workspace,
  additions: Addition[],
  parts: ProjectParts = {},
): Promise<Added> {
  const added = await addTools(workspace, additions, { files: parts.files });
  tellOfFiles(workspace.notices, added);
  await workspace.attempt('add the suites and procedures', async () => {
    for (const problem of await addDocuments(workspace, parts.documents)) workspace.notices.warn(problem);
  });
  return added;
}

/** Into a new project, which then opens, at its checklist if the tools are not the person's own. */
export async function addAsProject(
  workspace: Workspace,
  additions: Addition[],
  parts: ProjectParts = {},
): Promise<void> {
  const id = await createProject(workspace, parts.name ?? 'Imported tools', async (project) => {
    await addTools(project, additions, { files: parts.files });
    const [problem] = await addDocuments(project, parts.documents);
    if (problem) throw new Error(problem);
  });
  const needsReview = additions.some(({ provenance }) => !isOwn(provenance));
  await switchProject(workspace, id, needsReview ? '#/project/permissions' : '#/project');
}
