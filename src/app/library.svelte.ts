import { SvelteSet } from 'svelte/reactivity';
import type { Change } from '../storage/connection.ts';
import type { Status, Summary } from '../storage/records.ts';

interface Entry extends Summary {
  sortKey: string;
  searchName: string;
  searchText: string;
}

/** The tool list: summaries, the search and the selection. */
export class Library {
  query = $state('');
  /** `active` is all but the archived. */
  filter = $state<Status | 'active'>('active');
  isSelecting = $state(false);
  /** A tool that the search hides stays checked, but is not selected meanwhile. */
  readonly checked = new SvelteSet<string>();
  #sorted = $state.raw<Entry[]>([]);
  readonly #byId = new Map<string, Entry>();
  readonly #idByName = $derived(new Map(this.#sorted.map(({ name, id }) => [name, id])));

  readonly #listed = $derived(
    this.#sorted.filter(({ status }) =>
      this.filter === 'active' ? status !== 'archived' : status === this.filter,
    ),
  );

  readonly matches: Summary[] = $derived(withWords(this.#listed, this.query));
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

/** Those with every word in their name, description or language. Matches in the name come first. */
function withWords(entries: Entry[], query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  const inName: Entry[] = [];
  const elsewhere: Entry[] = [];
  for (const entry of entries) {
    if (words.every((word) => entry.searchName.includes(word))) inName.push(entry);
    else if (words.every((word) => entry.searchText.includes(word))) elsewhere.push(entry);
  }
  return inName.concat(elsewhere);
}

function entryOf(summary: Summary): Entry {
  const { name, description, language = '' } = summary;
  const searchName = name.toLowerCase();
  // Padded, so that tool_2 sorts before tool_10.
  const sortKey = searchName.replace(/\d+/g, (digits) => digits.padStart(8, '0'));
  return { ...summary, sortKey, searchName, searchText: `${name} ${description} ${language}`.toLowerCase() };
}

function isSame(summary: Summary, known: Summary | undefined): boolean {
  return (['name', 'description', 'language', 'status', 'testCount', 'failedTests'] as const).every(
    (field) => summary[field] === known?.[field],
  );
}
