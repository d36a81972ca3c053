import { SvelteSet } from 'svelte/reactivity';
import type { Queue, TableName, WriteOptions } from '../../storage/connection.ts';

/** A record with edits that the database does not have yet. */
export interface UnsavedRecord {
  readonly table: TableName;
  readonly key: string;
  /** Absent if the edit deletes it. */
  readonly value: unknown;
  /** Such as "a procedure". */
  readonly label: string;
  /** Why its last write failed. */
  readonly error: string | undefined;
  /** The next visit would save the edits if the tab closed now. */
  readonly isJournaled: boolean;
  save(): Promise<void>;
  discard(): void;
}

/** Runs the workspace's writes one at a time, in the order in which they were asked for, and knows what is not saved. */
export class WriteQueue implements Queue {
  readonly unsaved = new SvelteSet<UnsavedRecord>();
  readonly #writes = new SvelteSet<WriteOptions>();
  readonly #guards: (() => boolean)[] = [];
  #last: Promise<unknown> = Promise.resolve();

  get isWriting(): boolean {
    return this.#writes.size > 0;
  }

  get failed(): UnsavedRecord[] {
    return [...this.unsaved].filter(({ error }) => error !== undefined);
  }

  /** Sees every write that was asked for before it, and none after. */
  read<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => undefined);
    return result;
  }

  write<Value>(work: () => Promise<Value>, { mayBeDropped }: WriteOptions = {}): Promise<Value> {
    const write = { mayBeDropped };
    this.#writes.add(write);
    return this.read(() => work().finally(() => this.#writes.delete(write)));
  }

  /** Resolves when every write has succeeded or failed, those that were asked for meanwhile too. */
  async idle(): Promise<void> {
    const last = this.#last;
    await last;
    if (last !== this.#last) await this.idle();
  }

  retry(): void {
    for (const record of this.failed) void record.save();
  }

  /** Records from `table`, with its unsaved edits laid over them. */
  readonly overlay = <Item>(table: TableName, stored: Item[], keyOf: (item: Item) => string): Item[] => {
    const items = new Map<string, Item | undefined>(stored.map((item) => [keyOf(item), item]));
    for (const record of this.unsaved)
      if (record.table === table) items.set(record.key, record.value as Item);
    return [...items.values()].filter((item) => item !== undefined);
  };

  /** Adds a reason for `isAtRisk`. */
  guardUnload(isAtRisk: () => boolean): void {
    this.#guards.push(isAtRisk);
  }

  /** Closing the tab now would lose something. */
  get isAtRisk(): boolean {
    return (
      [...this.#writes].some(({ mayBeDropped }) => !mayBeDropped) ||
      [...this.unsaved].some(({ isJournaled }) => !isJournaled) ||
      this.#guards.some((isAtRisk) => isAtRisk())
    );
  }
}
