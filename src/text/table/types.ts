import { truncate } from '../../schema/limits.ts';

/** Text, or a value of a JSON file as it was written there, so that no digit is lost before its type is known. */
export type Cell = string | { json: string } | SheetCell;

/** A cell of a workbook that holds more than its text. */
export interface SheetCell {
  text: string;
  /** With a decimal point, and all its digits. */
  number?: string;
  /** The number is so long that the spreadsheet will have turned its last digits into zeros. */
  isRounded?: boolean;
  /** The date alone, where the format hides the time. */
  day?: string;
  /** Why it has no value. */
  problem?: string;
}

export interface TableRow {
  /** As the person counts: the row in a spreadsheet, the item of a JSON list, the line of JSON Lines. */
  number: number;
  /** Where it starts in the text. */
  line: number;
  /** One for each column; `undefined` where it is empty. */
  cells: (Cell | undefined)[];
  /** Why the cells cannot be trusted. */
  problem?: string;
  /** It has fewer separators than the header. */
  isShort?: boolean;
  /** Why it may not be data. */
  extra?: 'footer' | 'subtotal' | 'comment' | 'hidden';
}

/** A row of separated text or of a sheet, before it is known which row is the header. */
export interface TextRecord {
  number: number;
  line: number;
  cells: string[];
  hasBrokenQuote: boolean;
  /** Only in a sheet. */
  typed?: Cell[];
  isHidden?: boolean;
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  records: TextRecord[];
}

/** Of separators that fit a text equally well, the first is taken. */
export const SEPARATORS = { '\t': 'Tab', ';': 'Semicolon', '|': 'Bar', ',': 'Comma' } as const;
export type Separator = keyof typeof SEPARATORS;

/** How separated text, or a sheet, is cut up. */
export interface Layout {
  /** A sheet has none. */
  separator?: Separator;
  /** The number of the row that names the columns, or 0 if none does. */
  headerRow: number;
  trimsSpaces: boolean;
}

export interface Table {
  /** No two are the same. */
  columns: string[];
  rows: TableRow[];
  /** What was skipped or assumed, for the person to check. */
  notes: string[];
  /** Absent for JSON and JSON Lines. */
  layout?: Layout;
}

export interface ReadOptions extends Partial<Layout> {
  /** Column names that are hoped for. They help to find the header and the separator. */
  expected?: string[];
}

export const TABLE_LIMITS = { megabytes: 16, rows: 100_000, columns: 500, unpackedMegabytes: 64 } as const;
/** With room for the header and what stands above it, so that a table past the limit is still seen to be. */
export const MAX_RECORDS = TABLE_LIMITS.rows + 1000;

export function cellText(cell: Cell | undefined): string {
  if (typeof cell !== 'object') return cell ?? '';
  return 'json' in cell ? cell.json : cell.text;
}

/** A cell's text as a message quotes it. */
export function quoted(text: string): string {
  return `"${truncate(text, 60)}"`;
}
