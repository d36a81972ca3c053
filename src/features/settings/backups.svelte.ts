import { causeOf, countOf } from '../../app/notices.svelte.ts';
import { downloadRedacted, redactorFor } from '../../app/redaction/download.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import {
  lastBackupTime,
  noteBackupTime,
  readBackup,
  restoreBackup,
  takeBackup,
  writeBackup,
} from '../../storage/backup.ts';
import type { Backup } from '../../storage/backup-file.ts';
import { forgetDocuments } from '../../storage/document-journal.ts';
import { DOCUMENT_TABLES } from '../../storage/document-store.ts';
import { redactBackup } from './redact-backup.ts';
import { placesStillRedacted, secretsToEnter, withGoodCopies } from './restore.ts';

/** The state of the browser's storage, and backups of all that is in it. */
export class Backups {
  lastTime = $state<number>();
  usedBytes = $state<number>();
  /** `undefined` where the browser cannot say. */
  isPersistent = $state<boolean>();
  /** A backup that has been read, and waits for the person to confirm. */
  pending = $state.raw<Backup>();
  problem = $state<string>();
  #restored = $state.raw<Backup>();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** After a restore: the secrets that the file lacked, and this browser too. */
  readonly secretsToEnter: string[] = $derived.by(() =>
    this.#restored ? secretsToEnter(this.#restored, this.#workspace.data.variables) : [],
  );

  readonly placesStillRedacted: string[] = $derived(
    this.#restored ? placesStillRedacted(this.#restored) : [],
  );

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
    const { connection } = this.#workspace;
    const backup = await this.#current();
    const file = await downloadRedacted(this.#workspace, (redactor) =>
      writeBackup(redactBackup(backup, redactor)),
    );
    if (!file) return;
    this.#workspace.safekeeping.remindAfter('backup');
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
    const { connection, queue, workbench, notices, health, data } = this.#workspace;
    this.pending = undefined;
    try {
      const redactor = (await redactorFor(this.#workspace))();
      const restored = withGoodCopies(backup, await this.#current(), redactor, keepsApprovals);
      await restoreBackup(
        connection,
        { ...restored, variables: data.tabSecrets.keep(restored.variables) },
        keepsApprovals,
      );
      this.#restored = restored;
    } catch (error) {
      this.problem = `The backup could not be restored, and nothing was changed. ${causeOf(error)}`;
      return;
    }
    health.forgetDamage();
    health.wasEvicted = false;
    for (const record of queue.unsaved) record.discard();
    if (!health.isInMemory) forgetDocuments();
    workbench.close(workbench.opened.map(({ saved }) => saved.id));
    notices.tell(`Restored ${countOf(backup.tools.length, 'tool')}.`);
    await Promise.all([this.load(), data.load()]);
  }

  /** The workspace with its secrets, and with the edits that have not reached the database. */
  async #current(): Promise<Backup> {
    const { connection, queue, data } = this.#workspace;
    const backup = await queue.read(() => takeBackup(connection));
    const idOf = ({ id }: { id: string }): string => id;
    const tools = queue.overlay('tools', backup.tools, idOf);
    const documents = Object.fromEntries(
      DOCUMENT_TABLES.map((table) => [table, queue.overlay(table, backup.documents?.[table] ?? [], idOf)]),
    );
    return { ...backup, tools, documents, variables: data.variables, conversation: data.conversation };
  }
}
