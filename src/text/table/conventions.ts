// The same text means different things to different people. These are the ways, and the questions that choose one.

export const CONVENTIONS = {
  decimal: { label: 'Numbers', ways: { point: 'Decimal point: 1,234.5', comma: 'Decimal comma: 1.234,5' } },
  dateOrder: { label: 'Dates', ways: { dayFirst: 'Day first: 31/12', monthFirst: 'Month first: 12/31' } },
  percent: { label: 'Percentages', ways: { fraction: '50% is 0.5', whole: '50% is 50' } },
  listComma: { label: 'Commas', ways: { items: '1,5 is two items', number: '1,5 is one number' } },
  shortYear: {
    label: 'Two-digit years',
    ways: {
      from2000: '2000 to 2099',
      from1900: '1900 to 1999',
      from1930: '1930 to 2029',
      yearFirst: 'Year first: 24/12/31',
    },
  },
  // Any IANA zone or offset is a way too.
  timeZone: { label: 'Time zone', ways: { UTC: 'UTC' } },
  damaged: { label: 'Damaged cells', ways: { fail: 'Fail such rows', keep: 'Use as text' } },
  extraRows: { label: 'Rows', ways: { skip: 'Leave out', keep: 'Use as data' } },
} as const;

export type Convention = keyof typeof CONVENTIONS;

/** The person's answers, by the key of the question. */
export type Ways = Partial<Record<string, string>>;

/** What a text means in each way of writing in which it means anything. */
export type Readings = Partial<Record<string, string>>;

/** How one column is written. */
export interface Settler {
  /** The reading that fits the column, where its cells may show which that is. */
  pick: (convention: 'decimal' | 'dateOrder', text: string, readings: Readings) => string | undefined;
  /** The way that the person chose, where no cell can show it. */
  ask: (convention: Convention, question: string) => string | undefined;
  /** Tells why a cell that is well formed cannot be read in the chosen way. */
  reject: (cause: string) => void;
}

/** Something that changes what the table means. It is open until it has a way. */
export interface Question {
  key: string;
  convention: Convention;
  /** The column, or the kind of rows, that it is about. */
  subject: string;
  text: string;
  /** The person's answer, or what the table shows. */
  way?: string;
}

/** Each column has its own answers, so that one for a faulty column cannot turn another round. */
export function questionKey(convention: Convention, subject: string): string {
  return `${convention} ${subject}`;
}

export function wayLabel(convention: Convention, way: string): string {
  const labels: Readings = CONVENTIONS[convention].ways;
  return labels[way] ?? way;
}

export function isOpen({ way }: Question): boolean {
  return way === undefined;
}
