import { loadImport } from '../../app/lazy.ts';
import type { Library } from '../../app/library.svelte.ts';
import { causeOf } from '../../app/notices.svelte.ts';
import type { Note } from '../../source/adapt/types.ts';
import type { Provenance, StoredTool } from '../../storage/records.ts';
import type { Addition, OnClash, ToolStore } from '../../storage/tool-store.ts';
import { draftOf } from '../../tool/draft.ts';
import type { Tool } from '../../tool/types.ts';

export interface Candidate {
  /** Its place in the import. */
  id: number;
  tool: Tool;
  provenance: Provenance;
  notes: Note[];
  isChecked: boolean;
  /** Where its name is taken already: by a stored tool, or by an earlier one of this import. */
  clash: 'library' | 'import' | undefined;
  onClash: OnClash;
}

export type ImportSource = { files: File[] } | { text: string } | { address: string };

export interface FoundTools {
  candidates: Candidate[];
  problems: string[];
  /** Files of a zip that hold no tool. */
  skipped: string[];
}

const NOTHING: FoundTools = { candidates: [], problems: [], skipped: [] };

/** An import from its files to its one transaction, with the preview in between. */
export class Importer {
  /** What was pasted, so that a fault in it can be mended in place. */
  text = $state('');
  address = $state('');
  found = $state.raw(NOTHING);
  /** Why the last attempt to save failed. */
  failure = $state<string>();
  activity = $state<'reading' | 'saving'>();
  readonly #store: ToolStore;
  readonly #library: Library;
  #reading = new AbortController();

  constructor(store: ToolStore, library: Library) {
    this.#store = store;
    this.#library = library;
  }

  readonly chosen: Candidate[] = $derived(
    this.found.candidates.filter(({ isChecked, onClash }) => isChecked && onClash !== 'skip'),
  );

  readFiles(files: File[]): Promise<void> {
    this.text = this.address = '';
    return this.#read({ files });
  }

  readText(text: string): Promise<void> {
    // An address that is pasted whole goes to its own field, and is fetched only when the person says so.
    const isAddress = this.text === '' && /^\s*https?:\/\/\S+\s*$/.test(text);
    this.text = isAddress ? '' : text;
    this.address = isAddress ? text.trim() : '';
    return this.#read(this.text.trim() === '' ? undefined : { text });
  }

  readAddress(): Promise<void> {
    this.text = '';
    return this.#read({ address: this.address });
  }

  stopReading(): void {
    if (this.activity === 'reading') void this.#read(undefined);
  }

  choose(these: Candidate[], choice: Partial<Pick<Candidate, 'isChecked' | 'onClash'>>): void {
    const meant = new Set(these);
    const candidates = this.found.candidates.map((each) => (meant.has(each) ? { ...each, ...choice } : each));
    this.found = { ...this.found, candidates };
  }

  /** Gives the tools that were written, or `undefined` if none could be. */
  async save(): Promise<StoredTool[] | undefined> {
    this.activity = 'saving';
    try {
      return await this.#store.add(await Promise.all(this.chosen.map((each) => this.#additionOf(each))));
    } catch (error) {
      this.failure = `Nothing was imported. ${causeOf(error)}`;
      return undefined;
    } finally {
      this.activity = undefined;
    }
  }

  async #additionOf({ tool, provenance, onClash }: Candidate): Promise<Addition> {
    const id = onClash === 'replace' ? this.#library.idNamed(tool.name) : undefined;
    const old = id === undefined ? undefined : await this.#store.get(id);
    const added = old ? (await loadImport()).replacementFor(old.draft.tool, tool) : tool;
    return { draft: draftOf(added), provenance, onClash };
  }

  async #read(source: ImportSource | undefined): Promise<void> {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    const isStored = (name: string): boolean => this.#library.idNamed(name) !== undefined;
    this.activity = 'reading';
    // While text is being mended, the last answer stays in view.
    if (!source || !('text' in source)) this.found = NOTHING;
    let found = NOTHING;
    try {
      if (source) found = await (await loadImport()).findTools(source, isStored, signal);
    } catch (error) {
      found = { ...NOTHING, problems: [causeOf(error)] };
    }
    if (signal.aborted) return;
    this.found = found;
    this.failure = this.activity = undefined;
  }
}
