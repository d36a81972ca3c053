// A workbook's cell as the value that it holds, which is often not the text that its format shows.
import { dateToSerial, formatValue, serialToDate, type Cell as SourceCell } from 'hucre';
import type { Cell, SheetCell } from './types.ts';

export interface WorkbookFacts {
  is1904: boolean;
  /** A program wrote it, and left its formulas for the spreadsheet to work out. */
  isUncalculated: boolean;
}

/** As many as a spreadsheet keeps. */
const DIGITS = 15;
const HOUR_MS = 3_600_000;

/** `cell` is read in the 1904 date system, whichever the workbook has. */
export function sheetCell(cell: Partial<SourceCell>, facts: WorkbookFacts): Cell {
  const { value = null, formula, type, style } = cell;
  const format = style?.numFmt ?? '';
  if (type === 'error') return { text: String(value), problem: 'is an error in the workbook' };
  if (formula !== undefined && (value === null || (facts.isUncalculated && isPlaceholder(value))))
    return {
      text: `=${formula}`,
      problem: 'has no saved value. Open the workbook in a spreadsheet, and save it',
    };
  if (value instanceof Date) return dateCell(dateToSerial(value, true), format, facts);
  if (typeof value === 'boolean') return { json: String(value) };
  if (typeof value !== 'number') return value ?? '';
  // The sum of 0.1 and 0.2 is saved with a tail that the spreadsheet never shows.
  return numberCell(formula === undefined ? value : Number(value.toPrecision(DIGITS)), format);
}

function isPlaceholder(value: SourceCell['value']): boolean {
  return value instanceof Date ? dateToSerial(value, true) === 0 : !value;
}

function numberCell(value: number, format: string): SheetCell {
  // The later sections are for negative numbers, zero and text.
  const [marks = ''] = withoutLiterals(format).split(';');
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

function dateCell(serial: number, format: string, { is1904 }: WorkbookFacts): Cell {
  const value = serialToDate(serial, is1904);
  if (!(value.getUTCFullYear() <= 9999)) return { text: '####', problem: 'is a date that is out of range' };
  const marks = withoutLiterals(format);
  // A format with no day may also hide the date of a moment, but hardly one in the calendar's first year.
  const isTimeAlone = /[hs]/i.test(marks) && !/[dy]/i.test(marks) && serial < 366;
  if (isTimeAlone || /\[(h+|m+|s+)\]/i.test(format)) return durationText(serial);
  const [day = '', clock = ''] = value
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  if (clock === '00:00:00' && !/h/i.test(marks)) return day;
  return { text: `${day} ${clock}`, day: /h/i.test(marks) ? undefined : day };
}

/** In whole milliseconds, since a third of a day is saved as a little less than eight hours. */
function durationText(days: number): string {
  const ms = Math.round(Math.abs(days) * 24 * HOUR_MS);
  const hours = String(Math.floor(ms / HOUR_MS)).padStart(2, '0');
  const rest = new Date(ms).toISOString().slice(13, 23).replace('.000', '');
  return `${days < 0 ? '-' : ''}${hours}${rest}`;
}

/** A format without its quoted text, colours, conditions and currency. */
function withoutLiterals(format: string): string {
  return format.replace(/"[^"]*"|\[[^\]]*\]|[_*].|\\[^-]/g, '');
}
