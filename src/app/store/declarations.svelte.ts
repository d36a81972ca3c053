import type { Change } from '../../storage/connection.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { Tool } from '../../tool/types.ts';
import { mayUse, storeKey } from '../run/access.ts';
import type { Collection } from './collection.svelte.ts';

type Declared = Pick<Tool, 'name' | 'stores'> & { id: string; secrets: string[] };

/** The secrets and stores that the workspace's tools declare. Finding them reads every tool, so it waits until needed. */
export class Declarations {
  readonly #tools: Collection<StoredTool>;
  #byTool = $state.raw(new Map<string, Declared>());
  #reading: Promise<void> | undefined;

  constructor(tools: Collection<StoredTool>) {
    this.#tools = tools;
  }

  get all(): Declared[] {
    return [...this.#byTool.values()];
  }

  isSecret(name: string): boolean {
    return this.all.some(({ secrets }) => secrets.includes(name));
  }

  /** They are up to date once this ends. */
  load(): Promise<void> {
    return (this.#reading ??= this.#read());
  }

  takeChange({ written, deleted }: Change): void {
    if (!this.#reading || written.length + deleted.length === 0) return;
    const ids = written.map(({ id }) => id);
    this.#reading = this.#reading.then(() => this.#read(ids, deleted));
  }

  async #read(ids?: string[], deleted: string[] = []): Promise<void> {
    // Tools still run when storage fails, each with its own declarations.
    const tools = await this.#tools.read(ids).catch(() => []);
    const byTool = new Map(this.#byTool);
    for (const id of deleted) byTool.delete(id);
    for (const tool of tools) byTool.set(tool.id, declaredBy(tool));
    this.#byTool = byTool;
  }
}

function declaredBy({ id, draft, published, isArchived, provenance, grants }: StoredTool): Declared {
  const { tool } = draft;
  const variables = [draft, published].flatMap((version) => version?.tool.variables ?? []);
  // An imported tool must not widen the scope of a store that it is not even allowed to use.
  const stores = tool.stores?.filter(
    ({ name }) => !isArchived && mayUse({ tool, provenance, grants }, 'stores', storeKey(tool, name)),
  );
  return {
    id,
    name: tool.name,
    stores,
    secrets: variables.flatMap(({ name, secret }) => (secret ? name : [])),
  };
}
