// Rows that are seldom meant as data. Only the person knows, since a company may well be named Total.
import { questionKey, type Question, type Ways } from './conventions.ts';
import { fixedSettler } from './evidence.ts';
import { describeRows } from './names.ts';
import { readNumber } from './numbers.ts';
import { cellText, quoted, type TableRow, type Table } from './types.ts';

const TOTAL = [
  '(?:sub-?|grand |sous-)?tota(?:ls?|l[ei]|ux|al|is|lt)',
  '(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis|betrag)?|razem|celkem|toplam|yhteensä|итого|всего',
  '(?:eind|sub)?totaal',
  '[合总總小][计計]|합계',
].join('|');
/** Such as `Total:`, `East Total` and `Total (3 items)`, but no sentence. */
const TOTAL_LABEL = new RegExp(`^(?:\\S+ ){0,2}[*_]*(?:${TOTAL})[*_:]*(?: \\S+){0,2}$`, 'iu');
/** At the end, this needs no number beside it: the sums may have been left out, or not been worked out. */
const BARE_TOTAL_LABEL = new RegExp(`^(?:${TOTAL}):?$`, 'iu');
/** These are common values too, so they count only at the start of the last rows. */
const STATISTIC_LABEL =
  /^(sum|suma|summa|somme|soma|average|avg|mean|median|count|all|overall|ergebnis|Σ|∑):?$/iu;
const NOTE = /^([*#©]|\S+( \S+)?: |(generated|exported|printed|end of)\b|\(?\d+ (rows|records)\b)/i;
const MAX_LABEL_LENGTH = 60;
/** The cells of a sum may be rounded for display. */
const ROUNDING = 0.015;
/** Fewer or smaller numbers than these often add up by chance. */
const UNLIKELY_SUM = { terms: 3, total: 10 };

const KINDS = {
  footer: {
    subject: 'Totals and notes',
    one: 'looks like a total or a note',
    many: 'look like totals or notes',
  },
  subtotal: { subject: 'Subtotals', one: 'looks like a subtotal', many: 'look like subtotals' },
  comment: { subject: 'Comments', one: 'looks like a comment', many: 'look like comments' },
  hidden: { subject: 'Hidden rows', one: 'is hidden in the sheet', many: 'are hidden in the sheet' },
} satisfies Record<NonNullable<TableRow['extra']>, object>;

export function markExtraRows({ rows, layout }: Table): TableRow[] {
  const firstShort = rows.findIndex((row) => filledTexts(row).length === 1);
  const lastFull = rows.findLastIndex((row) => filledTexts(row).length > 1);

  function isFooter(row: TableRow, at: number): boolean {
    const texts = filledTexts(row);
    if (texts.length === 1 && layout && lastFull >= 0 && firstShort > lastFull) {
      const isAfterGap = row.number - at > (rows[lastFull]?.number ?? 0) - lastFull;
      if (isAfterGap || row.isShort || NOTE.test(texts[0] ?? '')) return true;
    }
    if (layout && texts.length === 1 && BARE_TOTAL_LABEL.test(texts[0] ?? '')) return true;
    const hasLabel = isTotal(texts) || (STATISTIC_LABEL.test(texts[0] ?? '') && texts.some(isNumber));
    if (hasLabel || at < lastFull) return hasLabel;
    const above = rows.slice(0, at);
    return isSumOfRowsAbove(row, above) || (!texts.every(isNumber) && holdsUnlikelySum(row, above));
  }

  let end = rows.length;
  for (const [at, row] of [...rows.entries()].slice(1).reverse()) {
    if (!isFooter(row, at)) break;
    end = at;
  }
  return rows.map((row, at) => {
    if (row.extra || rows.length === 1) return row;
    if (at >= end) return { ...row, extra: 'footer' };
    const texts = filledTexts(row);
    if (layout && /^(#|\/\/) /.test(texts[0] ?? '') && texts.length === 1)
      return { ...row, extra: 'comment' };
    return isTotal(texts) ? { ...row, extra: 'subtotal' } : row;
  });
}

/** The rows to use, and a question for each kind of extra row. Until it is answered they are left out. */
export function chooseRows(rows: TableRow[], chosen: Ways): { rows: TableRow[]; questions: Question[] } {
  const keyOf = (kind: keyof typeof KINDS): string => questionKey('extraRows', KINDS[kind].subject);
  const kinds = new Set(rows.flatMap(({ extra }) => extra ?? []));
  const questions = [...kinds].map((kind): Question => {
    const found = rows.filter(({ extra }) => extra === kind);
    const { subject, one, many } = KINDS[kind];
    const sample = quoted(found.slice(0, 1).flatMap(filledTexts).join(', '));
    const text = `${describeRows(found)} ${found.length === 1 ? `${one}:` : `${many}, such as`} ${sample}.`;
    return { key: keyOf(kind), convention: 'extraRows', subject, text, way: chosen[keyOf(kind)] };
  });
  return { rows: rows.filter(({ extra }) => !extra || chosen[keyOf(extra)] === 'keep'), questions };
}

function filledTexts({ cells }: TableRow): string[] {
  return cells.map((cell) => cellText(cell).trim()).filter(Boolean);
}

function isTotal(texts: string[]): boolean {
  return (
    texts.some((text) => text.length <= MAX_LABEL_LENGTH && TOTAL_LABEL.test(text)) && texts.some(isNumber)
  );
}

function isNumber(text: string): boolean {
  return numberIn(text, 'point') !== undefined || numberIn(text, 'comma') !== undefined;
}

function numberIn(text: string, way: 'point' | 'comma'): number | undefined {
  const literal = readNumber(text, fixedSettler(way));
  return literal === undefined ? undefined : Number(literal);
}

/** A total with no known label: it lacks a cell that all the rows above have, and holds the sum of a column. */
function isSumOfRowsAbove({ cells }: TableRow, above: TableRow[]): boolean {
  const column = (at: number): string[] => above.map((row) => cellText(row.cells[at]));
  if (above.length < 2 || !cells.some((cell, at) => cell === undefined && column(at).every(Boolean)))
    return false;
  return cells.some((cell, at) =>
    (['point', 'comma'] as const).some((way) => {
      const total = numberIn(cellText(cell), way);
      if (!total) return false;
      const sum = column(at).reduce((soFar, text) => soFar + (numberIn(text, way) ?? 0), 0);
      return Math.abs(sum - total) < ROUNDING;
    }),
  );
}

/** A total that is as full as any row, such as `All regions, 19`. */
function holdsUnlikelySum({ cells }: TableRow, above: TableRow[]): boolean {
  return cells.some((cell, at) =>
    (['point', 'comma'] as const).some((way) => {
      let rest = numberIn(cellText(cell), way) ?? 0;
      if (rest <= UNLIKELY_SUM.total) return false;
      let terms = 0;
      for (const row of above) {
        const term = numberIn(cellText(row.cells[at]), way) ?? 0;
        rest -= term;
        if (term !== 0) terms += 1;
        // Every table comes here, and a long one would take seconds to add up.
        if (rest < -ROUNDING) return false;
      }
      return terms >= UNLIKELY_SUM.terms && rest < ROUNDING;
    }),
  );
}
