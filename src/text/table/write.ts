import Papa from 'papaparse';
import type { Json } from '../../schema/types.ts';
import { errorOf, statusOf, valueText, type Column, type RowResult } from './results.ts';
import type { Separator } from './types.ts';

/** Text that a spreadsheet would evaluate. A signed number is not such text. */
const FORMULA = /^(?![-+]\d[\d.,]*(?:e[-+]?\d+)?%?$)(?:\s*[=+\-@＝＋－＠]|[\t\r])/i;

/** A table that came with semicolons goes back with them and with decimal commas, which its spreadsheet expects. */
export function resultsAsCsv(
  results: RowResult[],
  columns: Column[],
  separator: Separator | undefined,
): string {
  const hasSemicolons = separator === ';';
  const written = (value: Json | undefined): string =>
    typeof value === 'number' && hasSemicolons ? String(value).replace('.', ',') : valueText(value);
  const rows = results.map((result) => columns.map(({ read }) => written(read(result))));
  const text = Papa.unparse([columns.map(({ name }) => name), ...rows], {
    delimiter: hasSemicolons ? ';' : ',',
    escapeFormulae: FORMULA,
    // Some spreadsheets also cut at these.
    quotes: (cell: string) => /[;\t]/.test(cell),
  });
  // Without the mark, Excel does not take the file for UTF-8.
  return `\uFEFF${text}\r\n`;
}

export function resultsAsJsonLines(results: RowResult[]): string {
  const lines = results.map((result) => ({
    row: result.row.number,
    status: statusOf(result),
    arguments: result.arguments.ok ? result.arguments.value : undefined,
    output: result.run?.output,
    error: errorOf(result),
    warnings: result.run?.warnings.length ? result.run.warnings : undefined,
  }));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}
