import type { DocumentStore, StoredDocument } from '../storage/document-store.ts';
import { countOf } from './notices.svelte.ts';
import type { Workspace } from './workspace.svelte.ts';

/** A table as it is now. An edit shows at once and is saved behind it, and another tab's is taken up. */
export class LiveDocuments<Item extends StoredDocument> {
  all = $state.raw<Item[]>([]);
  isLoaded = $state(false);
  readonly loaded: Promise<void>;
  readonly #store: DocumentStore<Item>;
  readonly #workspace: Workspace;
  readonly #noun: string;
  #edits = 0;
  #unsavedEdits = 0;
  /** Writes that were heard of and are not known to be ours. Reading all again after our own would be slow. */
  #unreadWrites = 1;

  constructor(store: DocumentStore<Item>, workspace: Workspace, noun: string) {
    this.#store = store;
    this.#workspace = workspace;
    this.#noun = noun;
    this.loaded = this.#catchUp();
    store.onChange(() => {
      this.#unreadWrites++;
      void this.#catchUp();
    });
  }

  find(id: string | undefined): Item | undefined {
    return this.all.find((item) => item.id === id);
  }

  put(item: Item): Promise<void> {
    this.all = [...this.all.filter(({ id }) => id !== item.id), item];
    return this.#write('save', () => this.#store.put(item));
  }

  delete(id: string): Promise<void> {
    this.all = this.all.filter((item) => item.id !== id);
    return this.#write('delete', () => this.#store.delete(id));
  }

  async #write(verb: string, work: () => Promise<void>): Promise<void> {
    this.#edits++;
    this.#unsavedEdits++;
    await this.#workspace.attempt(`${verb} the ${this.#noun}`, async () => {
      await work();
      this.#unreadWrites--;
    });
    this.#unsavedEdits--;
    await this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    if (this.#unsavedEdits > 0 || this.#unreadWrites === 0) return;
    const edits = this.#edits;
    await this.#workspace.attempt(`read the ${this.#noun}s`, async () => {
      const { items, damagedCount } = await this.#store.all();
      // What was typed meanwhile is newer, and its own write catches up again.
      if (this.#edits !== edits) return;
      if (damagedCount > 0 && !this.isLoaded)
        this.#workspace.notices.warn(`${countOf(damagedCount, `damaged ${this.#noun}`)} cannot be shown.`);
      this.#unreadWrites = 0;
      this.all = items;
      this.isLoaded = true;
    });
  }
}
