// Finds the separator and the header from the first rows. The parser's own guess is misled by titles and decimal commas.
import { looseName, nameStem } from './names.ts';
import { filledCells, splitRecords } from './records.ts';
import {
  SEPARATORS,
  type Layout,
  type ReadOptions,
  type Separator,
  type Sheet,
  type TextRecord,
} from './types.ts';

const SAMPLE = { rows: 50, characters: 200_000 };
/** The header is looked for among this many rows that hold something. */
const HEADER_DEPTH = 20;

export function findLayout(text: string, options: ReadOptions): Required<Layout> {
  const expected = new Set(options.expected?.map(looseName));
  const separators = options.separator ? [options.separator] : (Object.keys(SEPARATORS) as Separator[]);
  const candidates = separators.map((separator) => {
    const sample = splitRecords(text.slice(0, SAMPLE.characters), separator, SAMPLE.rows);
    const { top, matches, headerRow } = findHeader(sample, expected);
    return { separator, headerRow, score: top ? matches * 10 + regularity(sample, top) : 0 };
  });
  const best = candidates.reduce((first, second) => (second.score > first.score ? second : first));
  return {
    separator: best.separator,
    headerRow: options.headerRow ?? best.headerRow,
    trimsSpaces: options.trimsSpaces ?? true,
  };
}

export function findSheetLayout({ records }: Sheet, options: ReadOptions): Layout {
  const { headerRow } = findHeader(records.slice(0, SAMPLE.rows), new Set(options.expected?.map(looseName)));
  return { headerRow: options.headerRow ?? headerRow, trimsSpaces: options.trimsSpaces ?? true };
}

/** Of the sheets that are not hidden, the first with the most expected names. */
export function findSheet(sheets: Sheet[], names: string[]): Sheet | undefined {
  const expected = new Set(names.map(looseName));
  const scores = sheets.map(({ records, isHidden }) =>
    isHidden ? -1 : findHeader(records.slice(0, SAMPLE.rows), expected).matches,
  );
  return sheets[scores.indexOf(Math.max(...scores))];
}

function findHeader(
  sample: TextRecord[],
  expected: Set<string>,
): { top: TextRecord | undefined; matches: number; headerRow: number } {
  const top = topRow(sample, expected);
  const matches = top ? countMatches(top, expected) : 0;
  return { top, matches, headerRow: top && (matches > 0 || !holdsData(top)) ? top.number : 0 };
}

/** The row with the most expected names; without any, the first that is too full to be a title. */
function topRow(sample: TextRecord[], expected: Set<string>): TextRecord | undefined {
  const widths = sample.map((record) => filledCells(record).length).sort((first, second) => first - second);
  const usualWidth = widths[widths.length >> 1] ?? 0;
  const candidates = sample.slice(0, HEADER_DEPTH);
  const firstFull = candidates.find((record) => filledCells(record).length > usualWidth / 2);
  const matches = candidates.map((record) => {
    const count = countMatches(record, expected);
    // Far more likely a value that happens to be an input's name.
    const isInData = count === 1 && usualWidth > 1 && record.number > (firstFull?.number ?? 0);
    return isInData ? 0 : count;
  });
  const most = Math.max(0, ...matches);
  return most > 0 ? candidates[matches.indexOf(most)] : firstFull;
}

function countMatches(record: TextRecord, expected: Set<string>): number {
  const names = new Set(filledCells(record).flatMap((cell) => [looseName(cell), nameStem(cell)]));
  return [...expected].filter((name) => names.has(name)).length;
}

/** Numbers and dates are not names. */
function holdsData(record: TextRecord): boolean {
  return filledCells(record).some((cell) => /^[-+]?\d[\d.,:/ -]*$/.test(cell));
}

/** The share of rows that are as wide as the top one, and 1 more if the separator does cut most of them. */
function regularity(sample: TextRecord[], top: TextRecord): number {
  const share = (test: (width: number) => boolean): number =>
    sample.filter(({ cells, hasBrokenQuote }) => !hasBrokenQuote && test(cells.length)).length /
    sample.length;
  const cutsRows = top.cells.length > 1 && share((width) => width > 1) >= 0.5;
  return share((width) => width === top.cells.length) + Number(cutsRows);
}
