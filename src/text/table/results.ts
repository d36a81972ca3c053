// The results as a table of their own: its columns, and its rows in the order and selection asked for.
import { isObject, own } from '../../schema/json.ts';
import type { Json } from '../../schema/types.ts';
import type { Run } from '../../tool/types.ts';
import type { TypedRow } from './arguments.ts';
import { fixedSettler } from './evidence.ts';
import { uniqueNames } from './names.ts';
import { readNumber } from './numbers.ts';
import { cellText } from './types.ts';

/** A row with good arguments and no run has not been run yet. */
export interface RowResult extends TypedRow {
  run?: Run;
}

export type RowStatus = 'ok' | 'failed' | 'not run';

export interface Column {
  name: string;
  /** `given` columns are those of the person's table. */
  kind: 'row' | 'status' | 'given' | 'output' | 'error';
  read: (result: RowResult) => Json | undefined;
}

export interface Order {
  column: string;
  isDescending: boolean;
}

/** Results with more keys than this between them stay whole, in one column. */
const MAX_OUTPUT_COLUMNS = 50;
const COLLATOR = new Intl.Collator('en', { numeric: true });

export function statusOf({ arguments: given, run }: RowResult): RowStatus {
  if (run) return run.ok ? 'ok' : 'failed';
  return given.ok ? 'not run' : 'failed';
}

export function errorOf({ arguments: given, run }: RowResult): string | undefined {
  return given.ok ? run?.error?.message : given.error;
}

export function resultColumns(givenNames: string[], results: RowResult[]): Column[] {
  const given = givenNames.map((name, at): Column => ({
    name,
    kind: 'given',
    read: ({ row }) => row.cells[at] && cellText(row.cells[at]),
  }));
  const added: Column[] = [
    { name: 'row', kind: 'row', read: ({ row }) => row.number },
    { name: 'status', kind: 'status', read: statusOf },
    ...outputColumns(results),
    { name: 'error', kind: 'error', read: errorOf },
  ];
  // The person's own columns keep their names.
  const names = uniqueNames([...given, ...added].map(({ name }) => name)).slice(given.length);
  const renamed = added.map((column, at) => ({ ...column, name: names[at] ?? column.name }));
  return [...renamed.slice(0, 2), ...given, ...renamed.slice(2)];
}

/** A column for each key, if every result is an object. */
function outputColumns(results: RowResult[]): Column[] {
  const whole: Column[] = [{ name: 'output', kind: 'output', read: ({ run }) => run?.output }];
  const keys = new Set<string>();
  for (const { run } of results) {
    const output = run?.output ?? {};
    if (!isObject(output)) return whole;
    for (const key of Object.keys(output)) keys.add(key);
    if (keys.size > MAX_OUTPUT_COLUMNS) return whole;
  }
  if (keys.size === 0) return whole;
  return [...keys].map((key) => ({
    name: `output.${key}`,
    kind: 'output',
    read: ({ run }) => (isObject(run?.output) ? own(run.output, key) : undefined),
  }));
}

export function valueText(value: Json | undefined): string {
  return typeof value === 'string' ? value : value === undefined ? '' : JSON.stringify(value);
}

export function filterResults(
  results: RowResult[],
  columns: Column[],
  status: RowStatus | '',
  text: string,
): RowResult[] {
  const wanted = text.trim().toLowerCase();
  const searched = columns.filter(({ kind }) => kind !== 'row' && kind !== 'status');
  const hasText = (result: RowResult): boolean =>
    searched.some(({ read }) => valueText(read(result)).toLowerCase().includes(wanted));
  return results.filter((result) => (!status || statusOf(result) === status) && (!wanted || hasText(result)));
}

/** Numbers by size, then text. Empty cells come last in both directions. */
export function sortResults(
  results: RowResult[],
  { kind, read }: Column,
  isDescending: boolean,
): RowResult[] {
  const values = results.map((result) => read(result) ?? undefined);
  const keys = kind === 'given' ? withNumbersRead(values.map(valueText)) : values;
  const keyed = results.map((result, at) => {
    const key = keys[at];
    return { result, key: typeof key === 'number' ? key : valueText(key) };
  });
  keyed.sort(({ key: first }, { key: second }) => {
    if (first === '' || second === '') return Number(first === '') - Number(second === '');
    return compare(first, second) * (isDescending ? -1 : 1);
  });
  return keyed.map(({ result }) => result);
}

/** The person's cells are text, in which `-2` and `1,25` would sort wrongly. */
function withNumbersRead(texts: string[]): Json[] {
  const [withPoint = [], withComma = []] = (['point', 'comma'] as const).map((way) =>
    texts.map((text) => readNumber(text, fixedSettler(way))),
  );
  const numbers = withComma.filter(Boolean).length > withPoint.filter(Boolean).length ? withComma : withPoint;
  return texts.map((text, at) => (numbers[at] === undefined ? text : Number(numbers[at])));
}

function compare(first: number | string, second: number | string): number {
  if (typeof first === 'number') return typeof second === 'number' ? first - second : -1;
  return typeof second === 'number' ? 1 : COLLATOR.compare(first, second);
}
