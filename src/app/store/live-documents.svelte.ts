import type { DocumentStore, StoredDocument } from '../../storage/document-store.ts';
import type { Workspace } from '../workspace.svelte.ts';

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
    const write = (): Promise<void> => this.#write(() => this.#putAndTell(item));
    return this.#workspace.unsavedDocuments.save({
      table: this.#store.table,
      item,
      label: `${/^[aeiou]/.test(this.#noun) ? 'an' : 'a'} ${this.#noun}`,
      write,
    });
  }

  delete(...ids: string[]): Promise<void> {
    this.all = this.all.filter(({ id }) => !ids.includes(id));
    for (const id of ids) this.#workspace.unsavedDocuments.discard(id);
    return this.#workspace.attempt(`delete the ${this.#noun}`, () =>
      this.#write(() => this.#store.delete(...ids)),
    );
  }

  async #putAndTell(item: Item): Promise<void> {
    const madeCopy = await this.#store.put(item);
    if (!madeCopy) return;
    // The table has more than this tab wrote.
    this.#unreadWrites++;
    this.#workspace.notices.warn(
      `Another tab changed this ${this.#noun} at the same time. Its version is kept as a copy, beside yours.`,
    );
  }

  async #write(work: () => Promise<void>): Promise<void> {
    this.#edits++;
    this.#unsavedEdits++;
    try {
      await work();
      this.#unreadWrites--;
    } finally {
      this.#unsavedEdits--;
      void this.#catchUp();
    }
  }

  async #catchUp(): Promise<void> {
    if (this.#unsavedEdits > 0 || this.#unreadWrites === 0) return;
    const edits = this.#edits;
    await this.#workspace.attempt(`read the ${this.#noun}s`, async () => {
      const items = await this.#store.all();
      // What was typed meanwhile is newer, and its own write catches up again.
      if (this.#edits !== edits) return;
      this.#unreadWrites = 0;
      this.all = this.#workspace.unsavedDocuments.over(this.#store.table, items);
      this.isLoaded = true;
    });
  }
}
