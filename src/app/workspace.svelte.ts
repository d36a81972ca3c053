import { Importer } from '../features/import/importer.svelte.ts';
import type { TableRun } from '../features/table/table-run.svelte.ts';
import { onPythonProgress, type PythonProgress } from '../sandbox/python/progress.ts';
import type { Connection, TableName } from '../storage/connection.ts';
import { replayJournal } from '../storage/journal.ts';
import { readPreference } from '../storage/preferences.ts';
import type { Provenance } from '../storage/records.ts';
import { ToolStore } from '../storage/tool-store.ts';
import { TraceStore } from '../storage/trace-store.ts';
import { isUnfinished, type Draft } from '../tool/draft.ts';
import { withSuffix } from '../tool/name.ts';
import type { Tool } from '../tool/types.ts';
import { loadExamples, loadFormats, loadRedaction } from './lazy.ts';
import { Library } from './library.svelte.ts';
import type { Models } from './models.svelte.ts';
import { Notices, causeOf, countOf } from './notices.svelte.ts';
import type { OpenTool } from './open-tool/open-tool.svelte.ts';
import { settledProcedures } from './procedures/upkeep.ts';
import type { CredentialReview } from './redaction/download.ts';
import { toolsOnScreen } from './store/on-screen.ts';
import type { SavedDraft } from './store/saved-draft.svelte.ts';
import { SharedData } from './store/shared-data.svelte.ts';
import { StorageHealth } from './store/storage-health.svelte.ts';
import { UnsavedDocuments } from './store/unsaved-documents.svelte.ts';
import { Workbench } from './workbench.svelte.ts';

export type Dialog =
  | { kind: 'examples'; examples: Draft[] }
  | { kind: 'import'; importer: Importer }
  | { kind: 'table'; run: TableRun }
  | { kind: 'export'; ids: string[] | undefined }
  | { kind: 'parse' | 'publish' | 'approve' | 'share' | 'describe'; tool: OpenTool }
  | { kind: 'draft' | 'test-all' | 'palette' | 'shortcuts' }
  /** Asks before something that cannot be undone. `verb` names the button. */
  | { kind: 'confirm'; title: string; text: string; verb: string; action: () => unknown };

/** Joins the stored tools to the screens, and holds what can be done to whole tools. */
export class Workspace {
  readonly connection: Connection;
  readonly store: ToolStore;
  readonly data: SharedData;
  readonly models: Models;
  readonly traces: TraceStore;
  readonly health: StorageHealth;
  readonly library = new Library();
  readonly notices = new Notices();
  readonly unsavedDocuments = new UnsavedDocuments();
  readonly workbench: Workbench;
  dialog = $state.raw<Dialog>();
  /** It may come up over a dialog. */
  credentialReview = $state.raw<CredentialReview>();
  pythonProgress = $state.raw<PythonProgress>();
  #hasChanges = false;

  static async open(): Promise<Workspace> {
    const health = new StorageHealth();
    const workspace = new Workspace(await health.open(), health);
    await workspace.#load();
    return workspace;
  }

  private constructor(connection: Connection, health: StorageHealth) {
    this.connection = connection;
    this.health = health;
    this.store = new ToolStore(connection);
    this.data = new SharedData(connection);
    this.models = this.data.models;
    this.traces = new TraceStore(connection);
    this.workbench = new Workbench(this.store, this);
    onPythonProgress((progress) => (this.pythonProgress = progress));
    connection.onChange((change) => {
      this.library.apply(change);
      this.workbench.takeChange(change);
      if (change.tables.includes('variables') || change.tables.includes('memory'))
        void this.attempt('read the variables', () => this.data.load());
      this.data.declaredSecrets.takeChange(change);
      if (change.written.length > 0) void this.#moveSecretsToTab();
    });
  }

  /** Closing the tab now would lose something. */
  get isAtRisk(): boolean {
    return (
      (this.health.isInMemory && this.#hasChanges) ||
      this.health.isLost ||
      this.connection.isAtRisk ||
      this.unsavedDocuments.failures.length > 0 ||
      this.workbench.opened.some(({ saved, table }) => saved.isAtRisk || table?.isAtRisk)
    );
  }

  /** Runs an action of the person's, and tells them if it fails. `what` follows "Could not". */
  async attempt(what: string, action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notices.warn(`Could not ${what}. ${causeOf(error)}`);
    }
  }

