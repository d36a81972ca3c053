/** Text, or a value of a JSON file as it was written there, so that no digit is lost before its type is known. */
export type Cell = string | { json: string };

export interface Row {
  /** As the person counts: the row in a spreadsheet, the item of a JSON list, the line of JSON Lines. */
  number: number;
  /** Where it starts in the text. */
  line: number;
  /** One for each column; `undefined` where it is empty. */
  cells: (Cell | undefined)[];
  /** Why the cells cannot be trusted. */
  problem?: string;
}

/** Of separators that fit a text equally well, the first is taken. */
export const SEPARATORS = { '\t': 'Tab', ';': 'Semicolon', '|': 'Bar', ',': 'Comma' } as const;
export type Separator = keyof typeof SEPARATORS;

/** How separated text is cut up. */
export interface Layout {
  separator: Separator;
  /** The number of the row that names the columns, or 0 if none does. */
  headerRow: number;
  trimsSpaces: boolean;
}

export interface Table {
  /** No two are the same. */
  columns: string[];
  rows: Row[];
  /** What was skipped or assumed, for the person to check. */
  notes: string[];
  /** Absent for JSON and JSON Lines. */
  layout?: Layout;
}

export interface ReadOptions extends Partial<Layout> {
  /** Column names that are hoped for. They help to find the header and the separator. */
  expected?: string[];
}

export const TABLE_LIMITS = { megabytes: 16, rows: 100_000, columns: 500 } as const;

export function cellText(cell: Cell | undefined): string {
  return typeof cell === 'object' ? cell.json : (cell ?? '');
}

/** A cell's text as a message quotes it. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}
