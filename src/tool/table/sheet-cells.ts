// A workbook's cell as the value that it holds, which is often not the text that its format shows.
import { dateToSerial, formatValue, type Cell as SourceCell } from 'hucre';
import type { Cell, SheetCell } from './types.ts';

export interface WorkbookFacts {
  is1904: boolean;
  /** A program wrote it, and left its formulas for the spreadsheet to work out. */
  isUncalculated: boolean;
}

/** As many as a spreadsheet keeps. */
const DIGITS = 15;

export function sheetCell(cell: Partial<SourceCell>, facts: WorkbookFacts): Cell {
  const { value = null, formula, type, style } = cell;
  const format = style?.numFmt ?? '';
  if (type === 'error') return { text: String(value), problem: 'is an error in the workbook' };
  if (formula !== undefined && (value === null || (facts.isUncalculated && isPlaceholder(value, facts))))
    return {
      text: `=${formula}`,
      problem: 'has no saved value. Open the workbook in a spreadsheet, and save it',
    };
  if (value instanceof Date) return dateCell(value, format, facts);
  if (typeof value === 'boolean') return { json: String(value) };
  if (typeof value !== 'number') return value ?? '';
  // The sum of 0.1 and 0.2 is saved with a tail that the spreadsheet never shows.
  return numberCell(formula === undefined ? value : Number(value.toPrecision(DIGITS)), format);
}

function isPlaceholder(value: SourceCell['value'], { is1904 }: WorkbookFacts): boolean {
  return value instanceof Date ? dateToSerial(value, is1904) === 0 : !value;
}

function numberCell(value: number, format: string): SheetCell {
  const marks = withoutLiterals(format);
  if (marks.includes('%')) {
    const text = `${Number((value * 100).toPrecision(DIGITS))}%`;
    return { text, number: text };
  }
  const number = String(value);
  // Such as 00000 for a postal code, or 000-0000.
  const isPadded = Number.isInteger(value) && /00|[0#]\W*-\W*[0#]/.test(marks) && !/[.,e/]/i.test(marks);
  const isRounded = Math.abs(value) >= 10 ** DIGITS && (!Number.isSafeInteger(value) || value % 10 === 0);
  return { text: isPadded ? formatValue(value, format) : number, number, isRounded };
}

function dateCell(value: Date, format: string, { is1904 }: WorkbookFacts): Cell {
  if (!(value.getUTCFullYear() <= 9999)) return { text: '####', problem: 'is a date that is out of range' };
  const serial = dateToSerial(value, is1904);
  if (/\[(h+|m+|s+)\]/i.test(format)) return formatValue(serial, '[hh]:mm:ss');
  const marks = withoutLiterals(format);
  const [day = '', clock = ''] = value
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  if (serial < 1 && !/[dy]/i.test(marks)) return clock;
  if (clock === '00:00:00' && !/h/i.test(marks)) return day;
  return { text: `${day} ${clock}`, day: /h/i.test(marks) ? undefined : day };
}

/** A format without its quoted text, colours, conditions and currency. */
function withoutLiterals(format: string): string {
  return format.replace(/"[^"]*"|\[[^\]]*\]|[_*].|\\[^-]/g, '');
}
