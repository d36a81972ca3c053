import { SvelteSet } from 'svelte/reactivity';
import { sameJson } from '../schema/json.ts';
import type { Change } from '../storage/connection.ts';
import type { Status, Summary } from '../storage/records.ts';

interface Entry extends Summary {
  sortKey: string;
  searchName: string;
  searchText: string;
}

interface Code {
  idsWith(words: string[]): Set<string>;
}

/** The tool list: summaries, the search and the selection. */
export class Library {
  /** Absent until it has loaded, which the first search asks for. */
  code = $state.raw<Code>();
  #query = $state('');
  #loadCode: (() => unknown) | undefined;
  /** `active` is all but the archived. */
  filter = $state<Status | 'active'>('active');
  isSelecting = $state(false);
  /** A tool that the search hides stays checked, but is not selected meanwhile. */
  readonly checked = new SvelteSet<string>();
  #sorted = $state.raw<Entry[]>([]);
  readonly #byId = new Map<string, Entry>();
  readonly #idByName = $derived(new Map(this.#sorted.map(({ name, id }) => [name, id])));

  constructor(loadCode?: () => unknown) {
    this.#loadCode = loadCode;
  }

  get query(): string {
    return this.#query;
  }

  set query(query: string) {
    this.#query = query;
    if (query.trim() === '') return;
    this.#loadCode?.();
    this.#loadCode = undefined;
  }

  readonly #listed = $derived(
    this.#sorted.filter(({ status }) =>
      this.filter === 'active' ? status !== 'archived' : status === this.filter,
    ),
  );

  readonly matches: Summary[] = $derived(withWords(this.#listed, this.query, this.code));
  readonly selectedIds: string[] = $derived(
    this.matches.flatMap(({ id }) => (this.checked.has(id) ? id : [])),
  );

  get all(): Summary[] {
    return this.#sorted;
  }

  /** Among all tools, whatever the list shows. */
  search(query: string): Summary[] {
    return withWords(this.#sorted, query);
  }

  idNamed(name: string): string | undefined {
    return this.#idByName.get(name);
  }

  find(id: string | undefined): Summary | undefined {
    return this.#byId.get(id ?? '');
  }

  apply({ written, deleted }: Omit<Change, 'tables'>): void {
    // Most edits change nothing that the list shows.
    const changed = written.filter((summary) => !isSame(summary, this.#byId.get(summary.id)));
    if (changed.length + deleted.length === 0) return;
    const entries = changed.map(entryOf);
    for (const entry of entries) this.#byId.set(entry.id, entry);
    for (const id of deleted) {
      this.#byId.delete(id);
      this.checked.delete(id);
    }
    // Starting from the old order leaves the sort little to do.
    this.#sorted = this.#sorted
      .concat(entries)
      .filter((entry) => this.#byId.get(entry.id) === entry)
      .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1));
  }

  showAll(): void {
    this.query = '';
    this.filter = 'active';
  }

  setChecked(ids: string[], isChecked: boolean): void {
    for (const id of ids) {
      if (isChecked) this.checked.add(id);
      else this.checked.delete(id);
    }
  }

  stopSelecting(): void {
    this.isSelecting = false;
    this.checked.clear();
  }
}

/** Those with every word in their name, description or language, or in their code. The closest come first. */
function withWords(entries: Entry[], query: string, code?: Code): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  const inName: Entry[] = [];
  const elsewhere: Entry[] = [];
  const inCode: Entry[] = [];
  const idsInCode = code?.idsWith(words);
  for (const entry of entries) {
    // The text starts with the name, and most entries fail this one test.
    if (hasAll(entry.searchText, words)) (hasAll(entry.searchName, words) ? inName : elsewhere).push(entry);
    else if (idsInCode?.has(entry.id)) inCode.push(entry);
  }
  return inName.concat(elsewhere, inCode);
}

function hasAll(text: string, words: string[]): boolean {
  return words.every((word) => text.includes(word));
}

function entryOf(summary: Summary): Entry {
  const { name, description, language = '' } = summary;
  const searchName = name.toLowerCase();
  // Padded, so that tool_2 sorts before tool_10.
  const sortKey = searchName.replace(/\d+/g, (digits) => digits.padStart(8, '0'));
  return { ...summary, sortKey, searchName, searchText: `${name} ${description} ${language}`.toLowerCase() };
}

function isSame(summary: Summary, known: Summary | undefined): boolean {
  return (
    [
      'name',
      'description',
      'language',
      'isOnServer',
      'status',
      'testCount',
      'failedTests',
      'testedFiles',
    ] as const
  ).every((field) => sameJson(summary[field], known?.[field]));
}
