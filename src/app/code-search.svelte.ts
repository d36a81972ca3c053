import { sameJson } from '../schema/json.ts';
import type { Connection } from '../storage/connection.ts';
import type { StoredTool } from '../storage/records.ts';
import { modulesAmong } from '../tool/files.ts';
import type { Tool } from '../tool/types.ts';
import type { ProjectFiles } from './files/project-files.svelte.ts';
import type { Collection } from './store/collection.svelte.ts';

interface Searched {
  connection: Connection;
  tools: Collection<StoredTool>;
  files: ProjectFiles;
}

interface Code extends Pick<Tool, 'language' | 'source' | 'entry' | 'startup'> {
  id: string;
  lowerCase: string;
  attachedFiles: string[] | undefined;
}

/** The code of every tool, for the search. Reading it reads every tool, so it waits for the first search. */
export class CodeSearch {
  /** Wrapped, so that a change to one tool is news without a copy of the map. */
  #known = $state.raw({ byId: new Map<string, Code>() });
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
  readonly #allSources = $derived(
    Array.from(this.#known.byId.values(), ({ lowerCase }) => lowerCase).join('\n'),
  );

  readonly #modules = $derived.by(() =>
    modulesAmong(this.#workspace.files.view.set.files).map(([path, text]) => ({
      path,
      text: text.toLowerCase(),
    })),
  );

  /** The ids of the tools whose source, or a module that they use, has all the words. */
  idsWith(words: string[]): Set<string> {
    const { set } = this.#workspace.files.view;
    const hasAll = (text: string): boolean => words.every((word) => text.includes(word));
    const paths = new Set(this.#modules.flatMap(({ path, text }) => (hasAll(text) ? path : [])));
    const ids = new Set<string>();
    if (paths.size === 0 && !hasAll(this.#allSources)) return ids;
    for (const code of this.#known.byId.values()) {
      const isInModule =
        paths.size > 0 && set.usedBy(code, code.attachedFiles).some((path) => paths.has(path));
      if (isInModule || hasAll(code.lowerCase)) ids.add(code.id);
    }
    return ids;
  }

  #read(ids?: string[]): void {
    this.#reading = this.#reading.then(async () => {
      // Names and descriptions are still found when storage fails.
      const tools = await this.#workspace.tools.read(ids).catch(() => []);
      const { byId } = this.#known;
      const changed = tools.map(codeOf).filter((code) => !sameJson(code, byId.get(code.id)));
      for (const code of changed) byId.set(code.id, code);
      if (changed.length > 0) this.#known = { byId };
    });
  }
}

function codeOf({ id, draft: { tool, attachedFiles } }: StoredTool): Code {
  const { language, source, entry, startup } = tool;
  return { id, language, source, entry, startup, lowerCase: source?.toLowerCase() ?? '', attachedFiles };
}
