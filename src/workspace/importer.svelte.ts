import type { Provenance, StoredTool } from '../storage/records.ts';
import type { OnClash, ToolStore } from '../storage/tool-store.ts';
import { draftOf } from '../tool/draft.ts';
import type { Tool } from '../tool/types.ts';
import { readToolFile } from './lazy.ts';
import type { Library } from './library.svelte.ts';
import { causeOf } from './notices.svelte.ts';

export interface Candidate {
  tool: Tool;
  provenance: Provenance;
  /** Where its name is taken already: by a stored tool, or by an earlier one of this import. */
  clash: 'library' | 'import' | undefined;
  onClash: OnClash;
}

/** An import from its files to its one transaction, with the preview in between. */
export class Importer {
  /** What was pasted, so that a fault in it can be mended in place. */
  text = $state('');
  candidates = $state.raw<Candidate[]>([]);
  problems = $state.raw<string[]>([]);
  /** Why the last attempt to save failed. */
  failure = $state<string>();
  activity = $state<'reading' | 'saving'>();
  readonly #store: ToolStore;
  readonly #library: Library;
  #lastRead = 0;

  constructor(store: ToolStore, library: Library) {
    this.#store = store;
    this.#library = library;
  }

  readonly chosen: Candidate[] = $derived(this.candidates.filter(({ onClash }) => onClash !== 'skip'));

  readFiles(files: File[]): Promise<void> {
    this.text = '';
    return this.#read(
      files.map((file) => ({ content: file, provenance: { kind: 'file', name: file.name } })),
    );
  }

  readText(text: string): Promise<void> {
    this.text = text;
    return this.#read(
      text.trim() === '' ? [] : [{ content: new Blob([text]), provenance: { kind: 'paste' } }],
    );
  }

  /** For one candidate or, with none named, for all that clash with a stored tool. */
  choose(onClash: OnClash, only?: Candidate): void {
    const isMeant = (candidate: Candidate): boolean =>
      only ? candidate === only : candidate.clash === 'library';
    this.candidates = this.candidates.map((candidate) =>
      isMeant(candidate) ? { ...candidate, onClash } : candidate,
    );
  }

  /** Gives the tools that were written, or `undefined` if none could be. */
  async save(): Promise<StoredTool[] | undefined> {
    this.activity = 'saving';
    try {
      return await this.#store.add(
        this.chosen.map(({ tool, provenance, onClash }) => ({ draft: draftOf(tool), provenance, onClash })),
      );
    } catch (error) {
      this.failure = `Nothing was imported. ${causeOf(error)}`;
      return undefined;
    } finally {
      this.activity = undefined;
    }
  }

  async #read(sources: { content: Blob; provenance: Provenance }[]): Promise<void> {
    const thisRead = ++this.#lastRead;
    this.activity = 'reading';
    const candidates: Candidate[] = [];
    const problems: string[] = [];
    const names = new Set<string>();
    try {
      for (const { content, provenance } of sources) {
        const read = await readToolFile(content);
        const prefix = provenance.kind === 'file' ? `${provenance.name}: ` : '';
        problems.push(...read.problems.map((problem) => prefix + problem));
        for (const tool of read.tools) {
          const isStored = this.#library.idNamed(tool.name) !== undefined;
          const clash = names.has(tool.name) ? 'import' : isStored ? 'library' : undefined;
          candidates.push({ tool, provenance, clash, onClash: 'keep-both' });
          names.add(tool.name);
        }
      }
    } catch (error) {
      problems.push(causeOf(error));
    }
    if (thisRead !== this.#lastRead) return;
    this.candidates = candidates;
    this.problems = problems;
    this.failure = undefined;
    this.activity = undefined;
  }
}
