// The rows of a table as the arguments of calls.
import { asObject, own } from '../json.ts';
import type { Attempt, Json, JsonObject, Schema } from '../types.ts';
import { typeCell } from './cells.ts';
import { Evidence, type Convention, type Doubt, type Settle, type Way, type Ways } from './conventions.ts';
import type { Binding, Target } from './mapping.ts';
import type { Cell, Row, Table } from './types.ts';

export interface TypedRow {
  row: Row;
  arguments: Attempt<JsonObject, string>;
}

export interface TypedTable {
  rows: TypedRow[];
  /** Until the person has settled these, the rows that they touch have no arguments. */
  doubts: Doubt[];
  /** The conventions that make a difference to this table. */
  conventions: Convention[];
}

/** Where the cells for one target come from. */
interface Feed {
  target: Target;
  label: string;
  cellOf: (row: Row) => Cell | undefined;
}

export function typeRows(table: Table, bindings: Binding[], root: Schema, chosen: Ways = {}): TypedTable {
  const feeds = bindings.flatMap((binding) => feedFor(binding, table));
  const evidence = new Evidence(chosen, (text) => presumedWay(text, table));
  for (const { target, label, cellOf } of feeds) {
    const reading = { root, settle: evidence.learner(label) };
    for (const row of table.rows) {
      const cell = row.problem ? undefined : cellOf(row);
      if (cell !== undefined) typeCell(cell, target.field, reading);
    }
  }

  function argumentsOf(row: Row): TypedRow['arguments'] {
    if (row.problem) return { ok: false, error: row.problem };
    let values: JsonObject = {};
    const faults: string[] = [];
    for (const { target, label, cellOf } of feeds) {
      const settle = evidence.settler(label, `Row ${row.number}, ${label}`);
      const value = valueOf(cellOf(row), target, root, settle);
      if (value?.ok) values = withValueAt(values, target.path, value.value);
      else if (value) faults.push(`${label}: ${value.error}`);
    }
    return faults.length > 0 ? { ok: false, error: faults.join('\n') } : { ok: true, value: values };
  }

  const rows = table.rows.map((row) => ({ row, arguments: argumentsOf(row) }));
  return { rows, doubts: [...evidence.doubts.values()], conventions: [...evidence.relevant] };
}

function feedFor({ target, source }: Binding, { columns }: Table): Feed[] {
  if (source.kind === 'fixed') return [{ target, label: target.name, cellOf: () => source.text }];
  if (source.kind !== 'column') return [];
  const position = columns.indexOf(source.column);
  return [{ target, label: source.column, cellOf: ({ cells }) => cells[position] }];
}

/** In JSON, between commas and in a single column, `1.234` is what it seems. Dates with points have the day first. */
function presumedWay(text: string, { layout, columns }: Table): Way | undefined {
  if (/^\d+\. ?\d+\. ?\d+$/.test(text)) return 'dayFirst';
  const usesPoints = !layout || layout.separator === ',' || columns.length === 1;
  return usesPoints && !text.includes(',') ? 'point' : undefined;
}

/** `undefined` leaves the input out, so that its default applies. */
function valueOf(
  cell: Cell | undefined,
  { field, isRequired }: Target,
  root: Schema,
  settle: Settle,
): Attempt<Json, string> | undefined {
  const isEmpty =
    cell === undefined || (cell === '' && field.typeLabel !== 'string' && field.typeLabel !== 'any');
  if (!isEmpty) return typeCell(cell, field, { root, settle });
  if (!isRequired) return undefined;
  return field.nullable ? { ok: true, value: null } : { ok: false, error: 'it is empty, but is required.' };
}

function withValueAt(object: JsonObject, [key = '', ...rest]: string[], value: Json): JsonObject {
  return { ...object, [key]: rest.length > 0 ? withValueAt(asObject(own(object, key)), rest, value) : value };
}
