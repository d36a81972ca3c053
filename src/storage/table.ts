import type { Change, TableName, Writing } from './connection.ts';

/** The fields to set. `null` deletes the record. */
export type Patch<Item> = Partial<Item> | null;

export interface Edit<Item> {
  key: string;
  /** The stored record that the first of these changes was made from. */
  base: Item | undefined;
  patch: Patch<Item>;
}

export interface Saved<Item> {
  /** `conflict`: nothing was written. `kept-both`: someone else's record was copied first. */
  outcome: 'saved' | 'conflict' | 'kept-both';
  stored: Item | undefined;
}

/** Where an edit waits until the database has it. */
export interface Journal<Item> {
  /** False if closing the tab would still lose some of it. */
  remember(edit: Edit<Item>): boolean;
  forget(edit: Edit<Item>): void;
}

/** How a collection reads and writes one kind of record. */
export interface Table<Item> {
  name: TableName;
  writesTo: TableName[];
  keyOf: (item: Item) => string;
  /** With no keys, all. A table that is always read whole may ignore them. */
  read: (keys?: string[]) => Promise<Item[]>;
  /** Applies the table's conflict policy. */
  save: (transaction: Writing, edit: Edit<Item>, change: Change) => Promise<Saved<Item>>;
  journal?: Journal<Item>;
  /** What shows beneath an unsaved edit, if not simply the stored record. */
  beneath?: (stored: Item, edit: Edit<Item>) => Item;
  /** The records that a write touched, which spares reading the whole table again. */
  keysIn?: (change: Change) => string[] | undefined;
}
