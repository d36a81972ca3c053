// Backups across all projects. Each project is redacted, and restored, on its own.
import { FileView } from '../../app/files/file-view.ts';
import { createProject, freeProjectName, renameProject } from '../../app/projects/manage.ts';
import { inProject, type ProjectStorage } from '../../app/projects/project-storage.ts';
import { asOthers, modelKeys } from '../../app/redaction/download.ts';
import type { Choices, Finding } from '../../app/redaction/findings.ts';
import { Redactor } from '../../app/redaction/redactor.ts';
import { toolsIn } from '../../app/redaction/tool.ts';
import { secretsAmong } from '../../app/run/access.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { withoutUndefined } from '../../schema/json.ts';
import { noteBackupTime, restoreBackup, takeBackup, writeBackup } from '../../storage/backup.ts';
import type { Backup, ProjectBackup } from '../../storage/backup-file.ts';
import type { Project } from '../../storage/project-list.ts';
import { sameContent } from '../../tool/files.ts';
import { redactBackup } from './redact-backup.ts';
import { withGoodCopies } from './restore.ts';

/** Every project with its secrets, and the open one with the edits that have not reached the database. */
export async function takeProjects(workspace: Workspace): Promise<ProjectBackup[]> {
  const { projects, queue, data } = workspace;
  const taken: ProjectBackup[] = [];
  for (const { id, name } of projects.all) {
    const backup = await inProject(workspace, id, async ({ connection, tabSecrets }): Promise<Backup> => {
      if (id === projects.id) {
        const open = await queue.read(() => takeBackup(connection, queue.overlay));
        return { ...open, variables: data.variables, conversation: data.conversation };
      }
      const stored = await takeBackup(connection);
      return { ...stored, variables: tabSecrets.fill(stored.variables) };
    });
    taken.push({ id, name, ...backup });
  }
  return taken;
}

/** It also knows the other projects' secrets, since a value may have been pasted from one into another. */
function redactorOf(
  workspace: Workspace,
  project: ProjectBackup,
  all: ProjectBackup[],
  choices?: Choices,
): Redactor {
  const others = all
    .filter((other) => other !== project)
    .flatMap(({ variables, tools }) => secretsAmong(variables, toolsIn(tools)));
  return new Redactor(
    [...project.variables, ...asOthers(others, project.variables), ...modelKeys(workspace)],
    toolsIn(project.tools),
    choices,
  );
}

export function backupWriter(
  workspace: Workspace,
  projects: ProjectBackup[],
  createdAt: number,
): (choices?: Choices) => Promise<{ file: File; findings: Finding[] }> {
  return (choices) => {
    const findings = new Map<string, Finding>();
    const redacted = projects.map((project) => {
      const redactor = redactorOf(workspace, project, projects, choices);
      const backup = { ...project, ...redactBackup(project, redactor), createdAt };
      for (const finding of redactor.findings.all) findings.set(finding.id, finding);
      return backup;
    });
    return Promise.resolve({ file: writeBackup(redacted, createdAt), findings: [...findings.values()] });
  };
}

/** The project here that this one would replace. A backup from before there were projects replaces the open one. */
export function targetOf({ projects }: Workspace, { id = projects.id }: ProjectBackup): Project | undefined {
  return projects.all.find((project) => project.id === id);
}

/** `current` is what `takeProjects` gave. Gives what was restored. */
export async function restoreProject(
  workspace: Workspace,
  backup: ProjectBackup,
  current: ProjectBackup[],
  keepsApprovals: boolean,
): Promise<Backup> {
  const target = targetOf(workspace, backup);
  const here = current.find(({ id }) => id === target?.id);
  const merged = here
    ? withGoodCopies(backup, here, redactorOf(workspace, here, current), keepsApprovals)
    : backup;
  const restored = keepsApprovals ? merged : withFilesAllowed(merged, backup);
  const restore = ({ connection, tabSecrets }: ProjectStorage): Promise<void> =>
    restoreBackup(
      connection,
      { ...restored, variables: tabSecrets.keep(restored.variables) },
      keepsApprovals,
    );

  if (!target) await createProject(workspace, backup.name ?? '', restore, backup.id);
  else {
    await inProject(workspace, target.id, restore);
    if (backup.name !== undefined && backup.name !== target.name && !workspace.health.isInMemory)
      await renameProject(workspace, target, freeProjectName(workspace, backup.name, target.id));
  }
  return restored;
}

/** Tools that now count as imported keep the files that they had, but none that this browser put a secret back into. */
function withFilesAllowed(merged: Backup, { files }: Backup): Backup {
  const view = new FileView(files.map((file) => ({ ...file, hash: '' })));
  const isAsSaved = new Set(
    merged.files.flatMap(({ path, content }) => (sameContent(view.find(path)?.content, content) ? path : [])),
  );
  const tools = merged.tools.map((stored) => {
    const paths = view.usedBy(stored).flatMap(({ path }) => (isAsSaved.has(path) ? path : []));
    return withoutUndefined({ ...stored, allowedFiles: paths.length > 0 ? paths : undefined });
  });
  return { ...merged, tools };
}

/** One backup holds them all. */
export async function noteBackup(workspace: Workspace, time: number): Promise<void> {
  for (const { id } of workspace.projects.all)
    await inProject(workspace, id, ({ connection }) => noteBackupTime(connection, time));
}
