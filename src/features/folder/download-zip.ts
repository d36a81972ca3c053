import { followAllEdits } from '../../app/files/follow-files.ts';
import { loadFormats } from '../../app/lazy.ts';
import { readDocuments } from '../../app/projects/documents.ts';
import { projectPartsOf } from '../../app/projects/project-parts.ts';
import { downloadRedacted } from '../../app/redaction/download.ts';
import { withReviewedTests } from '../../app/redaction/test-values.ts';
import { withMarksShared } from '../../app/run/secret-declarations.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';

/** The whole project in the layout of a linked folder. */
export async function downloadZip(workspace: Workspace): Promise<void> {
  const { tools, files, data, notices } = workspace;
  await followAllEdits(workspace);
  const [stored, documents, { writeTools }] = await Promise.all([
    tools.read(),
    readDocuments(workspace),
    loadFormats(),
  ]);
  await downloadRedacted(workspace, (redactor) => {
    const redacted = stored
      .filter(({ isArchived }) => !isArchived)
      .map((each) => withMarksShared(files.toolOf(each), data.variables))
      .map((tool) => withReviewedTests(redactor.tool(tool), data.variables, redactor.findings));
    const { project, problems } = projectPartsOf(workspace, documents, redactor);
    for (const problem of problems) notices.warn(problem);
    return writeTools(redacted, 'project', { project });
  });
}
