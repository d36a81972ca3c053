import Papa from 'papaparse';
import type { Separator, TextRecord } from './types.ts';

/** After each the parser starts again, so without a bound the time would be quadratic. */
export const MAX_BROKEN_QUOTES = 100;

/** The records that hold anything, up to `limit` of them. Lines must end in `\n`. */
export function splitRecords(text: string, separator: Separator, limit: number): TextRecord[] {
  const records: TextRecord[] = [];
  let rest = withoutSpacesAroundQuotes(text, separator);
  let [number, line] = [1, 1];

  function add(cells: string[], hasBrokenQuote: boolean): void {
    if (!isBlank(cells)) records.push({ number, line, cells, hasBrokenQuote });
    number += 1;
    line += cells.join('').split('\n').length;
  }

  /** Gives the offset of a record with a broken quote, if it meets one. */
  function parseRest(): number | undefined {
    let start = 0;
    let brokenAt: number | undefined;
    Papa.parse<string[]>(rest, {
      delimiter: separator,
      newline: '\n',
      step({ data, errors, meta }, parser) {
        if (errors.length > 0) brokenAt = start;
        else add(data, false);
        start = meta.cursor;
        if (brokenAt !== undefined || records.length >= limit) parser.abort();
      },
    });
    return brokenAt;
  }

  for (let broken = 0; broken < MAX_BROKEN_QUOTES && records.length < limit; broken++) {
    const brokenAt = parseRest();
    if (brokenAt === undefined) break;
    // An open quote would swallow the rows below it, so it is confined to its own line.
    const [brokenLine = ''] = rest.slice(brokenAt).split('\n', 1);
    add(brokenLine.split(separator), true);
    rest = rest.slice(brokenAt + brokenLine.length + 1);
  }
  return records;
}

/** People type `a, "b, c"`, where the parser would take the quotes for text. */
function withoutSpacesAroundQuotes(text: string, separator: Separator): string {
  const quotedCell = new RegExp(`(?<=^|[${separator}]) *("[^"]*(?:""[^"]*)*") *(?=[${separator}]|$)`, 'gm');
  return text.replace(quotedCell, '$1');
}

/** Empty, or the rule under the header of a Markdown table. */
function isBlank(cells: string[]): boolean {
  const isRule = (cell: string): boolean => cells.length > 2 && /^:?-{3,}:?$/.test(cell);
  const trimmed = cells.map((cell) => cell.trim());
  return trimmed.every((cell) => cell === '') || (trimmed[0] === '' && trimmed.filter(Boolean).every(isRule));
}

export function filledCells({ cells }: TextRecord): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}
