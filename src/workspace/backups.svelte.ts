import type { Backup } from '../storage/backup-file.ts';
import {
  lastBackupTime,
  noteBackupTime,
  readBackup,
  restoreBackup,
  takeBackup,
  writeBackup,
} from '../storage/backup.ts';
import type { StoredVariable } from '../storage/data-store.ts';
import { DOCUMENT_TABLES } from '../storage/document-store.ts';
import { download } from './download.ts';
import type { Models } from './models.svelte.ts';
import { causeOf, countOf } from './notices.svelte.ts';
import { CONTENT_CHANGED, SecretFree } from './secret-free.ts';
import type { Workspace } from './workspace.svelte.ts';

/** A shorter key is a stand-in for a local server, such as "ollama", and may be an ordinary word. */
const MIN_KEY_LENGTH = 16;

/** Keys are not in the database, but one may have been pasted into code or a conversation. */
function keysAsSecrets(models: Models): StoredVariable[] {
  return models.all
    .map(({ baseUrl }) => models.keyFor(baseUrl) ?? '')
    .filter((key) => key.length >= MIN_KEY_LENGTH)
    .map((value) => ({ namespace: '', name: 'MODEL_KEY', value, secret: true }));
}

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
    const { connection, workbench, notices, unsavedDocuments } = this.#workspace;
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
    const documents = Object.fromEntries(
      DOCUMENT_TABLES.map((table) => [table, unsavedDocuments.over(table, backup.documents?.[table] ?? [])]),
    );
    const secretFree = new SecretFree(
      [...backup.variables, ...keysAsSecrets(this.#workspace.models)],
      tools.map(({ draft }) => draft.tool),
    );
    download(writeBackup(secretFree.backup({ ...backup, tools, documents })));
    if (secretFree.hasChangedContent) notices.warn(CONTENT_CHANGED);
    // With storage full the date cannot be noted, but the backup is made.
    await noteBackupTime(connection, backup.createdAt).catch(() => undefined);
    await this.load();
  }

  async read(file: File): Promise<void> {
    const read = await readBackup(file);
    this.problem = read.ok ? undefined : `${file.name}: ${read.error} Nothing was changed.`;
    this.pending = read.ok ? read.value : undefined;
  }

  async restore(backup: Backup, keepsApprovals: boolean): Promise<void> {
    const { connection, workbench, notices, health } = this.#workspace;
    this.pending = undefined;
    try {
      await restoreBackup(connection, backup, keepsApprovals);
    } catch (error) {
      this.problem = `The backup could not be restored, and nothing was changed. ${causeOf(error)}`;
      return;
    }
    health.forgetDamage();
    health.wasEvicted = false;
    workbench.close(workbench.opened.map(({ saved }) => saved.id));
    notices.tell(`Restored ${countOf(backup.tools.length, 'tool')}.`);
    await this.load();
  }
}
