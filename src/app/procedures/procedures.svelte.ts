import { sameJson } from '../../schema/json.ts';
import { journaled } from '../../storage/document-journal.ts';
import { procedureTable, type Procedure } from '../../storage/procedures.ts';
import { newId } from '../../storage/records.ts';
import { oncePer } from '../once-per.svelte.ts';
import { screenHref } from '../router.svelte.ts';
import { Collection } from '../store/collection.svelte.ts';
import type { Workspace } from '../workspace.svelte.ts';
import {
  bindingsFor,
  distinct,
  mentionsIn,
  withCurrentNames,
  type Mention,
  type ToolIndex,
} from './mentions.ts';

export const proceduresOf = oncePer((workspace: Workspace) => new Procedures(workspace));

class Procedures {
  /** The playground starts a conversation with it when it is next shown. */
  idToTry: string | undefined;
  readonly #loaded: Promise<void>;
  readonly #workspace: Workspace;
  readonly #documents: Collection<Procedure>;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#documents = new Collection(workspace, {
      noun: 'procedure',
      table: journaled(procedureTable(workspace.connection)),
    });
    this.#loaded = workspace.attempt('read the procedures', () => this.#documents.load());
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
    await this.#loaded;
    const outdated = this.all.filter((procedure) => !sameJson(procedure, this.#bound(procedure)));
    await this.#documents.put(...outdated.map((procedure) => this.#bound(procedure)));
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
