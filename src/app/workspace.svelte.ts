import { askDownloadsWith } from '../call/packages/consent.ts';
import { onLoadProgress, type LoadProgress } from '../sandbox/progress.ts';
import type { Connection, TableName } from '../storage/connection.ts';
import { replayDocuments } from '../storage/document-journal.ts';
import { replayFiles } from '../storage/file-journal.ts';
import { replayJournal, toolJournal } from '../storage/journal.ts';
import { readPreference } from '../storage/preferences.ts';
import type { Provenance, StoredTool } from '../storage/records.ts';
import { ToolStore, type Addition } from '../storage/tool-store.ts';
import { TraceStore } from '../storage/trace-store.ts';
import type { Draft } from '../tool/draft.ts';
import type { Dialog } from './dialogs.ts';
import { ProjectFiles } from './files/project-files.svelte.ts';
import { loadExamples } from './lazy.ts';
import { Library } from './library.svelte.ts';
import { Models } from './models.svelte.ts';
import { Notices } from './notices.svelte.ts';
import { Projects } from './projects/projects.svelte.ts';
import type { CredentialReview } from './redaction/findings.ts';
import { DownloadGate } from './run/download-gate.svelte.ts';
import { HostGate } from './run/host-gate.svelte.ts';
import { ServerQuestions } from './servers/questions.svelte.ts';
import { Collection } from './store/collection.svelte.ts';
import { Safekeeping } from './store/safekeeping.svelte.ts';
import { SharedData } from './store/shared-data.svelte.ts';
import { StorageHealth } from './store/storage-health.svelte.ts';
import { TypedTexts } from './store/typed-texts.svelte.ts';
import { WriteQueue } from './store/write-queue.svelte.ts';
import { Workbench } from './workbench.svelte.ts';

/** The state that all features share. */
export class Workspace {
  readonly connection: Connection;
  readonly queue: WriteQueue;
  readonly health: StorageHealth;
  /** Every tool as it is now. */
  readonly tools: Collection<StoredTool>;
  /** For versions, and for what is done to whole tools. */
  readonly store: ToolStore;
  readonly files: ProjectFiles;
  readonly projects: Projects;
  readonly data: SharedData;
  readonly models: Models;
  readonly hosts: HostGate;
  readonly downloads = new DownloadGate();
  readonly serverQuestions = new ServerQuestions();
  readonly traces: TraceStore;
  readonly library = new Library(() => this.attempt('search the code', () => this.#searchCode()));
  readonly notices = new Notices();
  readonly typed = new TypedTexts();
  readonly safekeeping = new Safekeeping();
  readonly workbench: Workbench;
  readonly #closing = new AbortController();
  readonly closed = this.#closing.signal;
  dialog = $state.raw<Dialog>();
  /** It may come up over a dialog. */
  credentialReview = $state.raw<CredentialReview>();
  isFirstVisit = $state(false);
  loadProgress = $state.raw<LoadProgress>();
  hasFolder = $state(false);
  /**
   * Takes in what has changed in the linked folder, or only as much as one tool needs. Gives why the page may still be
   * behind. The shell sets it, since the folder's code is built on the workspace.
   */
  catchUp: (toolId?: string) => Promise<string | undefined> = () => Promise.resolve(undefined);

  static async open(): Promise<Workspace> {
    const [projects, health, queue] = [new Projects(), new StorageHealth(), new WriteQueue()];
    await projects.open();
    const workspace = new Workspace(await health.open(queue), queue, health, projects);
    await workspace.#load();
    return workspace;
  }

  private constructor(connection: Connection, queue: WriteQueue, health: StorageHealth, projects: Projects) {
    this.connection = connection;
    this.queue = queue;
    this.health = health;
    this.store = new ToolStore(connection);
    this.tools = new Collection(this, {
      noun: 'tool',
      label: (stored) => stored?.draft.tool.name ?? 'a tool',
      table: { ...this.store.table, journal: toolJournal },
    });
    this.files = new ProjectFiles(this);
    this.projects = projects;
    if (!health.isInMemory) projects.follow(this.closed);
    askDownloadsWith(this.downloads.ask);
    this.data = new SharedData(this, this.tools);
    this.models = new Models(this.data.tabSecrets, this.notices, this.closed);
    this.hosts = new HostGate(this.store);
    this.traces = new TraceStore(connection);
    this.workbench = new Workbench(this);
    onLoadProgress((progress) => (this.loadProgress = progress), this.closed);
    addEventListener('beforeunload', (event) => queue.isAtRisk && event.preventDefault(), {
      signal: this.closed,
    });
    queue.guardUnload(() => health.isLost || this.typed.isAtRisk);
    queue.guardUnload(() => this.workbench.opened.some(({ table }) => table?.isAtRisk));
    connection.onChange((change) => {
      this.library.apply(change);
      if (change.written.length === 0) return;
      if (!this.workbench.current) void this.workbench.followRoute();
      // Only one tab can get the values, and the person is in this one.
      if (!change.isFromOtherTab) void this.#moveSecretsToTab();
    });
  }

  /** Stops the open tools, lets the writes end, and lets go of the window and the database. */
  async close(): Promise<void> {
    this.#closing.abort();
    for (const tool of this.workbench.opened) tool.close();
    await this.queue.idle();
    this.connection.close();
  }

  attempt(what: string, action: () => unknown): Promise<void> {
    return this.notices.attempt(what, action);
  }

  /** Asks before something that cannot be undone. The title starts with the verb, which names the button. */
  confirm(title: string, text: string, action: () => unknown): void {
    this.dialog = { kind: 'confirm', title, text, action };
  }

  /** Loads now, and after each write to `table` by any tab, until the function that it gives is called. */
  watch(table: TableName, what: string, load: () => unknown): () => void {
    void this.attempt(what, load);
    return this.connection.onChange(({ tables }) => tables.includes(table) && void this.attempt(what, load));
  }

  /** Adds a tool under a free name, and opens it. */
  async create(draft: Draft, provenance: Provenance, allowedFiles?: string[]): Promise<void> {
    const additions = [{ draft, provenance, allowedFiles, onClash: 'keep-both' as const }];
    const [record] = await (draft.tool.files ? this.#addWithFiles(additions) : this.store.add(additions));
    this.library.showAll();
    if (record) await this.workbench.open(record.id);
  }

  async #addWithFiles(additions: Addition[]): Promise<StoredTool[]> {
    const { addTools, tellOfFiles } = await import('./files/add-tools.ts');
    const added = await addTools(this, additions);
    tellOfFiles(this.notices, added);
    return added.written;
  }

  async #searchCode(): Promise<void> {
    const { CodeSearch } = await import('./code-search.svelte.ts');
    this.library.code = new CodeSearch(this);
  }

  #moveSecretsToTab(): Promise<void> {
    return this.attempt('take the secrets out of shared storage', () => this.data.moveSecretsToTab());
  }

