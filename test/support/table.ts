import { typeRows } from '../../src/text/table/arguments.ts';
import { isOpen } from '../../src/text/table/conventions.ts';
import { findSource, targetsFor } from '../../src/text/table/mapping.ts';
import { readSheet, readTable } from '../../src/text/table/read.ts';
import { js } from './tools.ts';

export const formatted = (format) => ({ type: 'string', format });
export const listOf = (type) => ({ type: 'array', items: { type } });

/** A text or a sheet as the arguments, or the error, of each row. `open` has the keys of the unanswered questions. */
export function typed(given, inputs, ways = {}) {
  const tool = js('', inputs);
  const read = typeof given === 'string' ? readTable : readSheet;
  const table = read(given, { expected: Object.keys(tool.inputSchema.properties) }).value;
  const targets = targetsFor(tool, table.columns);
  const bindings = targets.map((target) => ({ target, source: findSource(target, targets, table.columns) }));
  const { rows, questions } = typeRows(table, bindings, tool.inputSchema, ways);
  return {
    bindings,
    open: questions.filter(isOpen).map(({ key }) => key),
    values: rows.map((row) => row.arguments.value ?? row.arguments.error),
  };
}
