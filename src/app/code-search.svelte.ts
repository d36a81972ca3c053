import type { Connection } from '../storage/connection.ts';
import type { StoredTool } from '../storage/records.ts';
import { modulesAmong } from '../tool/files.ts';
import type { ProjectFiles } from './files/project-files.svelte.ts';
import type { Collection } from './store/collection.svelte.ts';

interface Searched {
  connection: Connection;
  tools: Collection<StoredTool>;
  files: ProjectFiles;
}

/** The code of every tool, for the search. Reading it reads every tool, so it waits for the first search. */
export class CodeSearch {
  #byId = $state.raw(new Map<string, { stored: StoredTool; source: string }>());
  #reading: Promise<void> = Promise.resolve();
  readonly #workspace: Searched;

  constructor(workspace: Searched) {
    this.#workspace = workspace;
    this.#read();
    workspace.connection.onChange(
      ({ written }) => written.length > 0 && this.#read(written.map(({ id }) => id)),
    );
  }

  /** One search of this is much quicker than one of each. */
  readonly #allSources = $derived(Array.from(this.#byId.values(), ({ source }) => source).join('\n'));

  readonly #modules = $derived.by(() =>
    modulesAmong(this.#workspace.files.view.set.files).map(([path, text]) => ({
      path,
      text: text.toLowerCase(),
    })),
  );

  /** The ids of the tools whose source, or a module that they use, has all the words. */
  idsWith(words: string[]): Set<string> {
    const { view } = this.#workspace.files;
    const hasAll = (text: string): boolean => words.every((word) => text.includes(word));
    const paths = new Set(this.#modules.flatMap(({ path, text }) => (hasAll(text) ? path : [])));
    const ids = new Set<string>();
    if (paths.size === 0 && !hasAll(this.#allSources)) return ids;
    for (const { stored, source } of this.#byId.values()) {
      if (hasAll(source) || (paths.size > 0 && view.namedBy(stored).some((path) => paths.has(path))))
        ids.add(stored.id);
    }
    return ids;
  }

  #read(ids?: string[]): void {
    this.#reading = this.#reading.then(async () => {
      // Names and descriptions are still found when storage fails.
      const tools = await this.#workspace.tools.read(ids).catch(() => []);
      const entries = tools.map(
        (stored) => [stored.id, { stored, source: stored.draft.tool.source?.toLowerCase() ?? '' }] as const,
      );
      this.#byId = new Map([...this.#byId, ...entries]);
    });
  }
}