  /** Loads now, and after each write to `table` by any tab, until the function that it gives is called. */
  watch(table: TableName, what: string, load: () => unknown): () => void {
    void this.attempt(what, load);
    return this.connection.onChange(({ tables }) => tables.includes(table) && void this.attempt(what, load));
  }

  /** Adds a tool under a free name, and opens it. */
  async create(draft: Draft, provenance: Provenance): Promise<void> {
    const [record] = await this.store.add([{ draft, provenance, onClash: 'keep-both' }]);
    this.library.showAll();
    if (record) await this.workbench.open(record.id);
  }

  duplicate({ draft, provenance }: SavedDraft): Promise<void> {
    const tool = { ...draft.tool, name: withSuffix(draft.tool.name, '_copy') };
    return this.create({ ...draft, tool, unfinished: { ...draft.unfinished, name: undefined } }, provenance);
  }

  async delete(ids: string[]): Promise<void> {
    await this.store.delete(ids);
    this.workbench.close(ids);
    this.library.stopSelecting();
  }

  async publish(id: string, tool: Tool): Promise<void> {
    const number = await this.store.publish(id, tool);
    this.notices.tell(`Published ${tool.name} as version ${number}.`);
    void this.attempt('update the procedures', () => settledProcedures(this));
    // Published work is worth asking the browser to keep. It may ask the person, or decide by itself.
    if ('storage' in navigator) void navigator.storage.persist();
  }

  /** Ends a conflict by saving this tab's version as a tool of its own. */
  async keepAsCopy(saved: SavedDraft): Promise<void> {
    if (saved.state.status === 'deleted') {
      await this.create(saved.draft, saved.provenance);
      return this.workbench.close([saved.id]);
    }
    await this.duplicate(saved);
    if (saved.state.status === 'conflict') saved.adopt(saved.state.theirs);
  }

  async showExamples(): Promise<void> {
    this.dialog = { kind: 'examples', examples: (await loadExamples()).EXAMPLES };
  }

  showImport(): Importer {
    if (this.dialog?.kind !== 'import')
      this.dialog = { kind: 'import', importer: new Importer(this.store, this.library) };
    return this.dialog.importer;
  }

  async finishImport(importer: Importer): Promise<void> {
    const written = await importer.save();
    if (!written) return;
    this.dialog = undefined;
    this.library.showAll();
    if (written[0]) await this.workbench.open(written[0].id);
    this.notices.tell(`Imported ${countOf(written.length, 'tool')}.`);
  }

  /** With no ids, all tools. */
  export(ids?: string[]): void {
    this.dialog = { kind: 'export', ids };
  }

  /** Downloads all that can still be had when storage fails, down to half-typed text. */
  async rescue(): Promise<void> {
    const { opened } = this.workbench;
    const onScreen = await toolsOnScreen(this.store, opened).catch(() => opened.map(({ saved }) => saved));
    const tools = onScreen.map(({ draft }) =>
      isUnfinished(draft) ? { ...draft.tool, 'x-unfinished': draft.unfinished } : draft.tool,
    );
    const [{ writeTools }, { downloadRedacted }] = await Promise.all([loadFormats(), loadRedaction()]);
    await downloadRedacted(this, (redactor) =>
      writeTools(
        tools.map((tool) => redactor.tool(tool)),
        'toolwright',
      ),
    );
  }

  #moveSecretsToTab(): Promise<void> {
    return this.attempt('take the secrets out of shared storage', () => this.data.moveSecretsToTab());
  }

  async #load(): Promise<void> {
    await this.attempt('save the edits from your last visit', async () => {
      // Replaying into memory would use up edits that the real database can still get.
      if (this.health.isInMemory) return;
      const { copies, hadDamage } = await replayJournal(this.store);
      if (hadDamage)
        this.notices.warn('The last unsaved edit to a tool was damaged, and could not be recovered.');
      for (const name of copies)
        this.notices.warn(`Unsaved edits clashed with a later change, and were kept as ${name}.`);
    });
    const hasVisited = readPreference('last-tool') !== undefined && !this.health.isInMemory;
    await this.attempt('add the first example', async () => {
      const isNew = await this.store.seed(async () => (await loadExamples()).FIRST_EXAMPLE);
      this.health.wasEvicted = isNew && hasVisited;
    });
    this.library.apply({ written: await this.store.summaries(), deleted: [] });
    await Promise.all([this.workbench.followRoute(), this.data.load()]);
    await this.#moveSecretsToTab();
    this.connection.onChange(() => (this.#hasChanges = true));
  }
}
