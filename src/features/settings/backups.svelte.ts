import { causeOf, countOf, listOf } from '../../app/notices.svelte.ts';
import { downloadReviewed } from '../../app/redaction/download.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { lastBackupTime, readBackup } from '../../storage/backup.ts';
import type { Backup, ProjectBackup } from '../../storage/backup-file.ts';
import { variableKey } from '../../storage/data-store.ts';
import { forgetDocuments } from '../../storage/document-journal.ts';
import type { StoredVariable } from '../../storage/types.ts';
import { backupWriter, noteBackup, restoreProject, takeProjects, targetOf } from './project-backups.ts';
import { placesStillRedacted, secretsToEnter } from './restore.ts';

/** The state of the browser's storage, and backups of all that is in it. */
export class Backups {
  lastTime = $state<number>();
  usedBytes = $state<number>();
  /** `undefined` where the browser cannot say. */
  isPersistent = $state<boolean>();
  /** A backup that has been read, and waits for the person to confirm. */
  pending = $state.raw<ProjectBackup[]>();
  problem = $state<string>();
  #restored = $state.raw<Backup>();
  /** The projects other than the open one that were restored, each with the variables that it had before. */
  #others = $state.raw<{ name: string; restored: Backup; before: StoredVariable[] }[]>([]);
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** After a restore: the secrets that the file lacked, and this browser too. */
  readonly secretsToEnter: string[] = $derived.by(() => [
    ...(this.#restored ? secretsToEnter(this.#restored, this.#workspace.data.variables) : []),
    ...this.#others.flatMap(({ name, restored, before }) => {
      const kept = new Map(before.map((variable) => [variableKey(variable), variable]));
      const variables = restored.variables.map(
        (each) => (each.value === '' && kept.get(variableKey(each))) || each,
      );
      return secretsToEnter(restored, variables).map((secret) => `${secret} in ${name}`);
    }),
  ]);

  readonly placesStillRedacted: string[] = $derived([
    ...(this.#restored ? placesStillRedacted(this.#restored) : []),
    ...this.#others.flatMap(({ name, restored }) =>
      placesStillRedacted(restored).map((place) => `${place} in ${name}`),
    ),
  ]);

  async load(): Promise<void> {
    this.lastTime = await lastBackupTime(this.#workspace.connection);
    // A host without HTTPS has no storage manager.
    if (!('storage' in navigator) || this.#workspace.health.isInMemory) return;
    this.usedBytes = (await navigator.storage.estimate()).usage;
    this.isPersistent = await navigator.storage.persisted();
  }

  async askToPersist(): Promise<void> {
    this.isPersistent = await navigator.storage.persist();
    if (!this.isPersistent)
      this.#workspace.notices.tell(
        'The browser declined. It often agrees once the site is bookmarked or used regularly.',
      );
  }

  async download(): Promise<void> {
    const createdAt = Date.now();
    const write = backupWriter(this.#workspace, await takeProjects(this.#workspace), createdAt);
    const file = await downloadReviewed(this.#workspace, write);
    if (!file) return;
    this.#workspace.safekeeping.remindAfter('backup');
    // With storage full the date cannot be noted, but the backup is made.
    await noteBackup(this.#workspace, createdAt).catch(() => undefined);
    await this.load();
  }

  async read(file: File): Promise<void> {
    const read = await readBackup(file);
    this.problem = read.ok ? undefined : `${file.name}: ${read.error} Nothing was changed.`;
    this.pending = read.ok ? read.value : undefined;
  }

  /** The names of the projects here that a restore would replace. */
  replacedBy(backups: ProjectBackup[]): string[] {
    return backups.flatMap((backup) => targetOf(this.#workspace, backup)?.name ?? []);
  }

  /** Each project is restored whole or not at all. A project that the backup does not have stays. */
  async restore(backups: ProjectBackup[], keepsApprovals: boolean): Promise<void> {
    const workspace = this.#workspace;
    this.pending = undefined;
    this.#others = [];
    const done: string[] = [];
    try {
      const current = await takeProjects(workspace);
      for (const backup of backups) {
        const restored = await restoreProject(workspace, backup, current, keepsApprovals);
        const { id } = targetOf(workspace, backup) ?? {};
        const name = backup.name ?? workspace.projects.name;
        const before = current.find((project) => project.id === id)?.variables ?? [];
        if (id === workspace.projects.id) await this.#showRestored(restored);
        else this.#others = [...this.#others, { name, restored, before }];
        done.push(name);
      }
    } catch (error) {
      this.problem =
        done.length === 0
          ? `The backup could not be restored, and nothing was changed. ${causeOf(error)}`
          : `Only ${listOf(done)} could be restored. The other projects are unchanged. ${causeOf(error)}`;
      return;
    }
    const tools = countOf(
      backups.reduce((count, backup) => count + backup.tools.length, 0),
      'tool',
    );
    workspace.notices.tell(`Restored ${tools}${backups.length > 1 ? ` in ${backups.length} projects` : ''}.`);
  }

  async #showRestored(restored: Backup): Promise<void> {
    const { queue, workbench, health, data } = this.#workspace;
    this.#restored = restored;
    health.forgetDamage();
    health.wasEvicted = false;
    for (const record of queue.unsaved) record.discard();
    if (!health.isInMemory) forgetDocuments();
    workbench.close(workbench.opened.map(({ saved }) => saved.id));
    await Promise.all([this.load(), data.load()]);
  }
}
