// Learns from cells such as `1,5` and `31/01/2024`, which can be read in one way only, how a column is written.
import {
  questionKey,
  wayLabel,
  type Convention,
  type Question,
  type Readings,
  type Settler,
  type Ways,
} from './conventions.ts';
import { quoted } from './types.ts';

/** The different texts of a column. One that is repeated proves no more than it did the first time. */
interface Tally {
  convention: Convention;
  /** By the only way in which they can be read, and then by row, since a list has several in one cell. */
  clear: Map<string, Map<number, string>>;
  ambiguous: Set<string>;
}

/** The way that the kind of file suggests for a text. */
type Presume = (convention: Convention, text: string) => string | undefined;

/** One cell may be a slip. */
const MIN_WITNESSES = 2;

export class Evidence {
  readonly questions = new Map<string, Question>();
  readonly #tallies = new Map<string, Tally>();
  readonly #shown = new Map<string, string | undefined>();
  readonly #chosen: Ways;
  readonly #presumed: Presume;

  constructor(chosen: Ways, presumed: Presume) {
    this.#chosen = chosen;
    this.#presumed = presumed;
  }

  /** For a first pass over all the cells. `onDoubt` is told if the second pass may read the cell differently. */
  learner(column: string, row: number, onDoubt: () => void): Settler {
    return {
      pick: (convention, text, readings) => {
        const [way, other] = waysIn(readings);
        if (way === undefined || isSameInAll(readings)) return way && readings[way];
        onDoubt();
        const key = questionKey(convention, column);
        const tally: Tally = this.#tallies.get(key) ?? { convention, clear: new Map(), ambiguous: new Set() };
        this.#tallies.set(key, tally);
        if (other) tally.ambiguous.add(text);
        else tally.clear.set(way, (tally.clear.get(way) ?? new Map<number, string>()).set(row, text));
        return readings[way];
      },
      ask: (convention) => {
        onDoubt();
        return this.#chosen[questionKey(convention, column)];
      },
      reject: onDoubt,
    };
  }

  /** For the second pass. `reject` is told why a cell has no reading. */
  settler(column: string, row: number, reject: Settler['reject']): Settler {
    const note = (convention: Convention, text: string, way: string | undefined): void => {
      const key = questionKey(convention, column);
      if (!this.questions.has(key))
        this.questions.set(key, {
          key,
          convention,
          subject: column,
          text: `Row ${row}, ${column}: ${text}`,
          way,
        });
      if (way === undefined) reject('waits for the answer to a question');
    };
    return {
      pick: (convention, text, readings) => {
        const [first, second] = waysIn(readings);
        if (first === undefined || isSameInAll(readings)) return first && readings[first];
        const key = questionKey(convention, column);
        const way = this.#chosen[key] ?? this.#wayShown(key);
        if (second !== undefined) {
          note(convention, `is ${quoted(text)} ${Object.values(readings).join(' or ')}?`, way);
        } else if (way === undefined) {
          // A column that agrees with itself is asked about at its first ambiguous cell, which shows what is at stake.
          if (this.#tallies.get(key)?.ambiguous.size) return readings[first];
          note(
            convention,
            `${quoted(text)} and other cells are written in different ways. Which is right?`,
            way,
          );
        } else if (way !== first) {
          note(convention, `is ${quoted(text)} right?`, way);
          reject(`is not written like the other cells (${wayLabel(convention, way)})`);
        } else if (this.#chosen[key]) note(convention, `is ${quoted(text)} right?`, way);
        return way && readings[way];
      },
      ask: (convention, question) => {
        const way = this.#chosen[questionKey(convention, column)];
        note(convention, question, way);
        return way;
      },
      reject,
    };
  }

  #wayShown(key: string): string | undefined {
    const tally = this.#tallies.get(key);
    if (tally && !this.#shown.has(key)) this.#shown.set(key, this.#decide(tally));
    return this.#shown.get(key);
  }

  /** What the column shows, else the whole table, else the kind of file. Any real disagreement leaves it open. */
  #decide(column: Tally): string | undefined {
    const table = [...this.#tallies.values()].filter(({ convention }) => convention === column.convention);
    const [inColumn, inTable] = [witnesses([column]), witnesses(table)];
    const ambiguous = column.ambiguous.size;
    const shown = leader(inColumn, ambiguous) ?? leader(inTable, ambiguous);
    if (ambiguous === 0) return shown ?? (inColumn.size === 1 ? [...inColumn.keys()][0] : undefined);

    const presumptions = new Set(
      [...column.ambiguous].map((text) => this.#presumed(column.convention, text)),
    );
    const [presumed] = presumptions.size === 1 ? presumptions : [];
    if (shown === undefined)
      return [...inTable.keys()].every((way) => way === presumed) ? presumed : undefined;
    const isAgainstColumn = inColumn.size > 0 && !inColumn.has(shown);
    if (isAgainstColumn) return undefined;
    if (presumed !== undefined) return presumed === shown ? shown : undefined;
    return column.convention !== 'dateOrder' || hasLikeDates(column, table, shown) ? shown : undefined;
  }
}

/** `13.04.2025` says nothing of `03/04/2025`, which another program wrote. */
function hasLikeDates({ ambiguous }: Tally, table: Tally[], way: string): boolean {
  const separatorOf = (date: string): string | undefined => /\D/.exec(date)?.[0];
  const dates = table.flatMap(({ clear }) => [...(clear.get(way)?.values() ?? [])]);
  const separators = new Set(dates.map(separatorOf));
  return [...ambiguous].every((date) => separators.has(separatorOf(date)));
}

/** The most texts in one column that can be read only in each way. One odd row may have an odd cell in several. */
function witnesses(tallies: Tally[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { clear } of tallies)
    for (const [way, texts] of clear)
      counts.set(way, Math.max(counts.get(way) ?? 0, new Set(texts.values()).size));
  return counts;
}

/** The way with as many witnesses as the cells that they would decide, and at most one odd cell against it. */
function leader(counts: Map<string, number>, ambiguous: number): string | undefined {
  const [[way, count] = [undefined, 0], [, against] = [undefined, 0]] = [...counts].sort(
    (a, b) => b[1] - a[1],
  );
  return count >= Math.max(MIN_WITNESSES, ambiguous) && against < MIN_WITNESSES ? way : undefined;
}

function waysIn(readings: Readings): string[] {
  return Object.keys(readings).filter((way) => readings[way] !== undefined);
}

function isSameInAll(readings: Readings): boolean {
  return new Set(Object.values(readings)).size === 1;
}

/** For text whose way of writing is known. A percentage is its number. */
export function fixedSettler(way: 'point' | 'comma'): Settler {
  return {
    pick: (_convention, _text, readings) => readings[way],
    ask: () => 'whole',
    reject: () => undefined,
  };
}
