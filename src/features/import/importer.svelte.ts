import { causeOf, countOf } from '../../app/notices.svelte.ts';
import { addAsProject, addToProject } from '../../app/projects/add-project.ts';
import { Task } from '../../app/task.svelte.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import type { ProjectParts } from '../../formats/types.ts';
import type { Addition } from '../../storage/tool-store.ts';
import { draftOf } from '../../tool/draft.ts';
import { replacementFor } from '../../tool/redefine.ts';
import { findTools, type Candidate, type FoundTools, type ImportSource } from './import-sources.ts';

const NOTHING: FoundTools = { candidates: [], problems: [], skipped: [] };

/** An import from its files to its one transaction, with the preview in between. */
export class Importer {
  /** What was pasted, so that an error in it can be fixed in place. */
  text = $state('');
  address = $state('');
  found = $state.raw(NOTHING);
  readonly reading = new Task();
  readonly saving = new Task();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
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
    if (this.reading.isRunning) void this.#read(undefined);
  }

  choose(these: Candidate[], choice: Partial<Pick<Candidate, 'isChecked' | 'onClash'>>): void {
    const meant = new Set(these);
    const candidates = this.found.candidates.map((each) => (meant.has(each) ? { ...each, ...choice } : each));
    this.found = { ...this.found, candidates };
  }

  async save(): Promise<void> {
    if (this.saving.isRunning) return;
    const { library, workbench, notices } = this.#workspace;
    await this.saving.restart(async () => {
      const { written } = await addToProject(this.#workspace, await this.#additions(), this.#project);
      this.#workspace.dialog = undefined;
      library.showAll();
      if (written[0]) await workbench.open(written[0].id);
      notices.tell(`Imported ${countOf(written.length, 'tool')}.`);
    });
  }

  async saveAsProject(): Promise<void> {
    if (this.saving.isRunning) return;
    // No name is taken in a new project.
    const additions = this.found.candidates
      .filter(({ isChecked }) => isChecked)
      .map(({ tool, provenance }): Addition => ({ draft: draftOf(tool), provenance, onClash: 'keep-both' }));
    await this.saving.restart(() => addAsProject(this.#workspace, additions, this.found.project));
  }

  /** Its other files and its documents come only with all of its tools. */
  get #project(): ProjectParts | undefined {
    const { candidates, project } = this.found;
    return candidates.every(({ isChecked }) => isChecked) ? project : undefined;
  }

  async #additions(): Promise<Addition[]> {
    const { chosen } = this;
    const { library, tools } = this.#workspace;
    const ids = chosen.flatMap(({ tool, onClash }) =>
      onClash === 'replace' ? (library.idNamed(tool.name) ?? []) : [],
    );
    const replaced = new Map((await tools.read(ids)).map(({ draft }) => [draft.tool.name, draft.tool]));
    return chosen.map(({ tool, provenance, onClash }) => {
      const old = onClash === 'replace' ? replaced.get(tool.name) : undefined;
      return { draft: draftOf(old ? replacementFor(old, tool) : tool), provenance, onClash };
    });
  }

  #read(source: ImportSource | undefined): Promise<void> {
    const isStored = (name: string): boolean => this.#workspace.library.idNamed(name) !== undefined;
    // While text is being fixed, the last answer stays in view.
    if (!source || !('text' in source)) this.found = NOTHING;
    this.saving.error = undefined;
    return this.reading.restart(async (signal) => {
      if (!source) return;
      const found = await findTools(source, isStored, signal).catch((error: unknown) => ({
        ...NOTHING,
        problems: [causeOf(error)],
      }));
      if (!signal.aborted) this.found = found;
    });
  }
}
