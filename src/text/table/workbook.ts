// An .xlsx file as sheets of records. It runs in a worker, since a large one takes seconds.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readXlsx, type Sheet as SourceSheet } from 'hucre';
import { MB } from '../../schema/limits.ts';
import { failure, type Result } from '../../schema/types.ts';
import { sheetCell, type WorkbookFacts } from './sheet-cells.ts';
import { MAX_RECORDS, TABLE_LIMITS, cellText, type Sheet, type TextRecord } from './types.ts';

const SETTINGS = 'xl/workbook.xml';
const STYLES = 'xl/styles.xml';
/** Such as `[$₪-40D]` or `[$S/.-280A]`, whose letters the library takes for a day or a second. */
const CURRENCY_SIGN = /\[\$[\w$-]*[^\w$\]-][^\]"<]*\]/g;

/** The sheets that hold anything. */
export async function readWorkbook(bytes: Uint8Array): Promise<Result<Sheet[], string>> {
  try {
    const { size, settings, styles } = survey(bytes);
    const limit = TABLE_LIMITS.unpackedMegabytes;
    if (size > limit * MB)
      return failure(
        `Unpacked, the workbook has more than the limit of ${limit} MB. Save one sheet of it as CSV.`,
      );

    // Only in this date system can each number be had back from the date that the library makes of it.
    const options = { readStyles: true, dateSystem: '1904' } as const;
    const workbook = await readXlsx(withoutCurrencySigns(bytes, styles), options);
    const facts = {
      is1904: /\bdate1904="(1|true)"/.test(settings),
      isUncalculated: /\bfullCalcOnLoad="(1|true)"/.test(settings),
    };
    const sheets = workbook.sheets.map((sheet) => ({
      name: sheet.name,
      isHidden: !!(sheet.hidden ?? sheet.veryHidden),
      records: recordsOf(sheet, facts),
    }));
    const filled = sheets.filter(({ records }) => records.length > 0);
    return filled.length > 0 ? { ok: true, value: filled } : failure('The workbook is empty.');
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    return failure(`The file is damaged, has a password, or is not an .xlsx workbook (${detail}).`);
  }
}

/** The size that the zip declares, which the reader then holds each part to, and the XML of two small parts. */
function survey(bytes: Uint8Array): { size: number; settings: string; styles: string } {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!name) throw new RangeError('its directory is broken');
      size += originalSize;
      return [SETTINGS, STYLES].includes(name) && size <= TABLE_LIMITS.unpackedMegabytes * MB;
    },
  });
  const textOf = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  return { size, settings: textOf(SETTINGS), styles: textOf(STYLES) };
}

function withoutCurrencySigns(bytes: Uint8Array, styles: string): Uint8Array {
  const plain = styles.replace(CURRENCY_SIGN, '');
  return plain === styles ? bytes : zipSync({ ...unzipSync(bytes), [STYLES]: strToU8(plain) }, { level: 0 });
}

function recordsOf({ rows, cells, merges = [], rowDefs }: SourceSheet, facts: WorkbookFacts): TextRecord[] {
  const grid = rows.map((values, row) =>
    values.map((value, column) => sheetCell(cells?.get(`${row},${column}`) ?? { value }, facts)),
  );
  // A cell that is merged downwards belongs to each of its rows.
  for (const { startRow, endRow, startCol } of merges) {
    const [first, ...others] = grid.slice(startRow, endRow + 1);
    for (const row of others) if (row.some(Boolean)) row[startCol] = first?.[startCol] ?? '';
  }
  const records = grid.flatMap((values, row): TextRecord[] => {
    const width = values.findLastIndex((value) => cellText(value).trim()) + 1;
    if (width === 0) return [];
    const typed = values.slice(0, width);
    const isHidden = rowDefs?.get(row)?.hidden;
    return [
      { number: row + 1, line: row + 1, cells: typed.map(cellText), hasBrokenQuote: false, typed, isHidden },
    ];
  });
  return records.slice(0, MAX_RECORDS);
}
