import { readSuite, writeSuite } from '../../agent/evaluation/suite-file.ts';
import type { Suite } from '../../agent/evaluation/suite.ts';
import { DocumentStore } from '../../storage/document-store.ts';
import { newId } from '../../storage/records.ts';
import { download } from '../download.ts';
import { causeOf } from '../notices.svelte.ts';
import { screenHref } from '../router.svelte.ts';
import { CONTENT_CHANGED, SecretFree } from '../secret-free.ts';
import type { Workspace } from '../workspace.svelte.ts';
import { isSuite, type StoredSuite } from './documents.ts';
import { relinked } from './links.ts';
import { withoutSecrets } from './prepare.ts';
import { Runs } from './runs.svelte.ts';

/** A new suite offers every tool of a library that is no larger than this. */
const FEW_TOOLS = 12;

const ofWorkspace = new WeakMap<Workspace, Suites>();

/** The person's suites. Every edit is saved. */
export class Suites {
  /** Absent until they have been read. */
  all = $state.raw<StoredSuite[]>();
  /** Why the latest edits are not stored. */
  saveFailure = $state<string>();
  readonly runs: Runs;
  readonly #workspace: Workspace;
  readonly #store: DocumentStore<StoredSuite>;
  readonly #unsaved = new Map<string, StoredSuite>();

  /** There is one for the life of the page, so that a run goes on behind other screens. */
  static of(workspace: Workspace): Suites {
    const suites = ofWorkspace.get(workspace) ?? new Suites(workspace);
    ofWorkspace.set(workspace, suites);
    return suites;
  }

  private constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#store = new DocumentStore(workspace.connection, 'suites', isSuite);
    this.runs = new Runs(workspace);
    const load = (): void => void workspace.attempt('read the suites', () => this.#load());
    this.#store.onChange(() => this.#unsaved.size === 0 && load());
    load();
    addEventListener('beforeunload', (event) => {
      if (this.#unsaved.size > 0 || this.runs.active) event.preventDefault();
    });
  }

  find(id: string | undefined): StoredSuite | undefined {
    const suite = this.all?.find((other) => other.id === id);
    const { library } = this.#workspace;
    // Reading `all` makes what is derived from this follow a rename.
    return suite && library.all.length > 0 ? relinked(suite, library) : suite;
  }

  async save(edited: StoredSuite): Promise<void> {
    const suite = relinked(edited, this.#workspace.library);
    this.#unsaved.set(suite.id, suite);
    this.#show(this.all ?? []);
    try {
      await this.#store.put(suite);
      if (this.#unsaved.get(suite.id) === suite) this.#unsaved.delete(suite.id);
      this.saveFailure = undefined;
    } catch (error) {
      this.saveFailure = causeOf(error);
    }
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

  export(suite: Suite): void {
    const { data, notices } = this.#workspace;
    const secretFree = new SecretFree(data.variables, []);
    const file = writeSuite({ ...suite, ...withoutSecrets(suite, secretFree) });
    download(file);
    notices.tell(`Exported ${file.name}.`);
    if (secretFree.hasChangedContent) notices.warn(CONTENT_CHANGED);
  }

  async delete(id: string): Promise<void> {
    await this.runs.deleteAllOf(id);
    this.#unsaved.delete(id);
    await this.#store.delete(id);
    this.#show(this.all?.filter((suite) => suite.id !== id) ?? []);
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

  async #load(): Promise<void> {
    this.#show(await this.#store.all());
  }

  #show(stored: StoredSuite[]): void {
    const byId = new Map([...stored.map((suite) => [suite.id, suite] as const), ...this.#unsaved]);
    this.all = [...byId.values()].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }
}
