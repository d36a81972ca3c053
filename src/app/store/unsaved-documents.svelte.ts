import type { DocumentTable, StoredDocument } from '../../storage/document-store.ts';
import { causeOf } from '../notices.svelte.ts';

export interface DocumentEdit {
  table: DocumentTable;
  item: StoredDocument;
  /** Such as "a procedure". */
  label: string;
  write: () => Promise<void>;
}

/** Edits to documents that the database does not have yet. One that failed waits to be tried again. */
export class UnsavedDocuments {
  failures = $state.raw<(DocumentEdit & { cause: string })[]>([]);
  readonly #latest = new Map<string, DocumentEdit>();

  /** `stored` with the unsaved edits of its table laid over it. */
  over<Item extends StoredDocument>(table: DocumentTable, stored: Item[]): Item[] {
    const edited = [...this.#latest.values()].filter((edit) => edit.table === table);
    const items = [...stored, ...edited.map(({ item }) => item as Item)];
    return [...new Map(items.map((item) => [item.id, item])).values()];
  }

  async save(edit: DocumentEdit): Promise<void> {
    const { id } = edit.item;
    this.#latest.set(id, edit);
    try {
      await edit.write();
      if (this.#latest.get(id) === edit) this.discard(id);
    } catch (error) {
      if (this.#latest.get(id) === edit)
        this.failures = [...this.#failuresBut(id), { ...edit, cause: causeOf(error) }];
    }
  }

  async retry(): Promise<void> {
    await Promise.all([...this.#latest.values()].map((edit) => this.save(edit)));
  }

  discard(id: string): void {
    this.#latest.delete(id);
    this.failures = this.#failuresBut(id);
  }

  #failuresBut(id: string): typeof this.failures {
    return this.failures.filter(({ item }) => item.id !== id);
  }
}
