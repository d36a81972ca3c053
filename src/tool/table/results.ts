// The results as a table of their own: its columns, and its rows in the order and selection asked for.
import { isObject, own } from '../json.ts';
import type { Json, Run } from '../types.ts';
import type { TypedRow } from './arguments.ts';
import { fixedSettler } from './evidence.ts';
import { uniqueNames } from './names.ts';
import { readNumber } from './numbers.ts';
import { cellText } from './types.ts';

/** A row with good arguments and no run has not been run yet. */
export interface Result extends TypedRow {
  run?: Run;
}

export type Status = 'ok' | 'failed' | 'not run';

export interface Column {
  name: string;
  /** `given` columns are those of the person's table. */
  kind: 'row' | 'status' | 'given' | 'output' | 'error';
  read: (result: Result) => Json | undefined;
}

export interface Order {
  column: string;
  isDescending: boolean;
}

/** Results with more keys than this between them stay whole, in one column. */
const MAX_OUTPUT_COLUMNS = 50;
const COLLATOR = new Intl.Collator('en', { numeric: true });

export function statusOf({ arguments: given, run }: Result): Status {
  if (run) return run.ok ? 'ok' : 'failed';
  return given.ok ? 'not run' : 'failed';
}

export function errorOf({ arguments: given, run }: Result): string | undefined {
  return given.ok ? run?.error?.message : given.error;
}

export function resultColumns(givenNames: string[], results: Result[]): Column[] {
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
function outputColumns(results: Result[]): Column[] {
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
  results: Result[],
  columns: Column[],
  status: Status | '',
  text: string,
): Result[] {
  const wanted = text.trim().toLowerCase();
  const searched = columns.filter(({ kind }) => kind !== 'row' && kind !== 'status');
  const hasText = (result: Result): boolean =>
    searched.some(({ read }) => valueText(read(result)).toLowerCase().includes(wanted));
  return results.filter((result) => (!status || statusOf(result) === status) && (!wanted || hasText(result)));
}

/** Numbers by size, then text. Empty cells come last in both directions. */
export function sortResults(results: Result[], { kind, read }: Column, isDescending: boolean): Result[] {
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
