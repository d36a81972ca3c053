import type { Change } from '../../storage/connection.ts';
import type { StoredTool } from '../../storage/records.ts';
import type { ToolStore } from '../../storage/tool-store.ts';

/** The names that any stored tool declares to be secret. Finding them reads every tool, so it waits until they are needed. */
export class DeclaredSecrets {
  readonly #tools: ToolStore;
  #byTool = $state.raw(new Map<string, string[]>());
  #reading: Promise<void> | undefined;

  constructor(tools: ToolStore) {
    this.#tools = tools;
  }

  has(name: string): boolean {
    return [...this.#byTool.values()].some((names) => names.includes(name));
  }

  /** `has` is up to date once this ends. */
  load(): Promise<void> {
    return (this.#reading ??= this.#read());
  }

  takeChange({ written, deleted }: Change): void {
    if (!this.#reading || written.length + deleted.length === 0) return;
    const ids = [...written.map(({ id }) => id), ...deleted];
    this.#reading = this.#reading.then(() => this.#read(ids));
  }

  async #read(ids?: string[]): Promise<void> {
    // Tools still run when storage fails, each with its own declarations.
    const tools = await this.#tools.getMany(ids).catch(() => undefined);
    if (!tools) return;
    const byTool = new Map(this.#byTool);
    for (const id of ids ?? []) byTool.delete(id);
    for (const tool of tools) byTool.set(tool.id, secretNamesOf(tool));
    this.#byTool = byTool;
  }
}

function secretNamesOf({ draft, published }: StoredTool): string[] {
  const variables = [draft, published].flatMap((version) => version?.tool.variables ?? []);
  return variables.flatMap(({ name, secret }) => (secret ? name : []));
}
