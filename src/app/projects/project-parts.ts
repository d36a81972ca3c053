import type { ProjectParts } from '../../formats/types.ts';
import type { Redactor } from '../redaction/redactor.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { documentFiles, type Documents } from './documents.ts';

/** What leaves with the tools of a whole project, redacted. `problems` names what had to be left out. */
export function projectPartsOf(
  { projects, files }: Workspace,
  stored: Documents,
  redactor: Redactor,
): { project: ProjectParts; problems: string[] } {
  const { documents, problems } = documentFiles(stored, redactor);
  return {
    project: { name: projects.name, files: redactor.files(files.view.set.files), documents },
    problems,
  };
}
