import { sameJson, withoutUndefined } from '../../schema/json.ts';
import type { TableName } from '../../storage/connection.ts';
import type { Edit, Patch, Saved } from '../../storage/table.ts';
import type { UnsavedRecord, WriteQueue } from './write-queue.svelte.ts';

export interface EntryOwner<Item> {
  table: TableName;
  queue: WriteQueue;
  label(item: Item | undefined): string;
  save(entry: Entry<Item>): Promise<void>;
  /** Where an edit waits until the database has it. `remember` gives false if it could not take it. */
  journal?: { remember(edit: Edit<Item>): boolean; forget(patch: Patch<Item>): void };
}

/** One record of a collection: what is stored, with this tab's unsaved edits laid over it. */
export class Entry<Item> implements UnsavedRecord {
  readonly key: string;
  value = $state.raw<Item>();
  /** Someone else changed or deleted the record, and nothing is saved until the person chooses. */
  conflict = $state.raw<{ theirs: Item | undefined }>();
  error = $state<string>();
  isJournaled = false;
  #stored: Item | undefined;
  #patch = $state.raw<Patch<Item>>();
  readonly #owner: EntryOwner<Item>;

  constructor(key: string, owner: EntryOwner<Item>) {
    this.key = key;
    this.#owner = owner;
  }

  get table(): TableName {
    return this.#owner.table;
  }

  get label(): string {
    return this.#owner.label(this.value);
  }

  /** What is still to be saved. */
  get edit(): Edit<Item> | undefined {
    return this.#patch === undefined ? undefined : { key: this.key, base: this.#stored, patch: this.#patch };
  }

  /** Shows the change at once. It is for the caller to have it saved. */
  change(patch: Patch<Item>): this {
    this.#set(this.#stored, patch && { ...this.#patch, ...patch });
    const { edit } = this;
    this.isJournaled = (edit && this.#owner.journal?.remember(edit)) ?? false;
    return this;
  }

  /** A change that also removes the fields which `item` lacks. */
  replace(item: Item): this {
    const cleared = Object.keys({ ...this.#stored, ...this.#patch }).map((field) => [field, undefined]);
    return this.change({ ...(Object.fromEntries(cleared) as Partial<Item>), ...item });
  }

  save(): Promise<void> {
    return this.#owner.save(this);
  }

  /** Drops the unsaved edits, and ends a conflict with the other side's record. */
  discard(): void {
    this.#settle(this.conflict?.theirs ?? this.#stored);
  }

  /** Ends a conflict by taking the other side's record as the one that the edits replace. */
  rebase(): void {
    this.#set(this.conflict?.theirs ?? this.#stored, this.#patch);
    this.conflict = undefined;
  }

  /** What a read found. Unsaved edits keep their base, so that their write notices a conflict. */
  takeRead(stored: Item): void {
    if (this.#patch === undefined) this.#settle(stored);
  }

  takeWrite({ patch }: Edit<Item>, { outcome, stored }: Saved<Item>): void {
    // The edits were discarded meanwhile.
    if (this.#patch === undefined) return stored && this.#settle(stored);
    this.error = undefined;
    this.conflict = outcome === 'conflict' ? { theirs: stored } : undefined;
    if (this.conflict) return;
    if (patch === this.#patch) this.#settle(stored);
    else this.#set(stored, this.#patch);
  }

  #settle(stored: Item | undefined): void {
    if (this.#patch) this.#owner.journal?.forget(this.#patch);
    this.conflict = this.error = undefined;
    this.#set(stored && sharingFields(stored, this.value), undefined);
  }

  #set(stored: Item | undefined, patch: Patch<Item> | undefined): void {
    this.#stored = stored;
    this.#patch = patch;
    if (patch === undefined) {
      this.value = stored;
      this.#owner.queue.unsaved.delete(this);
    } else {
      this.value = patch === null ? undefined : (withoutUndefined({ ...stored, ...patch }) as Item);
      this.#owner.queue.unsaved.add(this);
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
