// Text to columns and rows. Nothing here knows a schema.
import { MB, isLargerThan } from '../limits.ts';
import type { Attempt } from '../types.ts';
import { looksLikeJson, readJson } from './read-json.ts';
import { readSeparated } from './read-separated.ts';
import { TABLE_LIMITS, type ReadOptions, type Table } from './types.ts';

/** Reads CSV, TSV, JSON or JSON Lines. A fault in one row is kept with that row. */
export function readTable(given: string, options: ReadOptions = {}): Attempt<Table, string> {
  const refuse = (error: string): Attempt<Table, string> => ({ ok: false, error });
  const { megabytes, rows: maxRows, columns: maxColumns } = TABLE_LIMITS;
  if (isLargerThan(given, megabytes * MB))
    return refuse(`The table is larger than the limit of ${megabytes} MB. Split it.`);

  const text = given
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n')
    // A Markdown fence goes, and its lines keep their numbers.
    .replace(/^(\s*)```.*([^]*\n)```\s*$/, '$1$2');
  const table = looksLikeJson(text) ? readJson(text, options.expected ?? []) : readSeparated(text, options);
  if (!table.ok) return table;

  const { columns, rows } = table.value;
  if (columns.length > maxColumns)
    return refuse(`The table has ${columns.length} columns; the limit is ${maxColumns}.`);
  if (rows.length > maxRows)
    return refuse(`The table has more rows than the limit of ${maxRows.toLocaleString('en-US')}. Split it.`);
  return table;
}
