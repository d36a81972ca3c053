// The rows of a table as the arguments of calls.
import { describeField, type Field } from '../../schema/form.ts';
import { asObject, own } from '../../schema/json.ts';
import { failure, type Json, type JsonObject, type Result, type Schema } from '../../schema/types.ts';
import { typeCell, type CellContext } from './cells.ts';
import type { Convention, Question, Ways } from './conventions.ts';
import { Evidence } from './evidence.ts';
import { chooseRows } from './extra-rows.ts';
import type { InputMapping, Target } from './mapping.ts';
import { cellText, quoted, type Cell, type TableRow, type Table } from './types.ts';

export interface TypedRow {
  row: TableRow;
  arguments: Result<JsonObject, string>;
}

export interface TypedTable {
  rows: TypedRow[];
  /** All that makes a difference to this table. While one is open, the rows that it touches have no arguments. */
  questions: Question[];
}

/** Where the cells for one target come from. */
interface Feed {
  target: Target;
  label: string;
  cellOf: (row: TableRow) => Cell | undefined;
  /** The cells that read the same however the column is written, and so are read only once. */
  settled: Map<Cell, Result<Json, string>>;
}

const ROWS_IN_A_STEP = 500;

export function typeRows(...given: Parameters<typeof typeRowsInSteps>): TypedTable {
  const steps = typeRowsInSteps(...given);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** A large table takes seconds, so this pauses now and then. */
export function* typeRowsInSteps(
  table: Table,
  bindings: InputMapping[],
  root: Schema,
  chosen: Ways = {},
): Generator<undefined, TypedTable> {
  const feeds = bindings.flatMap((binding) => feedFor(binding, table));
  const used = chooseRows(table.rows, chosen);
  const fieldOf = fieldsIn(root);
  const evidence = new Evidence(chosen, (convention, text) => presumedWay(convention, text, table));
  for (const { target, label, cellOf, settled } of feeds) {
    for (const [index, row] of used.rows.entries()) {
      if ((index + 1) % ROWS_IN_A_STEP === 0) yield;
      const cell = row.problem ? undefined : cellOf(row);
      if (cell === undefined || settled.has(cell)) continue;
      let doubts = 0;
      const settler = evidence.learner(label, row.number, () => doubts++);
      const value = typeCell(cell, target.field, { fieldOf, settler });
      if (doubts === 0) settled.set(cell, value);
    }
  }

  function argumentsOf(row: TableRow): TypedRow['arguments'] {
    if (row.problem) return failure(row.problem);
    let values: JsonObject = {};
    const errors: string[] = [];
    for (const feed of feeds) {
      const { target, label, cellOf } = feed;
      const cell = cellOf(row);
      let cause = '';
      const settler = evidence.settler(label, row.number, (given) => (cause = given));
      const value = valueOf(cell, feed, { fieldOf, settler });
      if (value?.ok) values = withValueAt(values, target.path, value.value);
      else if (value) errors.push(`${label}: ${cause ? `${quoted(cellText(cell))} ${cause}.` : value.error}`);
    }
    return errors.length > 0 ? failure(errors.join('\n')) : { ok: true, value: values };
  }

  const rows: TypedRow[] = [];
  for (const row of used.rows) {
    rows.push({ row, arguments: argumentsOf(row) });
    if (rows.length % ROWS_IN_A_STEP === 0) yield;
  }
  return { rows, questions: [...used.questions, ...evidence.questions.values()] };
}

/** Every cell of a list or a union asks for the same few fields, and merging their schemas is slow. */
function fieldsIn(root: Schema): CellContext['fieldOf'] {
  const fields = new Map<Schema, Field>();
  return (schema) => {
    const field = fields.get(schema) ?? describeField(schema, root);
    fields.set(schema, field);
    return field;
  };
}

function feedFor({ target, source }: InputMapping, { columns }: Table): Feed[] {
  if (source.kind === 'fixed')
    return [{ target, label: target.name, cellOf: () => source.text, settled: new Map() }];
  if (source.kind !== 'column') return [];
  const position = columns.indexOf(source.column);
  return [{ target, label: source.column, cellOf: ({ cells }) => cells[position], settled: new Map() }];
}

/** In JSON and between commas, `1.234` is what it seems. Dates with points have the day first. */
function presumedWay(convention: Convention, text: string, { layout, columns }: Table): string | undefined {
  if (convention === 'dateOrder') return /^\d+\. ?\d+\. ?\d+\.?$/.test(text) ? 'dayFirst' : undefined;
  const usesPoints = !layout || (layout.separator === ',' && columns.length > 1);
  return usesPoints && !text.includes(',') ? 'point' : undefined;
}

/** `undefined` leaves the input out, so that its default applies. */
function valueOf(
  cell: Cell | undefined,
  { target, settled }: Feed,
  context: CellContext,
): Result<Json, string> | undefined {
  const { field, isRequired } = target;
  const isEmpty =
    cell === undefined || (cell === '' && field.typeLabel !== 'string' && field.typeLabel !== 'any');
  if (!isEmpty) return settled.get(cell) ?? typeCell(cell, field, context);
  if (!isRequired) return undefined;
  return field.nullable ? { ok: true, value: null } : failure('it is empty, but is required.');
}

function withValueAt(object: JsonObject, [key = '', ...rest]: string[], value: Json): JsonObject {
  return { ...object, [key]: rest.length > 0 ? withValueAt(asObject(own(object, key)), rest, value) : value };
}
