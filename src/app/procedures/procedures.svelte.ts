import { sameJson } from '../../schema/json.ts';
import { procedureStore, type Procedure } from '../../storage/procedures.ts';
import { newId } from '../../storage/records.ts';
import { oncePerWorkspace } from '../once-per-workspace.ts';
import { screenHref } from '../router.svelte.ts';
import { LiveDocuments } from '../store/live-documents.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import {
  bindingsFor,
  distinct,
  mentionsIn,
  withCurrentNames,
  type Mention,
  type ToolIndex,
} from './mentions.ts';

export const proceduresOf = oncePerWorkspace((workspace) => new Procedures(workspace));

export class Procedures {
  readonly #workspace: Workspace;
  readonly #documents: LiveDocuments<Procedure>;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#documents = new LiveDocuments(procedureStore(workspace.connection), workspace, 'procedure');
  }

  get all(): Procedure[] {
    return this.#documents.all.toSorted(
      (a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }) || a.id.localeCompare(b.id),
    );
  }

  get isLoaded(): boolean {
    return this.#documents.isLoaded;
  }

  find(id: string | undefined): Procedure | undefined {
    return this.#documents.find(id);
  }

  nameOf({ name }: Procedure): string {
    return name.trim() || 'Unnamed procedure';
  }

  textOf({ text, bindings }: Procedure): string {
    return withCurrentNames(text, this.#tools, bindings);
  }

  mentionsOf(procedure: Procedure): Mention[] {
    return distinct(mentionsIn(this.textOf(procedure), this.#tools));
  }

  using(toolIds: string[]): Procedure[] {
    const ids = new Set(toolIds);
    return this.all.filter((procedure) =>
      this.mentionsOf(procedure).some(({ tool }) => tool && ids.has(tool.id)),
    );
  }

  create(name = '', text = ''): void {
    const id = newId();
    void this.#documents.put({ id, name, text, bindings: bindingsFor(text, this.#tools) });
    this.#workspace.workbench.go(screenHref('procedures', id));
  }

  duplicate(procedure: Procedure): void {
    this.create(`${this.nameOf(procedure)} (copy)`, this.textOf(procedure));
  }

  edit(procedure: Procedure, change: { name?: string; text?: string }): void {
    void this.#documents.put(this.#bound(procedure, change));
  }

  delete(id: string): Promise<void> {
    this.#workspace.workbench.go(screenHref('procedures'), { replace: true });
    return this.#documents.delete(id);
  }

  /**
   * Stores the names that the tools have now, and binds the names that have found a tool since. Not on every change
   * of a tool, or a missing name would be bound to one whose new name only passes through it as it is typed.
   */
  async settle(): Promise<void> {
    await this.#documents.loaded;
    const outdated = this.all.filter((procedure) => !sameJson(procedure, this.#bound(procedure)));
    await Promise.all(outdated.map((procedure) => this.#documents.put(this.#bound(procedure))));
  }

  #bound(procedure: Procedure, change: { name?: string; text?: string } = {}): Procedure {
    const text = change.text ?? this.textOf(procedure);
    return { ...procedure, ...change, text, bindings: bindingsFor(text, this.#tools) };
  }

  /** Reading the list makes whoever asks follow its changes, as `find` alone would not. */
  get #tools(): ToolIndex {
    const { library } = this.#workspace;
    void library.all;
    return library;
  }
}
