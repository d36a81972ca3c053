import { fileJournal } from '../../storage/file-journal.ts';
import { fileTable, frozenOf } from '../../storage/files.ts';
import { areFrozenAlike, newId, type StoredTool, type Summary } from '../../storage/records.ts';
import type { StoredFile } from '../../storage/types.ts';
import type { Tool } from '../../tool/types.ts';
import { Collection, type StoreServices } from '../store/collection.svelte.ts';
import { FileView } from './file-view.ts';

/** The project's files as they are now. */
export class ProjectFiles {
  readonly #files: Collection<StoredFile>;
  readonly #writer = newId();
  /** What each module held before it was first edited in this tab. */
  readonly beforeEdits = new Map<string, string>();
  /** The modules with an edit that their tools have yet to follow. */
  readonly unfollowed = new Set<string>();

  constructor(services: StoreServices) {
    this.#files = new Collection(services, {
      noun: 'file',
      label: (file) => file?.path ?? 'a file',
      table: { ...fileTable(services.connection), journal: fileJournal(this.#writer) },
    });
  }

  readonly view: FileView = $derived.by(() => new FileView(this.#files.all));

  load(): Promise<void> {
    return this.#files.load();
  }

  /** The draft with the files that it gets. */
  toolOf(stored: StoredTool): Tool {
    return this.view.toolOf(stored);
  }

  /** The number of the latest version, if neither the draft nor its files differ from it. */
  versionInDraft(stored: StoredTool, tool = this.toolOf(stored)): number | undefined {
    const { published } = stored;
    return published && areFrozenAlike(published, frozenOf(tool)) ? published.number : undefined;
  }

  /** How many of a tool's tests fail, unless they have not run since it or one of its files changed. */
  failedTestsOf(summary: Pick<Summary, 'failedTests' | 'testedFiles'> | undefined): number | undefined {
    return summary?.testedFiles && !this.view.has(summary.testedFiles) ? undefined : summary?.failedTests;
  }

  put(...files: StoredFile[]): Promise<void> {
    return this.#files.put(...files.map((file) => ({ ...file, writer: this.#writer })));
  }

  noteEdit(path: string, before: string): void {
    if (!this.beforeEdits.has(path)) this.beforeEdits.set(path, before);
    this.unfollowed.add(path);
  }

  delete(...paths: string[]): Promise<void> {
    return this.#files.delete(...paths);
  }
}
