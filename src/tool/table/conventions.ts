// The same text means different things in different countries. This settles which, or says that it cannot.

export const CONVENTIONS = {
  decimal: { label: 'Numbers', ways: { point: 'Decimal point: 1,234.5', comma: 'Decimal comma: 1.234,5' } },
  dateOrder: { label: 'Dates', ways: { dayFirst: 'Day first: 31/12', monthFirst: 'Month first: 12/31' } },
  percent: { label: 'Percentages', ways: { fraction: '50% is 0.5', whole: '50% is 50' } },
} as const;

export type Convention = keyof typeof CONVENTIONS;
export type Way = { [Name in Convention]: keyof (typeof CONVENTIONS)[Name]['ways'] }[Convention];
export type Ways = Partial<Record<Convention, Way>>;

/** What a text means in each way of writing in which it means anything. */
type Readings = Partial<Record<Way, string>>;

/** Picks among the readings of a text. */
export type Settle = (convention: Convention, text: string, readings: Readings) => string | undefined;

/** A cell that can be read in two ways, with nothing to say which is meant. */
export interface Doubt {
  convention: Convention;
  text: string;
  readings: Readings;
  /** Such as `Row 4, Price`. */
  place: string;
}

/** Learns from cells such as `1,5` and `31/01/2024`, which can be read in one way only, how to read the others. */
export class Evidence {
  /** The first doubt about each convention. */
  readonly doubts = new Map<Convention, Doubt>();
  /** The conventions on which the meaning of some cell depends. */
  readonly relevant = new Set<Convention>();
  readonly #byColumn = new Map<string, Set<Way>>();
  readonly #chosen: Ways;
  readonly #presumed: (text: string) => Way | undefined;

  constructor(chosen: Ways, presumed: (text: string) => Way | undefined) {
    this.#chosen = chosen;
    this.#presumed = presumed;
  }

  /** For a first pass over all the cells. */
  learner(column: string): Settle {
    const seen = this.#byColumn.get(column) ?? new Set();
    this.#byColumn.set(column, seen);
    return (_convention, _text, readings) => {
      const [only, other] = waysIn(readings);
      if (only && !other) seen.add(only);
      return only && readings[only];
    };
  }

  /** The person's choice holds, then what the same column shows, then what the whole table shows. */
  settler(column: string, place: string): Settle {
    return (convention, text, readings) => {
      const ways = waysIn(readings);
      const [first, second] = ways.map((way) => readings[way]);
      if (first === undefined || first === second) return first;
      const chosen = this.#chosen[convention];
      if (chosen || second !== undefined) this.relevant.add(convention);
      if (chosen) return readings[chosen];
      if (second === undefined) return first;

      const inColumn = ways.filter((way) => this.#byColumn.get(column)?.has(way));
      const inTable = ways.filter((way) => [...this.#byColumn.values()].some((seen) => seen.has(way)));
      const presumed = ways.filter((way) => way === this.#presumed(text));
      const [way, rival] = [inColumn, inTable, presumed].find((found) => found.length > 0) ?? [];
      if (way && !rival) return readings[way];
      if (!this.doubts.has(convention)) this.doubts.set(convention, { convention, text, readings, place });
      return undefined;
    };
  }
}

function waysIn(readings: Readings): Way[] {
  return (Object.keys(readings) as Way[]).filter((way) => readings[way] !== undefined);
}
