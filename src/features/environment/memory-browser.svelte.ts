import { ownerOf } from '../../app/run/scope.ts';
import type { Workspace } from '../../app/workspace.svelte.ts';
import { parseObjectText } from '../../schema/arguments-text.ts';
import { changedKeys, withKeysFrom } from '../../schema/json.ts';
import { MB, isLargerThan } from '../../schema/limits.ts';
import type { MemoryAddress, StoredMemory } from '../../storage/types.ts';
import { MAX_STORE_BYTES } from '../../tool/limits.ts';
import type { StoreScope } from '../../tool/types.ts';

/** Names a store in the list, and its unsaved edit among the typed texts. */
export function keyOf({ scope, owner, name }: MemoryAddress): string {
  return `memory:${JSON.stringify([scope, owner, name])}`;
}

/** The memory stores, as the Environment screen shows and edits them. */
export class MemoryBrowser {
  stores = $state.raw<StoredMemory[]>([]);
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Keeps the list up to date until the function that it gives is called. */
  watch(): () => void {
    return this.#workspace.watch('memory', 'read the memory stores', async () => {
      this.stores = await this.#workspace.data.store.memory();
    });
  }

  /** Makes an empty store for the current session or user. One that is there stays as it is. */
  add(name: string, scope: StoreScope): Promise<void> {
    const { conversation, metadata, store } = this.#workspace.data;
    const owner = ownerOf(scope, { ...conversation, metadata: metadata.ok ? metadata.value : {} });
    return store.update([{ address: { scope, owner, name }, change: (record) => record ?? {} }]);
  }

  /** Saves how the text differs from the record that it was typed over. Gives why it cannot, if it cannot. */
  async save(typedOver: StoredMemory, text: string): Promise<string | undefined> {
    const read = parseObjectText(text);
    if (!read.ok) return read.error;
    if (isLargerThan(JSON.stringify(read.value), MAX_STORE_BYTES))
      return `A store holds at most ${MAX_STORE_BYTES / MB} MB.`;
    const keys = changedKeys(typedOver.record, read.value);
    await this.#workspace.data.store.update([
      { address: typedOver, change: (latest = {}) => withKeysFrom(latest, read.value, keys) },
    ]);
    return undefined;
  }

  async clear(addresses: MemoryAddress[]): Promise<void> {
    await this.#workspace.data.store.update(
      addresses.map((address) => ({ address, change: () => undefined })),
    );
    for (const address of addresses) this.#workspace.typed.forget(keyOf(address));
  }
}
