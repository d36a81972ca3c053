import { sameJson, withoutUndefined } from '../../schema/json.ts';
import type { TableName } from '../../storage/connection.ts';
import type { Edit, Patch, Saved, Table } from '../../storage/table.ts';
import type { UnsavedRecord, WriteQueue } from './write-queue.svelte.ts';

export interface EntryOwner<Item> {
  table: Table<Item>;
  queue: WriteQueue;
  label(item: Item | undefined): string;
  save(entry: Entry<Item>): Promise<void>;
}

/** One record of a collection: what is stored, with this tab's unsaved edits laid over it. */
export class Entry<Item> implements UnsavedRecord {
  readonly key: string;
  value = $state.raw<Item>();
  /** What is still to be saved. */
  edit = $state.raw<Edit<Item>>();
  /** What someone else did to the record. Nothing is saved until the person chooses. */
  conflict = $state<'changed' | 'deleted'>();
  error = $state<string>();
  isJournaled = false;
  /** The latest that is known. It outlasts a deletion by someone else. */
  stored: Item | undefined;
  readonly #owner: EntryOwner<Item>;

  constructor(key: string, owner: EntryOwner<Item>) {
    this.key = key;
    this.#owner = owner;
  }

  get table(): TableName {
    return this.#owner.table.name;
  }

  get label(): string {
    return this.#owner.label(this.value);
  }

  /** Shows the change at once. It is for the caller to have it saved. */
  change(patch: Patch<Item>, base = this.edit ? this.edit.base : this.stored): this {
    const edit = { key: this.key, base, patch: patch && { ...this.edit?.patch, ...patch } };
    this.edit = edit;
    this.isJournaled = this.#owner.table.journal?.remember(edit) ?? false;
    this.#owner.queue.unsaved.add(this);
    this.#show();
    return this;
  }

  /** A change that also removes the fields which `item` lacks. */
  replace(item: Item): this {
    const cleared = Object.keys({ ...this.stored, ...this.edit?.patch }).map((field) => [field, undefined]);
    return this.change({ ...(Object.fromEntries(cleared) as Partial<Item>), ...item });
  }

  save(): Promise<void> {
    return this.#owner.save(this);
  }

  /** Drops the unsaved edits, which also ends a conflict. */
  discard(): void {
    if (this.edit) this.#owner.table.journal?.forget(this.edit);
    this.edit = this.conflict = this.error = undefined;
    this.#owner.queue.unsaved.delete(this);
    this.#show();
  }

  takeRead(stored: Item | undefined): void {
    if (!stored) this.conflict = 'deleted';
    else if (!this.edit) this.conflict = undefined;
    this.stored = stored ? sharingFields(stored, this.value) : this.stored;
    this.#show();
  }

  takeWrite(written: Edit<Item>, { outcome, stored }: Saved<Item>): void {
    this.error = undefined;
    if (outcome === 'conflict') {
      this.conflict = 'changed';
      return this.takeRead(stored);
    }
    this.conflict = undefined;
    this.stored = stored && sharingFields(stored, this.value);
    if (written === this.edit) this.discard();
    else this.#show();
  }

  #show(): void {
    const { stored, edit } = this;
    if (!edit) this.value = stored;
    else if (!edit.patch) this.value = undefined;
    else {
      const visible = stored && this.#owner.table.beneath?.(stored, edit);
      this.value = withoutUndefined({ ...(visible ?? stored), ...edit.patch }) as Item;
    }
  }
}

/** A read gives new objects. Keeping the equal ones that are on screen spares all that is derived from them. */
function sharingFields<Item>(fresh: Item & {}, known: Item | undefined): Item {
  const fields = Object.entries(fresh).map(([name, value]: [string, unknown]) => {
    const knownValue = known?.[name as keyof Item];
    return [name, sameJson(knownValue, value) ? knownValue : value];
  });
  return Object.fromEntries(fields) as Item;
}
