import type { Suite } from '../../agent/evaluation/suite.ts';
import { readSuite, writeSuite } from '../../agent/evaluation/suite-file.ts';
import { oncePer } from '../../app/once-per.svelte.ts';
import { downloadRedacted } from '../../app/redaction/download.ts';
import { redactSuite } from '../../app/redaction/suite.ts';
import { screenHref } from '../../app/router.svelte.ts';
import { Collection } from '../../app/store/collection.svelte.ts';
import { relinked } from '../../app/suite-links.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { journaled } from '../../storage/document-journal.ts';
import { suiteTable, type StoredSuite } from '../../storage/evaluations.ts';
import { newId } from '../../storage/records.ts';
import { Runs } from './runs.svelte.ts';

/** A new suite offers every tool of a library that is no larger than this. */
const FEW_TOOLS = 12;

/** The person's suites. Every edit is saved. */
export class Suites {
  static readonly of = oncePer((workspace: Workspace) => new Suites(workspace));
  readonly runs: Runs;
  readonly #workspace: Workspace;
  readonly #documents: Collection<StoredSuite>;

  private constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#documents = new Collection(workspace, {
      noun: 'suite',
      table: journaled(suiteTable(workspace.connection)),
    });
    void workspace.attempt('read the suites', () => this.#documents.load());
    this.runs = new Runs(workspace);
  }

  /** Absent until they have been read. */
  get all(): StoredSuite[] | undefined {
    if (!this.#documents.isLoaded) return undefined;
    return this.#documents.all.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  find(id: string | undefined): StoredSuite | undefined {
    const suite = this.#documents.find(id);
    const { library } = this.#workspace;
    // Reading `all` makes what is derived from this follow a rename.
    return suite && library.all.length > 0 ? relinked(suite, library) : suite;
  }

  save(edited: StoredSuite): Promise<void> {
    return this.#documents.put(relinked(edited, this.#workspace.library));
  }

  create(): Promise<void> {
    const active = this.#workspace.library.all.filter(({ status }) => status !== 'archived');
    const tools = active.length <= FEW_TOOLS ? active.map(({ name }) => name) : [];
    return this.#add({ name: 'New suite', system: '', tools, cases: [] });
  }

  duplicate({ name, system, tools, cases }: Suite): Promise<void> {
    return this.#add({ name, system, tools, cases });
  }

  /** Gives the reason if the file is refused. */
  async import(file: File): Promise<string | undefined> {
    const read = await readSuite(file);
    if (!read.ok) return `${file.name} was not imported.\n${read.error}`;
    await this.#add(read.value);
    return undefined;
  }

  async export(suite: Suite): Promise<void> {
    const file = await downloadRedacted(this.#workspace, (redactor) =>
      writeSuite({
        ...suite,
        ...redactSuite(suite, (text, place) => redactor.data(text, place, 'input')),
      }),
    );
    if (file) this.#workspace.notices.tell(`Exported ${file.name}.`);
  }

  async delete(id: string): Promise<void> {
    await this.runs.deleteAllOf(id);
    await this.#documents.delete(id);
    this.#workspace.workbench.go(screenHref('evaluations'), { replace: true });
  }

  async #add(suite: Suite): Promise<void> {
    const id = newId();
    let { name } = suite;
    for (let count = 2; this.all?.some((other) => other.name === name); count++)
      name = `${suite.name} ${count}`;
    const saving = this.save({
      ...suite,
      id,
      name,
      links: [],
      plan: { modelIds: [], versions: 'draft', repeats: 3 },
    });
    this.#workspace.workbench.go(screenHref('evaluations', id));
    await saving;
  }
}