  async #load(): Promise<void> {
    const { health, notices } = this;
    await this.attempt('save the edits from your last visit', async () => {
      // Replaying into memory would use up edits that the real database can still get.
      if (health.isInMemory) return;
      const { copies, hadDamage } = await replayJournal(this.store);
      if (hadDamage) notices.warn('The last unsaved edit to a tool was damaged, and could not be recovered.');
      for (const name of copies)
        notices.warn(`Unsaved edits conflicted with a later change, and were kept as ${name}.`);
      if (await replayFiles(this.connection))
        notices.warn(
          'Unsaved edits to a file conflicted with a later change. Both versions are kept, under Files.',
        );
    });
    await this.attempt('save the edits from before the reload', async () => {
      if (health.isInMemory) return;
      const { madeCopy, hadDamage } = await replayDocuments(this.connection);
      if (hadDamage)
        notices.warn('An unsaved edit from before the reload was damaged, and could not be recovered.');
      if (madeCopy)
        notices.warn(
          'Unsaved edits conflicted with a later change. Both versions are kept, one of them as a copy.',
        );
    });
    const hasVisited = readPreference('last-tool') !== undefined && !health.isInMemory;
    await this.attempt('add the first example', async () => {
      const isNew = await this.store.seed(async () => (await loadExamples()).FIRST_EXAMPLE);
      health.wasEvicted = isNew && hasVisited;
      this.isFirstVisit = isNew && !hasVisited;
    });
    const [summaries] = await Promise.all([this.store.summaries(), this.files.load()]);
    this.library.apply({ written: summaries, deleted: [] });
    this.watch('facts', 'open the folder', async () => {
      this.hasFolder = (await this.connection.read('facts').count('folder')) > 0;
    });
    await Promise.all([this.workbench.followRoute(), this.data.load()]);
    await this.#moveSecretsToTab();
    void this.attempt('read the code', async () => {
      await this.workbench.resumeCodeEdits();
      if (this.files.unfollowed.size > 0)
        await (await import('./files/follow-files.ts')).followEditedFiles(this);
    });

    let hasChanges = false;
    this.connection.onChange(({ tables }) => {
      hasChanges = true;
      if (!health.isInMemory && !tables.includes('traces')) this.safekeeping.noteEdit();
    });
    this.queue.guardUnload(() => health.isInMemory && hasChanges);
  }
}
