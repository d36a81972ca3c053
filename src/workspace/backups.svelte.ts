import type { Backup } from '../storage/backup-file.ts';
import {
  lastBackupTime,
  noteBackupTime,
  readBackup,
  restoreBackup,
  takeBackup,
  writeBackup,
} from '../storage/backup.ts';
import { download } from './download.ts';
import { causeOf, countOf } from './notices.svelte.ts';
import { CONTENT_CHANGED, SecretFree } from './secret-free.ts';
import type { Workspace } from './workspace.svelte.ts';

/** The state of the browser's storage, and backups of all that is in it. */
export class Backups {
  lastTime = $state<number>();
  usedBytes = $state<number>();
  /** `undefined` where the browser cannot say. */
  isPersistent = $state<boolean>();
  /** A backup that has been read, and waits for the person to confirm. */
  pending = $state.raw<Backup>();
  problem = $state<string>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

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
        'The browser said no. It often agrees once the site is bookmarked or used regularly.',
      );
  }

  async download(): Promise<void> {
    const { connection, workbench, notices } = this.#workspace;
    const backup = await takeBackup(connection);
    const unsaved = new Map(
      workbench.opened
        .filter(({ saved }) => saved.hasUnsavedEdits)
        .map(({ saved }) => [saved.id, saved.draft]),
    );
    const tools = backup.tools.map((stored) => ({
      ...stored,
      draft: unsaved.get(stored.id) ?? stored.draft,
    }));
    const secretFree = new SecretFree(
      backup.variables,
      tools.map(({ draft }) => draft.tool),
    );
    download(writeBackup(secretFree.backup({ ...backup, tools })));
    if (secretFree.hasChangedContent) notices.warn(CONTENT_CHANGED);
    await noteBackupTime(connection, backup.createdAt);
    await this.load();
  }

  async read(file: File): Promise<void> {
    const read = await readBackup(file);
    this.problem = read.ok ? undefined : `${file.name}: ${read.error} Nothing was changed.`;
    this.pending = read.ok ? read.value : undefined;
  }

  async restore(backup: Backup, keepsApprovals: boolean): Promise<void> {
    const { connection, workbench, notices } = this.#workspace;
    this.pending = undefined;
    try {
      await restoreBackup(connection, backup, keepsApprovals);
    } catch (error) {
      this.problem = `The backup could not be restored, and nothing was changed. ${causeOf(error)}`;
      return;
    }
    workbench.close(workbench.opened.map(({ saved }) => saved.id));
    notices.tell(`Restored ${countOf(backup.tools.length, 'tool')}.`);
    await this.load();
  }
}
