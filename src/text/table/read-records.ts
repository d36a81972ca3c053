// Separated text and sheets, from their records to a table.
import { failure, type Result } from '../../schema/types.ts';
import { findLayout } from './layout.ts';
import { describeRows, uniqueNames } from './names.ts';
import { MAX_BROKEN_QUOTES, filledCells, splitRecords } from './records.ts';
import { MAX_RECORDS, TABLE_LIMITS } from './types.ts';
import type { Cell, Layout, ReadOptions, TableRow, Separator, Table, TextRecord } from './types.ts';

const BROKEN_QUOTE = 'A quoted cell is not closed, or has a quote inside that is not doubled ("").';

/** Reads CSV, TSV and their kin. */
export function readSeparated(whole: string, options: ReadOptions): Result<Table, string> {
  // Spreadsheets obey this line, and do not show it as a row.
  const [hint = '', hinted] = /^"?sep=([\t;|,])"?[\t;|, ]*\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const separator = options.separator ?? (hinted as Separator | undefined);
  const layout = findLayout(text, { ...options, separator });
  const records = splitRecords(text, layout.separator, MAX_RECORDS);

  const header = records.find(({ number }) => number === layout.headerRow);
  const broken = records.filter(({ hasBrokenQuote }) => hasBrokenQuote);
  if (header?.hasBrokenQuote) return failure(`Row ${header.number}: ${BROKEN_QUOTE}`);
  if (broken.length >= MAX_BROKEN_QUOTES) {
    const error = `${MAX_BROKEN_QUOTES} or more rows have broken quotes. ${describeRows(broken)}: ${BROKEN_QUOTE}`;
    return failure(error);
  }

  const placed = hint ? records.map((record) => ({ ...record, line: record.line + 1 })) : records;
  return { ok: true, value: tableOfRecords(placed, layout) };
}

export function tableOfRecords(records: TextRecord[], layout: Layout): Table {
  const header = records.find(({ number }) => number === layout.headerRow);
  const above = records.filter(({ number }) => number < layout.headerRow);
  const below = records.filter(({ number }) => number > layout.headerRow);
  const isHeaderAgain = repeats(header);
  const body = below.filter((record) => !isHeaderAgain(record));
  // In a sheet no cell can have slipped into the next column, so one without a header is a column too.
  const measured = header && layout.separator ? [header] : records;
  const width = measured.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const positions = usedPositions(header ? [header, ...body] : body, width);
  const names = positions.map((at) => header?.cells[at]?.trim().replace(/\s+/g, ' ') || `Column ${at + 1}`);
  if (names.length > TABLE_LIMITS.columns) return { columns: names, rows: [], notes: [] };

  const rows = body.map((record): TableRow => ({
    number: record.number,
    line: record.line,
    cells: positions.map((at) => cleanCell((record.typed ?? record.cells)[at] ?? '', layout.trimsSpaces)),
    isShort: !record.typed && record.cells.length <= (positions.at(-1) ?? 0),
    extra: record.isHidden ? 'hidden' : undefined,
    problem: problemWith(record, width),
  }));
  const short = rows.filter(({ isShort }) => isShort);
  const notes = [
    !header && 'No row is taken for the header.',
    above.length > 0 && `${describeRows(above)}: skipped, above the header.`,
    body.length < below.length && `${describeRows(below.filter(isHeaderAgain))}: skipped, the header again.`,
    short.length > 0 && `${describeRows(short)}: fewer cells than columns, so the last ones count as empty.`,
  ].filter((note) => note !== false);
  return { columns: uniqueNames(names), rows, notes, layout };
}

/** Files that were joined keep their headers. In a single column, the name may as well be a value. */
function repeats(header: TextRecord | undefined): (record: TextRecord) => boolean {
  if (!header || filledCells(header).length < 2) return () => false;
  return ({ cells }) => header.cells.every((name, at) => name === cells[at]);
}

/** Leaves out the columns that have neither a name nor a value. */
function usedPositions(records: TextRecord[], width: number): number[] {
  const used = new Set<number>();
  for (const { cells } of records) cells.forEach((cell, at) => at < width && cell.trim() && used.add(at));
  return [...used].sort((first, second) => first - second);
}

function cleanCell(cell: Cell, trimsSpaces: boolean): Cell | undefined {
  if (typeof cell !== 'string') return cell;
  // Exports write ="00123" so that a spreadsheet keeps the zeros.
  return (trimsSpaces ? cell.trim() : cell).replace(/^="([^"]*)"$/, '$1') || undefined;
}

function problemWith({ cells, hasBrokenQuote }: TextRecord, width: number): string | undefined {
  if (hasBrokenQuote) return BROKEN_QUOTE;
  return cells.slice(width).some((cell) => cell.trim())
    ? `The row has ${cells.length} cells and the header has ${width}. Put quotes around a cell that holds the separator.`
    : undefined;
}
